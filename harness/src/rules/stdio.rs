//! The stdio transport.

use super::prelude::*;
use crate::transcript::start::last_part;

const STDIO: &str = "basic/transports/stdio";
const SHUTDOWN: &str = "basic/transports/stdio#shutdown";

pub fn area() -> Area {
    let rules = [
        must("stdio/newline-delimited", ALL, STDIO)
            .says("The client writes each message to the server's stdin as one line that ends with a newline.")
            .check(OnFrame(newline_delimited)),
        must("stdio/only-mcp-on-stdin", ALL, STDIO)
            .says("The client writes nothing but MCP messages to the server's stdin.")
            .check(OnFrame(only_mcp)),
        base_protocol("stdio/reads-by-line", ALL)
            .says(
                "The client reads each line of the server's stdout as one message, even if the line arrives in several \
                 pieces or together with other lines.",
            )
            .check(ByStep),
        interoperability(
            "stdio/tolerates-stderr",
            Revisions(V2024_11_05, V2025_06_18),
            "basic/transports#stdio",
            "A server that logs to stderr hangs or loses its connection.",
        )
        .also(should("stdio/stderr-is-not-failure", Revisions::since(V2025_11_25), STDIO))
        .says("The client keeps working however much the server writes to stderr.")
        .check(ByStep),
        should("stdio/shutdown-closes-stdin-first", ALL, SHUTDOWN)
            .says("To shut the server down, the client closes the server's stdin before it sends any signal.")
            .since(2)
            .check(ByStep)
            .check(OnEnd(super::shutdown::closes_stdin_first)),
        should("stdio/shutdown-term-then-kill", LEGACY, "basic/lifecycle#stdio")
            .also(should("stdio/shutdown-forces-exit", MODERN, SHUTDOWN))
            .says("The client kills a server that keeps running after its stdin is closed and after SIGTERM.")
            .check(ByStep),
        should("stdio/restart-after-crash", MODERN, "basic/transports/stdio#unexpected-termination")
            .says(
                "When the server process exits during a call, the client restarts it or fails the call, so that the \
                 application can restart it.",
            )
            .check(ByStep),
        interoperability(
            "stdio/environment-as-given",
            ALL,
            STDIO,
            "A server starts without its API key, or looks for its files in the wrong place.",
        )
        .since(3)
        .says("The client starts the server with the variables and in the directory that the application gave.")
        .check(OnEvent(environment_as_given)),
    ];
    Area::new(rules).only_on(Transport::Stdio)
}

fn newline_delimited(frame: &ClientFrame, context: &Context) -> RuleOutcome {
    if frame.is_blank || context.session.is_garbled {
        return NotTriggered;
    }
    match &frame.read {
        Ok(_) => require(!frame.is_unterminated, || breach("a message has no newline after it")),
        Err(Unreadable::Unfinished) if !frame.is_unterminated => {
            Broken(breach("a line ends in the middle of a message"))
        }
        Err(Unreadable::Trailing) if frame.begins_as_object => {
            Broken(breach("a message is followed by more text on its line"))
        }
        Err(_) => NotTriggered,
    }
}

fn only_mcp(frame: &ClientFrame, context: &Context) -> RuleOutcome {
    // A client that is killed while it writes leaves half a line, which is not its fault.
    if context.session.is_garbled || frame.is_unterminated {
        return NotTriggered;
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

fn environment_as_given(event: &Event, context: &Context) -> RuleOutcome {
    let Event::ServerStarted(start) = event else { return NotTriggered };
    let Some(given) = context.application.setup.as_ref().and_then(|setup| setup.environment.as_ref()) else {
        return NotTriggered;
    };
    if let Some(name) = given.variables.keys().find(|name| !start.variables.contains(name)) {
        return Broken(breach(format!("the server was started without the variable {name}")));
    }
    require(start.directory == Some(last_part(&given.directory)), || {
        breach("the server was started in another directory than the application gave")
    })
}
