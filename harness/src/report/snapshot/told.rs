//! What a library told its application: a result where that is not what the server sent, and an error with its details.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::normalise::Normaliser;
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

/// The replies that are the same in every play, by their place in the transcript.
pub fn steady_replies<'a>(begin: &Begin, entries: &'a [Entry]) -> HashMap<Seq, &'a Outcome> {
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

/// `None` if the adapter gives no details, which says that the wording is not to be compared.
pub fn error(failure: &Failure, normaliser: &Normaliser) -> Option<String> {
    let Failure { kind: _, message, code, data, details } = failure;
    if details.is_null() {
        return None;
    }
    let mut members = json!({"code": code, "data": steady(data, normaliser), "details": steady(details, normaliser)});
    members.as_object_mut()?.retain(|_, value| !value.is_null() && *value != json!({}));
    let members = if members == json!({}) { String::new() } else { format!(" {members}") };
    Some(format!("{}{members}", wording(message, normaliser)))
}

/// A part of an error, without what may be a port, an id, a time or a version.
fn steady(value: &Value, normaliser: &Normaliser) -> Value {
    match value {
        Value::String(text) => wording(text, normaliser).into(),
        Value::Number(_) => "#".into(),
        Value::Array(items) => items.iter().map(|item| steady(item, normaliser)).collect(),
        Value::Object(members) => {
            let member = |(key, value): (&String, &Value)| {
                let is_code = value.is_number() && ["code", "status", "status_code"].contains(&key.as_str());
                (key.clone(), if is_code { value.clone() } else { steady(value, normaliser) })
            };
            let mut members: serde_json::Map<_, _> = members.iter().map(member).collect();
            members.sort_keys();
            members.into()
        }
        Value::Null | Value::Bool(_) => value.clone(),
    }
}

/// The text on one line, with `#` for each word that has a digit.
fn wording(text: &str, normaliser: &Normaliser) -> String {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
    let text = normaliser.without_paths(text).split_whitespace().collect::<Vec<_>>().join(" ");
    let mut steady = String::new();
    for piece in text.split_inclusive(|c| !is_in_word(c)) {
        let (word, end) = piece.split_at(piece.trim_end_matches(|c| !is_in_word(c)).len());
        steady += if word.contains(|c: char| c.is_ascii_digit()) { "#" } else { word };
        steady += end;
    }
    match steady.chars().count() {
        length if length > WORDING => format!("{} ({length} characters)", shorten(&steady, WORDING)),
        _ => steady,
    }
}
