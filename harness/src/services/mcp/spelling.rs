//! The ways in which JSON libraries write the same message.

use serde_json::Value;

use super::{Habit, ServerSetup};

impl ServerSetup {
    /// `value` as the server's habits have it written.
    pub(super) fn spell(&self, value: &Value) -> String {
        let compact = if self.has(Habit::ReversedMembers) { reversed(value).to_string() } else { value.to_string() };
        self.respell(compact)
    }

    /// The response with this `id`, which is JSON text, and with `value` as its `member`.
    pub(super) fn spell_response(&self, id: &str, member: &str, value: &Value) -> String {
        self.respell(if self.has(Habit::ReversedMembers) {
            format!(r#"{{"{member}":{},"id":{id},"jsonrpc":"2.0"}}"#, reversed(value))
        } else {
            format!(r#"{{"jsonrpc":"2.0","id":{id},"{member}":{value}}}"#)
        })
    }

    fn respell(&self, compact: String) -> String {
        let (escapes, spaces) = (self.has(Habit::EscapedJson), self.has(Habit::SpacedJson));
        if !escapes && !spaces && !self.has(Habit::PaddedJson) {
            return compact;
        }
        let mut text = String::with_capacity(compact.len());
        let mut is_in_string = false;
        let mut characters = compact.chars();
        while let Some(character) = characters.next() {
            match character {
                '\\' => text.extend(['\\'].into_iter().chain(characters.next())),
                '/' if escapes => text += r"\/",
                '\u{80}'.. if escapes => {
                    text.extend(character.encode_utf16(&mut [0; 2]).iter().map(|unit| format!(r"\u{unit:04X}")));
                }
                ',' | ':' if spaces && !is_in_string => text.extend([character, ' ']),
                _ => {
                    is_in_string ^= character == '"';
                    text.push(character);
                }
            }
        }
        if self.has(Habit::PaddedJson) { format!(" \t{text} ") } else { text }
    }
}

fn reversed(value: &Value) -> Value {
    match value {
        Value::Object(members) => members.iter().rev().map(|(key, member)| (key.clone(), reversed(member))).collect(),
        Value::Array(items) => items.iter().map(reversed).collect(),
        other => other.clone(),
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use serde_json::json;

    use super::*;

    #[rstest]
    #[case(Habit::EscapedJson, r#"{"a":"\/\u00E9\uD83D\uDE00\",:","b":[1,2]}"#)]
    #[case(Habit::SpacedJson, r#"{"a": "/é😀\",:", "b": [1, 2]}"#)]
    #[case(Habit::ReversedMembers, r#"{"b":[1,2],"a":"/é😀\",:"}"#)]
    fn a_spelling_keeps_the_value(#[case] habit: Habit, #[case] expected: &str) {
        let value = json!({"a": "/é😀\",:", "b": [1, 2]});
        let text = ServerSetup { habits: vec![habit], ..ServerSetup::default() }.spell(&value);
        assert_eq!(text, expected);
        assert_eq!(serde_json::from_str::<Value>(&text).unwrap(), value);
    }
}
