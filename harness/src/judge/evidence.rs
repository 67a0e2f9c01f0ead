//! Showing the offending message briefly.

use serde_json::Value;

use crate::{outcome::Evidence, protocol::json::pointer_steps, text::shorten};

/// `value` on one line with the part at `pointer` marked, and long parts away from it left out.
/// Where the pointer leads nowhere, what should have held the missing member is marked.
pub fn excerpt(value: &Value, pointer: &str) -> Evidence {
    let (mut evidence, mut here) = (Evidence::default(), value);
    for step in pointer_steps(pointer) {
        let (entries, brackets): (Vec<(String, &Value)>, _) = match here {
            Value::Object(members) => (members.iter().map(|(key, value)| (key.clone(), value)).collect(), ["{", "}"]),
            Value::Array(items) => {
                (items.iter().enumerate().map(|(i, item)| (i.to_string(), item)).collect(), ["[", "]"])
            }
            _ => break,
        };
        let Some(index) = entries.iter().position(|(key, _)| *key == step) else { break };
        let label = |key: &str| if here.is_object() { format!("{}:", aside(&key.into())) } else { String::new() };
        let others = |others: &[(String, &Value)]| match others.len() {
            0 => Vec::new(),
            count if count > 3 || here.is_array() => vec!["…".to_owned()],
            _ => others.iter().map(|(key, value)| label(key) + &aside(value)).collect(),
        };
        let before: String = others(&entries[..index]).iter().map(|other| format!("{other},")).collect();
        let after: String = others(&entries[index + 1..]).iter().map(|other| format!(",{other}")).collect();
        evidence.before += &format!("{}{before}{}", brackets[0], label(&step));
        evidence.after = format!("{after}{}{}", brackets[1], evidence.after);
        here = entries[index].1;
    }
    let text = shorten(&here.to_string(), 300).into_owned();
    *(if evidence.before.is_empty() { &mut evidence.before } else { &mut evidence.marked }) = text;
    evidence
}

/// A value beside the offending one. A long one is shortened so that its quotes and brackets still close.
fn aside(value: &Value) -> String {
    const LENGTH: usize = 60;
    let whole = value.to_string();
    match value {
        _ if whole.chars().nth(LENGTH).is_none() => whole,
        Value::String(text) => Value::from(shorten(text, LENGTH - 2)).to_string(),
        Value::Array(_) => "[…]".to_owned(),
        _ => "{…}".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use serde_json::json;

    use super::*;

    #[rstest]
    #[case("/result/roots/1/uri", r#"{"id":1,"result":{"roots":[…,{"uri":«"/b"»,"name":"b"}]}}"#)]
    #[case("/result/roots/0/name", r#"{"id":1,"result":{"roots":[«{"uri":"/a"}»,…]}}"#)]
    #[case("", r#"{"id":1,"result":{"roots":[{"uri":"/a"},{"uri":"/b","name":"b"}]}}«»"#)]
    fn the_offending_value_is_marked(#[case] pointer: &str, #[case] expected: &str) {
        let message = json!({"id": 1, "result": {"roots": [{"uri": "/a"}, {"uri": "/b", "name": "b"}]}});
        let Evidence { before, marked, after } = excerpt(&message, pointer);
        assert_eq!(format!("{before}«{marked}»{after}"), expected);
    }
}
