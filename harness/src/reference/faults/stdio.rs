//! Faults in stdio framing and shutdown.

use super::prelude::*;

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "pretty-prints",
            "stdio/newline-delimited",
            CONNECT,
            Sends(|out, _| {
                if out.is(CALL) {
                    out.bytes = Some(format!("{:#}", out.message).into());
                }
            }),
        ),
        fault(
            "logs-to-stdin",
            "stdio/only-mcp-on-stdin",
            CONNECT,
            Sends(|out, memory| {
                if out.is(CALL) && memory.is_stdio() {
                    out.bytes = Some(format!("sending a call\n{}", out.message).into());
                }
            }),
        ),
        fault(
            "decodes-each-chunk",
            "stdio/reads-by-line",
            "stdio/split-writes",
            Reads(|chunk, _| {
                if chunk.source == Source::Stdout {
                    chunk.decode_alone();
                }
            }),
        ),
        fault(
            "parses-each-chunk",
            "stdio/reads-by-line",
            "stdio/split-writes",
            Reads(|chunk, _| {
                if chunk.source == Source::Stdout && !chunk.bytes.ends_with(b"\n") {
                    chunk.bytes.push(b'\n');
                }
            }),
        ),
        fault(
            "one-message-per-read",
            "stdio/reads-by-line",
            "stdio/joined-writes",
            Reads(|chunk, _| {
                if chunk.source == Source::Stdout
                    && let Some(end) = chunk.bytes.iter().position(|byte| *byte == b'\n')
                {
                    chunk.bytes.truncate(end + 1);
                }
            }),
        ),
        fault(
            "stderr-is-fatal",
            "stdio/tolerates-stderr",
            "stdio/stderr-noise",
            Reads(|chunk, _| chunk.gives_up = chunk.source == Source::Stderr),
        ),
        fault(
            "signals-first",
            "stdio/shutdown-closes-stdin-first",
            "stdio/shutdown",
            Closes(|steps| {
                *steps = vec![Shutdown::Wait(50), Shutdown::Terminate, Shutdown::Wait(2000), Shutdown::CloseStreams]
            }),
        ),
        fault(
            "never-kills",
            "stdio/shutdown-term-then-kill",
            "stdio/shutdown-lingering",
            Closes(|steps| *steps = vec![Shutdown::EndSession, Shutdown::Terminate, Shutdown::CloseStreams]),
        ),
        fault("hangs-after-server-crash", "stdio/restart-after-crash", "stdio/server-crash", Lapses(IgnoresServerExit))
            .also_breaks("ignores-server-exit", "lifecycle/lost-call-ends", "recovery/server-leaves"),
        fault(
            "drops-variables",
            "stdio/environment-as-given",
            "stdio/environment-given",
            Obeys(|command, _| {
                if let Some(variables) = command.pointer_mut("/environment/variables") {
                    variables.take();
                }
            }),
        ),
        fault(
            "drops-directory",
            "stdio/environment-as-given",
            "stdio/environment-given",
            Obeys(|command, _| {
                if let Some(directory) = command.pointer_mut("/environment/directory") {
                    directory.take();
                }
            }),
        ),
    ]
}
