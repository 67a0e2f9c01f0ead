//! A run's conversation, and the few lines of it that explain a finding.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Finding, HttpPart, Run, Severity};

/// Lines shown before the one that a finding is about.
const BEFORE: usize = 3;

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
        Line { seq, from, text, party: None, http: None, raw: None }
    }

    /// Whether `text` says more than the head of a request or response.
    pub fn has_body(&self) -> bool {
        self.http.as_ref().is_none_or(|head| !self.text.ends_with(&head.first_line()))
    }

    /// Whether it is only the head of a successful response.
    pub fn is_routine(&self) -> bool {
        self.status().is_some_and(|status| status < 300) && !self.has_body()
    }

    fn status(&self) -> Option<u16> {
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

    /// The few lines that led to a finding, without its own.
    pub fn lines_before(&self, finding: &Finding) -> Vec<&Line> {
        let Some(seq) = self.line_of(finding).map(|line| line.seq).or(finding.seq) else { return Vec::new() };
        let mut lines: Vec<_> = self.conversation.iter().filter(|line| line.seq < seq && !line.is_routine()).collect();
        lines.split_off(lines.len().saturating_sub(BEFORE))
    }

    /// Drops all of the conversation but what the terminal shows with its warnings and failures.
    pub fn keep_only_finding_lines(&mut self) {
        let mut wanted = Vec::new();
        for finding in self.findings.iter().filter(|finding| finding.verdict > Severity::Note) {
            wanted.extend(finding.seq);
            wanted.extend(self.lines_before(finding).into_iter().chain(self.line_of(finding)).map(|line| line.seq));
        }
        self.conversation.retain(|line| wanted.contains(&line.seq));
        self.conversation.shrink_to_fit();
        for line in &mut self.conversation {
            line.raw = None;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::samples::typical;

    #[test]
    fn the_lines_that_are_kept_are_those_that_are_shown() {
        let whole = typical().runs.remove(0);
        let mut short = whole.clone();
        short.keep_only_finding_lines();
        let finding = &whole.findings[0];
        assert_eq!(short.conversation.len(), BEFORE + 1);
        assert_eq!(short.lines_before(finding), whole.lines_before(finding));
        assert_eq!(short.line_of(finding), whole.line_of(finding));
    }

    #[test]
    fn a_finding_about_a_status_belongs_to_the_response() {
        let mut run = typical().runs.remove(1);
        run.findings[0].http = Some(HttpPart::Status);
        assert_eq!(run.line_of(&run.findings[0]).unwrap().text, "HTTP 202");
    }
}
