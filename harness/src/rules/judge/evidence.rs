//! Showing a message and a conversation briefly.

use serde_json::Value;

use crate::{
    outcome::{Evidence, Speaker},
    protocol::{Side, Transport, json::pointer_steps},
    text::shorten,
    transcript::{
        Entry, Event, LinkChange, What,
        adapter::{Command, Outcome},
    },
};

/// Characters shown of one line of a conversation.
const LINE: usize = 600;

/// `value` on one line with the part at `pointer` marked, and long parts away from it left out.
/// Where the pointer leads nowhere, what should have held the missing member is marked.
pub fn excerpt(value: &Value, pointer: &str) -> Evidence {
    let aside = |value: &Value| shorten(&value.to_string(), 60).into_owned();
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

/// The beginning of some bytes, as text.
pub fn quote(bytes: &[u8]) -> String {
    shorten(&String::from_utf8_lossy(&bytes[..bytes.len().min(4 * LINE + 4)]), LINE).into_owned()
}

/// An entry as a line of the conversation, if it is worth one.
pub fn narrate(entry: &Entry, transport: Transport) -> Option<(Speaker, String)> {
    let (speaker, text) = match &entry.what {
        What::Frame(frame) if frame.from == Side::Client => (Speaker::Client, quote(&frame.bytes)),
        What::Frame(frame) => (Speaker::Server, quote(&frame.bytes)),
        What::Event(event) => match event {
            Event::HttpRequest { request, .. } => (Speaker::Client, format!("{} {}", request.method, request.path)),
            Event::HttpResponse { status: status @ 300.., .. } => (Speaker::Server, format!("HTTP {status}")),
            Event::Link { change: LinkChange::Dropped, .. } => {
                (Speaker::Server, LinkChange::Dropped.describe(transport).to_owned())
            }
            Event::Link { change, .. } => (Speaker::Client, change.describe(transport).to_owned()),
            Event::Command { command, .. } => (Speaker::Application, describe(command)),
            Event::Reply { outcome: Outcome::Ok(value), .. } if value.as_object().is_some_and(|ok| !ok.is_empty()) => {
                (Speaker::Application, format!("gets {value}"))
            }
            Event::Reply { outcome: Outcome::Error(failure), .. } => {
                (Speaker::Application, format!("gets an error: {}", failure.message))
            }
            Event::Expectation(expectation) => (Speaker::Harness, expectation.missed.clone()?),
            Event::Unanswered { id, why, .. } => (Speaker::Harness, format!("the request with id {id} {why}")),
            Event::Stopped { reason: text, .. } | Event::Crashed { how: text } => (Speaker::Harness, text.clone()),
            _ => return None,
        },
    };
    let who = if entry.client == 0 { "" } else { "(other client) " };
    Some((speaker, format!("{who}{}", shorten(&text, LINE + 1))))
}

fn describe(command: &Command) -> String {
    let uris = |roots: &[crate::transcript::adapter::Root]| {
        Value::from_iter(roots.iter().take(20).map(|root| root.uri.as_str())).to_string()
    };
    match command {
        Command::Connect(connect) => match &connect.roots {
            Some(roots) => format!("connect with roots {}", uris(roots)),
            None => "connect without roots".to_owned(),
        },
        Command::Request(request) => format!("request {} {}", request.method, request.params),
        Command::SetRoots { roots } => format!("set_roots {}", uris(roots)),
        other => other.name().to_owned(),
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
