//! The members, headers, parameters and values that a finding is about, read from its own words.

use serde_json::Value;

use crate::{
    outcome::{Finding, HttpHead, Line, Run},
    protocol::message::CAPABILITIES_KEY,
    report::phrases::code_spans,
};

/// Nearly every message has these, so they point to none.
const EVERYWHERE: [&str; 10] =
    ["_meta", "arguments", "content", "error", "id", "jsonrpc", "method", "name", "params", "result"];

pub const CAPABILITIES: &str = "capabilities";

/// The most telling come first.
#[derive(Default)]
pub struct Terms(pub Vec<String>);

impl Terms {
    /// What the message quotes, and what stands in backticks in the case's setup, the message and the rule.
    pub fn of(run: &Run, finding: &Finding) -> Terms {
        let quoted = finding.message.split('"').skip(1).step_by(2);
        let sentences = run.setup.iter().chain([&finding.message, &finding.requirement]);
        let code = sentences.flat_map(|sentence| code_spans(sentence)).filter(|(_, is_code)| *is_code);
        let mut terms: Vec<_> = quoted.chain(code.flat_map(|(span, _)| names_in(span))).collect();
        if ["declar", "capabilit"].iter().any(|stem| finding.requirement.contains(stem)) {
            terms.extend([CAPABILITIES, CAPABILITIES_KEY]);
        }
        terms.retain(|term| !term.is_empty() && !EVERYWHERE.contains(term));
        Terms(terms.into_iter().map(str::to_owned).collect())
    }

    pub fn only(term: &str) -> Terms {
        Terms(vec![term.to_owned()])
    }

    pub fn has(&self, word: &str) -> bool {
        self.0.iter().any(|term| term == word)
    }

    /// Whether a term is a member's key or value somewhere in `value`. A method does not count: every excerpt shows it.
    pub fn are_in(&self, value: &Value) -> bool {
        match value {
            Value::String(text) => self.has(text),
            Value::Array(items) => items.iter().any(|item| !item.is_string() && self.are_in(item)),
            Value::Object(members) => members.iter().any(|(key, value)| self.are_in_member(key, value)),
            _ => false,
        }
    }

    pub fn are_in_member(&self, key: &str, value: &Value) -> bool {
        self.has(key) || key != "method" && self.are_in(value)
    }

    /// Whether a term is the name or the value of this parameter of a form or a query, such as `scope=read`.
    pub fn name_parameter(&self, parameter: &str) -> bool {
        parameter
            .split_once('=')
            .is_some_and(|(name, value)| self.has(name.rsplit('?').next().unwrap_or(name)) || self.has(value))
    }

    /// The headers that a term names, or names a parameter of.
    pub fn headers<'a>(&'a self, head: &'a HttpHead) -> impl Iterator<Item = (&'a String, &'a String)> {
        head.headers.iter().filter(|(name, value)| {
            self.0.iter().any(|term| term.eq_ignore_ascii_case(name))
                || value.split([' ', ',']).any(|parameter| self.name_parameter(parameter))
        })
    }

    /// `message` is the line's text as JSON, or null.
    pub fn are_in_body(&self, line: &Line, message: &Value) -> bool {
        let is_form = message.is_null() && line.party.is_some();
        self.are_in(message) || is_form && line.text.split('&').any(|parameter| self.name_parameter(parameter))
    }

    pub fn are_in_line(&self, line: &Line, message: &Value) -> bool {
        self.are_in_body(line, message) || line.http.as_ref().is_some_and(|head| self.headers(head).next().is_some())
    }
}

/// The names in a span of code. Of a path such as `sampling.tools` that is the last step.
fn names_in(span: &str) -> impl Iterator<Item = &str> {
    let words = span.split(|c: char| !c.is_alphanumeric() && !"_-/$.".contains(c));
    words.map(|word| if word.contains('/') { word } else { word.rsplit('.').next().unwrap_or(word) })
}
