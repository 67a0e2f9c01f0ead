//! The messages of violations. Each is worded to follow a pointer: "/roots/0/uri is missing".

use serde_json::Value;

/// How much of a string is quoted, counted after escaping.
const MAX_QUOTED: usize = 60;

/// For a keyword that the walk does not know.
pub(super) const UNEXPLAINED: &str = "does not match the schema";

pub(super) fn missing() -> String {
    "is missing".to_owned()
}

pub(super) fn must_be(expected: &str, actual: &Value) -> String {
    format!("must be {expected}, not {}", describe(actual))
}

pub(super) fn wrong_type(types: &[&str], actual: &Value) -> String {
    let nouns: Vec<String> = types
        .iter()
        .map(|&name| match name {
            "null" => name.to_owned(),
            "array" | "integer" | "object" => format!("an {name}"),
            _ => format!("a {name}"),
        })
        .collect();
    match nouns.as_slice() {
        [others @ .., last] if !others.is_empty() => must_be(&format!("{} or {last}", others.join(", ")), actual),
        _ => must_be(&nouns.concat(), actual),
    }
}

pub(super) fn wrong_choice(choices: &[&Value], actual: &Value) -> String {
    let choices: Vec<String> = choices.iter().map(ToString::to_string).collect();
    match choices.as_slice() {
        [only] => must_be(only, actual),
        _ => must_be(&format!("one of {}", choices.join(", ")), actual),
    }
}

fn describe(value: &Value) -> String {
    match value {
        Value::Array(_) => "an array".to_owned(),
        Value::Object(_) => "an object".to_owned(),
        Value::String(text) => quote(text),
        scalar => scalar.to_string(),
    }
}

fn quote(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        if shown.chars().count() >= MAX_QUOTED {
            shown.push('…');
            break;
        }
        match character {
            '\'' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    format!("\"{shown}\"")
}
