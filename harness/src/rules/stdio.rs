//! The stdio transport.

use super::prelude::*;

const STDIO: &str = "basic/transports/stdio";
const SHUTDOWN: &str = "basic/transports/stdio#shutdown";

pub fn area() -> Area {
    let rules = [
        must("stdio/newline-delimited", ALL, STDIO)
            .says("Each message takes exactly one line, and a newline ends it.")
            .check(OnFrame(newline_delimited)),
        must("stdio/only-mcp-on-stdin", ALL, STDIO)
            .says("A client writes nothing but MCP messages to the server's stdin.")
            .check(OnFrame(only_mcp)),
        must("stdio/reads-by-line", ALL, STDIO)
            .says("A client finds messages by their newlines, however the bytes were split or joined.")
            .check(ByStep),
        should("stdio/tolerates-stderr", Revisions(V2024_11_05, V2025_06_18), "basic/transports#stdio")
            .also(should("stdio/stderr-is-not-failure", Revisions::since(V2025_11_25), STDIO))
            .says("Output on the server's stderr, however much, does not disturb the conversation.")
            .check(ByStep),
        should("stdio/shutdown-closes-stdin-first", ALL, SHUTDOWN)
            .says("A client begins shutdown by closing the server's stdin, before any signal.")
            .since(2)
            .check(ByStep)
            .check(OnEnd(super::shutdown::closes_stdin_first)),
        should("stdio/shutdown-term-then-kill", LEGACY, "basic/lifecycle#stdio")
            .also(should("stdio/shutdown-forces-exit", MODERN, SHUTDOWN))
            .says("A client ends a server that lingers after its stdin has closed, even one that ignores SIGTERM.")
            .check(ByStep),
        should("stdio/restart-after-crash", MODERN, "basic/transports/stdio#unexpected-termination")
            .says("When the server process dies, a client starts it again, or tells the application so that it can.")
            .check(ByStep),
    ];
    Area::new(rules).only_on(Transport::Stdio)
}

fn newline_delimited(frame: &ClientFrame, context: &Context) -> Outcome {
    if frame.is_blank || context.session.is_garbled {
        return NotMet;
    }
    match &frame.read {
        Ok(_) => kept_unless(frame.is_unterminated, || breach("a message has no newline after it")),
        Err(Unreadable::Unfinished) if !frame.is_unterminated => {
            Broken(breach("a line ends in the middle of a message"))
        }
        Err(Unreadable::Trailing) if frame.begins_as_object => {
            Broken(breach("a message is followed by more text on its line"))
        }
        Err(_) => NotMet,
    }
}

fn only_mcp(frame: &ClientFrame, context: &Context) -> Outcome {
    // What a client that was stopped in mid-write leaves behind proves nothing.
    if context.session.is_garbled || frame.is_unterminated {
        return NotMet;
    }
    if frame.is_blank {
        return Broken(breach("it wrote an empty line").warning());
    }
    match &frame.read {
        Err(cause @ (Unreadable::Syntax(_) | Unreadable::Trailing)) => {
            Broken(breach(format!("it wrote a line that is not JSON: {cause}")))
        }
        read => kept_if(read.is_ok()),
    }
}
