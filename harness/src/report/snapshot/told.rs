//! What a library told its application: a result where that is not what the server sent, and an error with its details.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::normalise::{Normaliser, mask_words};
use crate::{
    protocol::Transport,
    text::shorten,
    transcript::{
        Begin, Entry, Event, LinkChange, Mode, Seq, What,
        adapter::{Command, Failure, Outcome},
    },
};

/// Begins each such line. A space follows.
pub const LABEL: &str = "told    ";

/// The first suite whose snapshots have such lines.
pub const SINCE: u32 = 3;

/// The characters shown of each text in an error.
const WORDING: usize = 600;

pub struct Told<'a> {
    replies: HashMap<Seq, &'a Outcome>,
    normaliser: Normaliser,
}

impl<'a> Told<'a> {
    pub fn new(begin: &Begin, entries: &'a [Entry], normaliser: Normaliser) -> Told<'a> {
        Told { replies: steady_replies(begin, entries), normaliser }
    }

    /// The reply in this entry, if it is one to show.
    pub fn reply(&self, seq: Seq) -> Option<&'a Outcome> {
        self.replies.get(&seq).copied()
    }

    /// A library's own diagnostics are worded as its errors are.
    pub fn result(&self, result: &Value) -> String {
        let is_worded = result.get("diagnostics").is_some();
        let mut shown = if is_worded { self.steady(result) } else { self.normaliser.value(result) };
        // A cache may give the time that is left.
        if let Some(ttl) = shown.get_mut("ttlMs").filter(|ttl| ttl.as_f64().is_some_and(|ms| ms > 0.0)) {
            *ttl = "<positive>".into();
        }
        shown.to_string()
    }

    /// `None` if the adapter gives no details, which says that the wording is not to be compared.
    pub fn error(&self, failure: &Failure) -> Option<String> {
        let Failure { kind: _, message, code, data, details } = failure;
        if details.is_null() {
            return None;
        }
        let mut members = json!({"code": code, "data": self.steady(data), "details": self.steady(details)});
        members.as_object_mut()?.retain(|_, value| !value.is_null() && *value != json!({}));
        let members = if members == json!({}) { String::new() } else { format!(" {members}") };
        Some(self.wording(message) + &members)
    }

    /// The text on one line, with `#` for each word that has a digit.
    pub fn wording(&self, text: &str) -> String {
        let text = self.normaliser.without_paths(text).split_whitespace().collect::<Vec<_>>().join(" ");
        let steady = mask_words(&text, "-_", |_, word| word.contains(|c: char| c.is_ascii_digit()));
        match steady.chars().count() {
            length if length > WORDING => format!("{} ({length} characters)", shorten(&steady, WORDING)),
            _ => steady,
        }
    }

    /// A part of an error, without what may be a port, an id, a time or a version.
    fn steady(&self, value: &Value) -> Value {
        match value {
            Value::String(text) => self.wording(text).into(),
            Value::Number(_) => "#".into(),
            Value::Array(items) => items.iter().map(|item| self.steady(item)).collect(),
            Value::Object(members) => {
                let member = |(key, value): (&String, &Value)| {
                    let is_code = value.is_number() && ["code", "status", "status_code"].contains(&key.as_str());
                    (key.clone(), if is_code { value.clone() } else { self.steady(value) })
                };
                let mut members: serde_json::Map<_, _> = members.iter().map(member).collect();
                members.sort_keys();
                members.into()
            }
            Value::Null | Value::Bool(_) => value.clone(),
        }
    }
}

/// The replies that are the same in every play, by their place in the transcript.
fn steady_replies<'a>(begin: &Begin, entries: &'a [Entry]) -> HashMap<Seq, &'a Outcome> {
    let mut replies = HashMap::new();
    // Behind a proxy the library is the harness's own.
    if begin.mode != Mode::Driven || begin.proxy {
        return replies;
    }
    let mut errors_race = false;
    for (seq, entry) in (1..).zip(entries) {
        let What::Event(event) = &entry.what else { continue };
        match event {
            // A model is told in its host's words, which have lines of their own.
            Event::Command { command: Command::Connect(connect), .. } if connect.model.is_some() => break,
            Event::Reply { outcome, .. } if !errors_race || outcome.failure().is_none() => {
                replies.insert(seq, outcome);
            }
            _ => errors_race |= ends_connection(event, begin.transport),
        }
    }
    replies
}

/// Whether a read or a write is the first to notice such an end decides how the error is worded.
fn ends_connection(event: &Event, transport: Transport) -> bool {
    match event {
        Event::Link { change: LinkChange::Dropped, .. } => transport != Transport::Http,
        Event::Link { change: LinkChange::Broken, .. } | Event::ServerRestarted {} => true,
        Event::Command { command: Command::Close, .. } => true,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::{
        report::snapshot::{Surroundings, rendition},
        simulation::{WORKSPACE, cell, inline_case, play},
    };

    const SURROUNDINGS: Surroundings = Surroundings { workspace: WORKSPACE, bait: "/bait" };

    fn shown(failure: Value) -> Option<String> {
        let told = Told { replies: HashMap::new(), normaliser: Normaliser::new(&SURROUNDINGS, &[]) };
        told.error(&serde_json::from_value(failure).unwrap())
    }

    #[test]
    fn an_error_keeps_its_codes_and_loses_what_differs_between_plays() {
        let message = format!("POST http://127.0.0.1:4711/3fa9-b2c/mcp\n  failed in {WORKSPACE}/app after 203ms");
        let data = json!({"status": 503, "elapsed": 203});
        let failure = json!({"kind": "client", "message": message, "code": -32000, "data": data, "details": {}});
        let expected = r##"POST http://#.#.#.#:#/#/mcp failed in /<workspace>/app after # {"code":-32000,"data":{"elapsed":"#","status":503}}"##;
        assert_eq!(shown(failure).as_deref(), Some(expected));
    }

    #[rstest]
    #[case(59_992, r#"{"ttlMs":"<positive>"}"#)]
    #[case(0, r#"{"ttlMs":0}"#)]
    #[case(-1, r#"{"ttlMs":-1}"#)]
    fn a_result_does_not_show_how_long_it_stays_fresh(#[case] ttl: i64, #[case] expected: &str) {
        let told = Told { replies: HashMap::new(), normaliser: Normaliser::new(&SURROUNDINGS, &[]) };
        assert_eq!(told.result(&json!({"ttlMs": ttl})), expected);
    }

    #[test]
    fn an_error_without_details_is_not_shown() {
        assert_eq!(shown(json!({"kind": "client", "message": "failed"})), None);
    }

    #[test]
    fn a_long_text_still_shows_that_its_end_has_changed() {
        let with = |length| shown(json!({"kind": "client", "message": "a".repeat(length), "details": {}})).unwrap();
        assert!(with(5000).len() < 2 * WORDING && with(5000) != with(5001));
    }

    #[rstest]
    #[case::error("reply: { error: { code: 7, message: Refused } }", &[r#"Refused {"code":7}"#])]
    #[case::result_as_it_was_sent("reply: {}", &[])]
    #[case::server_that_has_left("disrupt: drop", &[])]
    fn a_rendition_has_only_what_is_news_and_steady(#[case] step: &str, #[case] expected: &[&str]) {
        let ends = "{ $either: [{ ok: $present }, { error: $present }] }";
        let steps = format!("- {{ do: call, as: call }}\n- {step}\n- {{ await: call, returns: {ends} }}\n");
        let case = inline_case(&format!("title: t\nsteps:\n{steps}"));
        let text = rendition(&play(&case, cell("stdio 2025-11-25"), &[], 0).1, &case, &SURROUNDINGS);
        let told: Vec<_> = text.lines().filter_map(|line| line.strip_prefix(LABEL)).map(str::trim).collect();
        assert!(text.contains("app      tools/call"), "{text}");
        assert_eq!(told, expected);
    }
}
