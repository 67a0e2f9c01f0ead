//! Shortens a message, a form or a write, and keeps the part that a finding is about.

use serde_json::{Map, Value};

use super::terms::Terms;
use crate::{
    outcome::{CUT_MARK, Evidence, Framing},
    protocol::message::{CAPABILITIES_KEY, CLIENT_INFO_KEY, VERSION_KEY},
    text::shorten,
};

/// A message of up to this many characters is shown as it was sent.
const SHORT: usize = 150;

/// Characters shown of a message that no term points into.
const USUAL: usize = 260;

/// Characters shown of anything.
pub const LONGEST: usize = 600;

/// Beside what matters, up to `NEIGHBOURS` members and items are shown that are no longer than this.
const SHORT_MEMBER: usize = 24;
const SHORT_ITEM: usize = 44;
const NEIGHBOURS: usize = 3;

/// From 2026-07-28, every request or result has these in its `_meta`.
const ROUTINE_META: [&str; 4] = [VERSION_KEY, CAPABILITIES_KEY, CLIENT_INFO_KEY, "io.modelcontextprotocol/serverInfo"];

/// `message` is `text` as JSON.
pub fn json(text: &str, message: &Value, terms: &Terms) -> String {
    if text.chars().count() <= SHORT {
        return text.to_owned();
    }
    let mut message = message.clone();
    drop_routine(&mut message, terms);
    let whole = message.to_string();
    if whole.chars().count() > SHORT && terms.are_in(&message) {
        return shorten(&around_terms(&message, terms), LONGEST).into_owned();
    }
    shorten(&whole, USUAL).into_owned()
}

/// Takes out what every message has.
fn drop_routine(message: &mut Value, terms: &Terms) {
    let Some(members) = message.as_object_mut() else { return };
    members.retain(|key, value| key != "jsonrpc" || value != "2.0");
    for holder in members.values_mut().filter_map(Value::as_object_mut) {
        let Some(meta) = holder.get_mut("_meta").and_then(Value::as_object_mut) else { continue };
        meta.retain(|key, _| terms.has(key) || !ROUTINE_META.contains(&key.as_str()));
        if meta.is_empty() {
            holder.shift_remove("_meta");
        }
    }
}

/// `value`, which holds a term, with `…` for most of what does not.
fn around_terms(value: &Value, terms: &Terms) -> String {
    // Such as the tool that was called. All of it matters, and the other items of its list do not.
    let is_named = |item: &Value| item["name"].as_str().is_some_and(|name| terms.has(name));
    match value {
        Value::Object(members) if !is_named(value) => {
            format!("{{{}}}", joined(members_around_terms(members, terms), SHORT_MEMBER))
        }
        Value::Array(items) => {
            let has_named = items.iter().any(is_named);
            let part = |item: &Value| match if has_named { is_named(item) } else { terms.are_in(item) } {
                true => Part::Matters(around_terms(item, terms)),
                false => Part::Neighbour(item.to_string()),
            };
            format!("[{}]", joined(items.iter().map(part), SHORT_ITEM))
        }
        _ => value.to_string(),
    }
}

fn members_around_terms(members: &Map<String, Value>, terms: &Terms) -> impl Iterator<Item = Part> {
    members.iter().map(|(key, value)| {
        let label = Value::from(key.as_str());
        let whole = value.to_string();
        if matches!(key.as_str(), "method" | "issuer")
            || terms.has(key) && (whole.len() <= USUAL || !terms.are_in(value))
        {
            Part::Matters(format!("{label}:{}", shorten(&whole, USUAL)))
        } else if terms.are_in(value) {
            Part::Matters(format!("{label}:{}", around_terms(value, terms)))
        } else {
            Part::Neighbour(format!("{label}:{whole}"))
        }
    })
}

/// A member or an item, as it is written.
enum Part {
    Matters(String),
    Neighbour(String),
}

fn joined(parts: impl Iterator<Item = Part>, longest_neighbour: usize) -> String {
    let mut neighbours = 0;
    let mut shown = Vec::new();
    for part in parts {
        match part {
            Part::Matters(text) => shown.push(text),
            Part::Neighbour(text) if text.len() <= longest_neighbour && neighbours < NEIGHBOURS => {
                neighbours += 1;
                shown.push(text);
            }
            Part::Neighbour(_) => leave_out(&mut shown),
        }
    }
    shown.join(",")
}

fn leave_out(shown: &mut Vec<String>) {
    if shown.last().is_none_or(|last| last != "…") {
        shown.push("…".to_owned());
    }
}

/// A form, or a URL with a query: its first parameter, which says what it is for, and those that a term names.
pub fn form(text: &str, terms: &Terms) -> String {
    let mut shown = Vec::new();
    for (index, parameter) in text.split('&').enumerate() {
        if index == 0 || terms.name_parameter(parameter) {
            shown.push(parameter.to_owned());
        } else {
            leave_out(&mut shown);
        }
    }
    shorten(&shown.join("&"), LONGEST).into_owned()
}

/// The form of the offending request. It is whole unless a term names a parameter, and the first such one is marked.
pub fn offending_form(text: &str, terms: &Terms) -> Evidence {
    let mut parameters = text.split('&').map(|parameter| parameter.rsplit('?').next().unwrap_or(parameter));
    let shown = form(text, terms);
    let named = parameters.find(|parameter| terms.name_parameter(parameter));
    match named.and_then(|parameter| Some((parameter, shown.split_once(parameter)?))) {
        Some((marked, (before, after))) => {
            Evidence { before: before.into(), marked: marked.into(), after: after.into() }
        }
        None => Evidence { before: shorten(text, LONGEST).into_owned(), ..Evidence::default() },
    }
}

/// The bytes as they were written, with a mark at each cut. A part of a character is written `\xe4`.
pub fn written(message: &str, framing: &Framing) -> String {
    let pieces: Vec<_> = framing.pieces(message).iter().map(|piece| ends_of(piece)).collect();
    pieces.join(CUT_MARK)
}

/// The framing is at both ends of a write, so a long one loses its middle.
fn ends_of(piece: &[u8]) -> String {
    const END: usize = 100;
    let text: String =
        piece.utf8_chunks().map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect();
    match text.chars().count().checked_sub(END) {
        Some(last) if last > END => format!("{}{}", shorten(&text, END), text.chars().skip(last).collect::<String>()),
        _ => text,
    }
}
