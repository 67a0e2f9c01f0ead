//! The stdio transport.

use super::prelude::*;
use crate::protocol::json::Unreadable;

const STDIO: &str = "basic/transports/stdio";
const SHUTDOWN: &str = "basic/transports/stdio#shutdown";

pub fn rules() -> Vec<Rule> {
    vec![
        must("stdio/newline-delimited", ALL, STDIO)
            .says("Each message takes exactly one line, and a newline ends it.")
            .check(OnFrame(|frame, context| match &frame.read {
                _ if frame.blank || context.session.garbled => None,
                Ok(_) if frame.unterminated => Some(breach("a message has no newline after it")),
                Err(Unreadable::Unfinished) if !frame.unterminated => {
                    Some(breach("a line ends in the middle of a message"))
                }
                Err(Unreadable::Trailing) if frame.begins_as_object => {
                    Some(breach("a message is followed by more text on its line"))
                }
                _ => None,
            })),
        must("stdio/only-mcp-on-stdin", ALL, STDIO)
            .says("A client writes nothing but MCP messages to the server's stdin.")
            .check(OnFrame(|frame, context| match &frame.read {
                // What a client that was stopped in mid-write leaves behind proves nothing.
                _ if context.session.garbled || frame.unterminated => None,
                _ if frame.blank => Some(breach("it wrote an empty line").warning()),
                Err(cause @ (Unreadable::Syntax(_) | Unreadable::Trailing)) => {
                    Some(breach(format!("it wrote a line that is not JSON: {cause}")))
                }
                _ => None,
            })),
        must("stdio/reads-by-line", ALL, STDIO)
            .says("A client finds messages by their newlines, however the bytes were split or joined."),
        should("stdio/tolerates-stderr", Revisions(V2024_11_05, V2025_06_18), "basic/transports#stdio")
            .also(should("stdio/stderr-is-not-failure", Revisions::since(V2025_11_25), STDIO))
            .says("Output on the server's stderr, however much, does not disturb the conversation."),
        should("stdio/shutdown-closes-stdin-first", ALL, SHUTDOWN)
            .says("A client begins shutdown by closing the server's stdin, before any signal."),
        should("stdio/shutdown-term-then-kill", LEGACY, "basic/lifecycle#stdio")
            .also(should("stdio/shutdown-forces-exit", MODERN, SHUTDOWN))
            .says("A client ends a server that lingers after its stdin has closed, even one that ignores SIGTERM."),
        should("stdio/restart-after-crash", MODERN, "basic/transports/stdio#unexpected-termination")
            .says("When the server process dies, a client starts it again, or tells the application so that it can."),
    ]
}
