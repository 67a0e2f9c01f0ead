//! A transcript as the lines of a report's conversation.

use serde_json::Value;

use crate::{
    outcome::Speaker,
    protocol::{Side, Transport},
    text::shorten,
    transcript::{
        Entry, Event, LinkChange, What,
        adapter::{Command, Outcome},
    },
};

/// Characters shown of one line of a conversation.
const LINE: usize = 600;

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
            Event::Step(step) => (Speaker::Harness, super::wording::miss(step.miss()?, step.seen.as_ref())),
            Event::Aborted { cause: text } | Event::Crashed { how: text } => (Speaker::Harness, text.clone()),
            Event::Exited(exit) => (Speaker::Harness, format!("the client {}", exit.how)),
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
