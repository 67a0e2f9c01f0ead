//! What a server may answer.

use serde_json::{Map, Value};

use super::{Allowed, Held, Model, require};
use crate::{
    protocol::{Transport, message::CALLS},
    services::mcp::{Reply, answers},
};

/// The codes that 2026-07-28 defines in the range that it reserves.
const DEFINED_CODES: std::ops::RangeInclusive<i64> = -32022..=-32020;

/// Those that the Events extension adds.
const EVENTS_CODES: std::ops::RangeInclusive<i64> = -32027..=-32023;

impl Model<'_> {
    pub(super) fn allows_reply(&self, reply: &Reply, request: &Held) -> Allowed {
        let is_streaming = self.cell.transport == Transport::Http && request.has_stream && !request.is_answered;
        require(!is_streaming || reply.status.is_none(), "gives a status to a response that has begun")?;
        match (&reply.error, &reply.result) {
            (Some(error), _) => self.allows_error(error["code"].as_i64().unwrap_or_default()),
            (None, Some(result)) if answers::is_interim(result) => self.allows_interim(result, request),
            (None, _) if reply.is_raw() => Ok(()),
            (None, result) => self.allows_result(result.as_ref().unwrap_or(&Map::new()), request),
        }
    }

    fn allows_error(&self, code: i64) -> Allowed {
        let is_of_events = EVENTS_CODES.contains(&code) && !self.server.event_types.is_empty();
        let is_defined = DEFINED_CODES.contains(&code) || is_of_events;
        let is_reserved = code == -32002 || (-32099..=-32020).contains(&code) && !is_defined;
        require(!is_reserved || self.cell.revision.has_handshake(), "gives an error code that is reserved")
    }

    fn allows_interim(&self, result: &Map<String, Value>, request: &Held) -> Allowed {
        require(self.cell.revision.has_round_trips(), "asks for input in a revision without round trips")?;
        require(!request.is_commanded || CALLS.contains(&request.method), "asks for input outside a call")?;
        let requests = result.get("inputRequests").and_then(Value::as_object);
        require(
            requests.is_some() || result.contains_key("requestState"),
            "asks for input with no request and no state",
        )?;
        requests.into_iter().flat_map(Map::values).try_for_each(|request| self.allows_input_request(request))
    }

    fn allows_result(&self, result: &Map<String, Value>, request: &Held) -> Allowed {
        if result.contains_key("task") || result.get("resultType").is_some_and(|kind| kind == "task") {
            require(self.client.tasks.is_some(), "makes a task for a client without tasks")?;
            return require(request.method == "tools/call", "makes a task of a request that calls no tool");
        }
        let tool =
            self.tools.iter().find(|tool| request.method == "tools/call" && tool["name"] == request.params["name"]);
        let Some(schema) = tool.and_then(|tool| tool.get("outputSchema")) else { return Ok(()) };
        if result.get("isError").is_some_and(|is_error| is_error == true) {
            return Ok(());
        }
        let content = result
            .get("structuredContent")
            .ok_or("leaves out the structured content of a tool with an output schema")?;
        let fits = jsonschema::validator_for(schema).map_or(true, |validator| validator.is_valid(content));
        require(fits, "gives structured content that does not fit the tool's output schema")
    }
}
