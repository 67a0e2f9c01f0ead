//! Messages as server-sent events, in the forms that the server's habits ask for.

use super::{Context, Origin};
use crate::{services::mcp::Habit, transcript::Framing};

/// Records the messages, and writes them to the stream `to` together.
pub fn send(to: Origin, texts: &[String], context: &mut Context) {
    let actual = framing(|habit| context.shows(habit, to.session));
    context.write(to, texts, &actual, &framing(|_| false));
}

fn framing(shows: impl Fn(Habit) -> bool) -> Framing {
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
    event += "data: ";
    let inside = if shows(Habit::MultiLine) { "\ndata:" } else { "" };
    let (line_end, end) = match (shows(Habit::Crlf), shows(Habit::Cr)) {
        (true, _) => ("\r\n", "\r\n\r\n"),
        // A parser may wait to see whether a line feed follows the last carriage return.
        (false, true) => ("\r", "\r\r:\r"),
        (false, false) => ("\n", "\n\n"),
    };
    let (before, inside) = (event.replace('\n', line_end), inside.replace('\n', line_end));
    Framing { before, inside, after: end.to_owned(), ..Framing::default() }
}
