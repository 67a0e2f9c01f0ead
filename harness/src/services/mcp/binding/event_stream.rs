//! Messages as server-sent events, in the forms that the server's habits ask for.

use super::{Context, Origin};
use crate::services::mcp::Habit;

/// Records the messages, and writes them to the stream `to` in one piece.
pub fn send(to: Origin, texts: &[String], context: &mut Context) {
    let mut events = String::new();
    for text in texts {
        context.record_message(to, text);
        events += &encode(text, |habit| context.shows(habit, to.session));
    }
    context.write(to, events.into_bytes());
}

fn encode(text: &str, shows: impl Fn(Habit) -> bool) -> String {
    let mut event = String::new();
    if shows(Habit::OtherEvents) {
        event += "event: ping\ndata: keep-alive\n\n";
    }
    if shows(Habit::Comments) {
        event += ": keep-alive\n\n:\n";
    }
    if !shows(Habit::NoEventField) {
        event += "event: message\n";
    }
    if shows(Habit::Comments) {
        event += ": data: {}\n";
    }
    if shows(Habit::UnknownField) {
        event += "unknown: field\n";
    }
    match text.split_once(',') {
        Some((first, rest)) if shows(Habit::MultiLine) => event += &format!("data: {first},\ndata:{rest}\n\n"),
        _ => event += &format!("data: {text}\n\n"),
    }
    if shows(Habit::Crlf) {
        event.replace('\n', "\r\n")
    } else if shows(Habit::Cr) {
        // A parser may wait to see whether a line feed follows the last carriage return.
        event.replace('\n', "\r") + ":\r"
    } else {
        event
    }
}
