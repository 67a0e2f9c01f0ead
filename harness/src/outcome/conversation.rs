//! A run's conversation, and the line of it that each finding is about.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Finding, Framing, HttpPart, Run};

/// One line of a conversation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Line {
    /// Its position in the transcript, from 1.
    pub seq: u64,
    pub from: Speaker,
    /// A message as compact JSON, or what happened in words.
    pub text: String,
    /// Who the client is talking to, if that is not the MCP server. Its lines are then from `server`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub party: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub http: Option<Box<HttpHead>>,
    /// The message as it was sent, where `text` is not that. A byte that is not UTF-8 is written `\xff`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub raw: Option<String>,
    /// How the server wrote the message, if not in the plain way.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub framing: Option<Box<Framing>>,
    /// `text` is what one side sent, and not the harness's words. A stored result does not say.
    #[serde(skip)]
    pub is_frame: bool,
}

/// Who a line of the conversation is from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Speaker {
    /// On the wire, to the server.
    Client,
    /// On the wire, to the client.
    Server,
    /// A call on the client's API, or what it returned.
    Application,
    /// A remark, such as that a wait ran out.
    Harness,
}

/// The head of an HTTP request, with a method and a path, or of a response, with a status.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct HttpHead {
    /// A request and its response have the same number.
    pub exchange: u64,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub method: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub path: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub status: Option<u16>,
    /// By lower-case name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub headers: BTreeMap<String, String>,
}

impl HttpHead {
    /// `POST /mcp`, or `HTTP 404`.
    pub fn first_line(&self) -> String {
        match self.status {
            Some(status) => format!("HTTP {status}"),
            None => format!("{} {}", self.method, self.path),
        }
    }
}

impl Line {
    pub fn new(seq: u64, from: Speaker, text: String) -> Line {
        Line { seq, from, text, party: None, http: None, raw: None, framing: None, is_frame: false }
    }

    /// The message as it was sent, which may be longer than `text`.
    pub fn as_sent(&self) -> &str {
        self.raw.as_ref().unwrap_or(&self.text)
    }

    /// Whether `text` says more than the head of a request or response.
    pub fn has_body(&self) -> bool {
        self.http.as_ref().is_none_or(|head| !self.text.ends_with(&head.first_line()))
    }

    /// Whether it is only the head of a successful response.
    pub fn is_routine(&self) -> bool {
        self.status().is_some_and(|status| status < 300) && !self.has_body()
    }

    pub fn status(&self) -> Option<u16> {
        self.http.as_ref()?.status
    }
}

impl Run {
    /// The line that a finding is about. For a status, that is the response to the finding's request.
    pub fn line_of(&self, finding: &Finding) -> Option<&Line> {
        let own = self.conversation.iter().find(|line| Some(line.seq) == finding.seq)?;
        let (Some(HttpPart::Status), Some(request)) = (&finding.http, &own.http) else { return Some(own) };
        let is_response = |line: &&Line| {
            line.status().is_some() && line.http.as_ref().is_some_and(|head| head.exchange == request.exchange)
        };
        self.conversation.iter().find(is_response).or(Some(own))
    }

    /// The findings that are about `line`, which is one of this run's.
    pub fn findings_at(&self, line: &Line) -> Vec<&Finding> {
        let is_here = |finding: &&Finding| self.line_of(finding).is_some_and(|own| std::ptr::eq(own, line));
        self.findings.iter().filter(is_here).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::samples::typical;

    #[test]
    fn a_finding_about_a_status_belongs_to_the_response() {
        let mut run = typical().runs.remove(1);
        run.findings[0].http = Some(HttpPart::Status);
        assert_eq!(run.line_of(&run.findings[0]).unwrap().text, "HTTP 202");
    }
}
