//! What a server may ask.

use serde_json::{Value, json};

use super::{Allowed, Model, require};
use crate::{
    case::Ask,
    protocol::{
        Message, Revision,
        message::{ELICITATION, ROOTS, SAMPLING, capability_for},
    },
    transcript::adapter::ElicitationMode,
};

impl Model<'_> {
    pub(super) fn allows_ask(&self, ask: &Ask) -> Allowed {
        require(!ask.batch || self.cell.revision.has_batches(), "sends a batch in a revision without batches")?;
        ask.questions.iter().try_for_each(|question| {
            let request = json!({"method": question.method, "params": question.params});
            if self.cell.revision.has_round_trips() {
                return self.allows_input_request(&request);
            }
            question.id.iter().try_for_each(|id| self.allows_id(id))?;
            self.allows_question(&request)
        })
    }

    pub(super) fn allows_sent_request(&self, request: &Value) -> Allowed {
        require(self.cell.revision.has_handshake(), "sends a request in a revision that has only round trips")?;
        self.allows_id(&request["id"])?;
        self.allows_question(request)
    }

    pub(super) fn allows_input_request(&self, request: &Value) -> Allowed {
        let is_input = capability_for(request.method()).is_some();
        require(is_input, "asks in a round trip for something other than roots, sampling or elicitation")?;
        self.allows_question(request)
    }

    fn allows_id(&self, id: &Value) -> Allowed {
        require(id.is_string() || id.is_i64() || id.is_u64(), "gives a request an id that is no string or integer")?;
        require(!self.ids.contains(id), "uses an id again in one session")
    }

    fn allows_question(&self, request: &Value) -> Allowed {
        match request.method() {
            ROOTS => require(self.client.roots.is_some(), "asks a client without roots for them"),
            SAMPLING => self.allows_sampling(request.params()),
            ELICITATION => self.allows_elicitation(request.params()),
            _ => Ok(()),
        }
    }

    fn allows_elicitation(&self, params: &Value) -> Allowed {
        require(self.cell.revision >= Revision::V2025_06_18, "elicits in a revision without elicitation")?;
        let elicitation = self.client.elicitation.as_ref().ok_or("elicits from a client without elicitation")?;
        let mode = if params["mode"] == "url" { ElicitationMode::Url } else { ElicitationMode::Form };
        require(elicitation.modes.contains(&mode), "elicits in a mode that the client does not have")
    }

    fn allows_sampling(&self, params: &Value) -> Allowed {
        let sampling = self.client.sampling.as_ref().ok_or("asks a client without sampling for it")?;
        let has_tools = params.get("tools").or(params.get("toolChoice")).is_some();
        require(sampling.tools || !has_tools, "offers tools to a client without sampling.tools")?;
        let mut awaited: Vec<&Value> = Vec::new();
        for message in params["messages"].as_array().into_iter().flatten() {
            let blocks = message["content"].as_array().map_or(std::slice::from_ref(&message["content"]), Vec::as_slice);
            let of_type = |kind: &'static str| blocks.iter().filter(move |block| block["type"] == kind);
            let results = of_type("tool_result").count();
            require(results == 0 || results == blocks.len(), "mixes tool results with other content")?;
            awaited.retain(|id| of_type("tool_result").all(|result| result["toolUseId"] != **id));
            require(awaited.is_empty(), "leaves a tool use without its result")?;
            awaited.extend(of_type("tool_use").map(|block| &block["id"]));
        }
        require(awaited.is_empty(), "leaves a tool use without its result")
    }
}
