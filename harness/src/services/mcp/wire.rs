//! The exact bytes in which one server differs from another: its events, its refusals and its compression.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::{Habit, Reply, ServerSetup};
use crate::{
    boundary::Coding,
    services::amendment::{Amendment, amend_headers, response_headers},
    transcript::{Headers, HttpRequest, HttpResponse},
};

/// Stands for the JSON-RPC message in the form of an event.
pub const MESSAGE: &str = "{message}";

/// In each form, `{id}` stands for a new event id, and `{session}` for the session id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct EventForms {
    /// The event that carries `{message}`.
    #[serde(deserialize_with = "form_of_message")]
    pub message: String,
    /// What the stream of a POST begins with.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub opening: String,
    /// What the stream of a GET begins with.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub get_opening: String,
    /// The whole stream in answer to `initialize`, if it differs from the others.
    #[serde(default, deserialize_with = "optional_form_of_message", skip_serializing_if = "Option::is_none")]
    pub handshake: Option<String>,
}

/// What a server answers where it does not serve a request.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Answers {
    /// For the first request that it would serve, whatever its method.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first: Option<Reply>,
    /// For every request, as from a server that is down.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub every: Option<Reply>,
    /// In place of the empty 404 for a session that has ended. With it, an id that was never issued is refused too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lost_session: Option<Amendment>,
    /// In place of an empty 400. With it, every request that lacks its session id is refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub no_session: Option<Amendment>,
    /// In place of an empty 202, by the method of the message in the POST, or under `response`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub acknowledgements: BTreeMap<String, Amendment>,
    /// In place of the empty 405 of the habit `no-get`, or of the stream of HTTP+SSE.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub get: Option<Amendment>,
    /// In place of the empty 200 for a DELETE, or the empty 405 of the habit `no-delete`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delete: Option<Amendment>,
    /// For `server/discover`, up to 2025-11-25. On stdio, a `body` is written as a line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probe: Option<Reply>,
    /// On stdio, the server exits at that request without an answer.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub probe_ends_server: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unknown_method: Option<Reply>,
    /// For a call of a tool that it does not have, under `serve`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unknown_tool: Option<Reply>,
}

/// How a server compresses a successful response, if the request's `Accept-Encoding` allows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Compression {
    /// The one that it likes best comes first.
    pub codings: Vec<Coding>,
    /// A shorter JSON body stays plain.
    #[serde(default)]
    pub min_bytes: usize,
    /// Event streams are compressed too, with gzip or br.
    #[serde(default)]
    pub streams: bool,
    /// Further headers of a compressed response.
    #[serde(default, deserialize_with = "response_headers", skip_serializing_if = "Headers::is_empty")]
    pub headers: Headers,
}

impl Answers {
    pub(super) fn add(&mut self, later: Answers) {
        let Answers {
            first,
            every,
            lost_session,
            no_session,
            acknowledgements,
            get,
            delete,
            probe,
            probe_ends_server,
            unknown_method,
            unknown_tool,
        } = later;
        let amendments = [&mut self.lost_session, &mut self.no_session, &mut self.get, &mut self.delete];
        for (own, further) in amendments.into_iter().zip([lost_session, no_session, get, delete]) {
            further.inspect(|further| own.get_or_insert_default().add(further));
        }
        self.acknowledgements.extend(acknowledgements);
        self.first = first.or(self.first.take());
        self.every = every.or(self.every.take());
        self.probe = probe.or(self.probe.take());
        self.probe_ends_server |= probe_ends_server;
        self.unknown_method = unknown_method.or(self.unknown_method.take());
        self.unknown_tool = unknown_tool.or(self.unknown_tool.take());
    }
}

impl Compression {
    pub(super) fn accepted_by(&self, request: &HttpRequest) -> Vec<Coding> {
        let accepts = |coding: &Coding| {
            request.header("accept-encoding").unwrap_or_default().split(',').any(|entry| {
                let (name, weight) = entry.split_once(';').unwrap_or((entry, ""));
                let is_refused = weight.trim().strip_prefix("q=").is_some_and(|weight| weight.parse() == Ok(0.0));
                name.trim().eq_ignore_ascii_case(coding.name()) && !is_refused
            })
        };
        self.codings.iter().copied().filter(accepts).collect()
    }
}

impl ServerSetup {
    /// What a request gets whose session no client has. `None` if the server takes no notice of session ids.
    pub fn response_to_stranger(&self) -> Option<HttpResponse> {
        let mut response = amended(404, &self.answers.lost_session);
        amend_headers(&mut response.headers, &self.headers.all);
        response.headers.retain(|_, value| !value.contains("{session}"));
        (!self.has(Habit::NoSession)).then_some(response)
    }
}

/// An empty response with this status, unless the case says otherwise.
pub(super) fn amended(status: u16, amendment: &Option<Amendment>) -> HttpResponse {
    amendment.clone().unwrap_or_default().apply(HttpResponse { status, ..HttpResponse::default() })
}

fn form_of_message<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let form = String::deserialize(deserializer)?;
    let is_in_data =
        form.split_once(MESSAGE).is_some_and(|(before, _)| before.trim_end_matches(' ').ends_with("data:"));
    let ends_event = ["\n\n", "\r\n\r\n", "\r\r"].iter().any(|end| form.ends_with(end));
    if !is_in_data || !ends_event {
        let example = r#""event: message\ndata: {message}\n\n""#;
        return Err(de::Error::custom(format!(
            "an event has `{MESSAGE}` as its data and ends with an empty line, as in {example} with double quotes"
        )));
    }
    let mut names = form.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let is_unknown =
        |name: &&str| name.chars().all(char::is_alphabetic) && !["", "message", "id", "session"].contains(name);
    match names.find(is_unknown) {
        Some(name) => Err(de::Error::custom(format!(
            "an event has `{{message}}`, `{{id}}` and `{{session}}`, but no `{{{name}}}`"
        ))),
        None => Ok(form),
    }
}

fn optional_form_of_message<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    form_of_message(deserializer).map(Some)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("", &[])]
    #[case("deflate, GZIP", &[Coding::Gzip])]
    #[case("gzip;q=0.5, zstd", &[Coding::Zstd, Coding::Gzip])]
    #[case("gzip; q=0, br", &[])]
    fn only_a_coding_that_the_request_names_is_used(#[case] accepted: &str, #[case] expected: &[Coding]) {
        let compression: Compression = serde_json::from_str(r#"{"codings": ["zstd", "gzip"]}"#).unwrap();
        let mut request = HttpRequest::new("POST", "/mcp");
        request.add_header("Accept-Encoding", accepted);
        assert_eq!(compression.accepted_by(&request), expected);
    }
}
