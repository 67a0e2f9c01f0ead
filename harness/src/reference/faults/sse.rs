//! Faults in the HTTP+SSE transport.

use super::prelude::*;

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "returns-to-new-transport",
            "sse/stays-on-old-transport",
            "sse/fallback",
            Requests(|request, memory| {
                let server = &memory.setup["server"];
                if is_call(request) && server["transport"] == "auto" {
                    request.url = server["url"].as_str().unwrap_or_default().to_owned();
                }
            }),
        ),
        fault(
            "drops-endpoint-query",
            "sse/posts-to-announced-endpoint",
            CONNECT,
            Requests(|request, _| {
                if let Some(query) = request.url.find('?').filter(|_| request.method == "POST") {
                    request.url.truncate(query);
                }
            }),
        ),
        fault(
            "old-transport-lf-only",
            "sse/reads-message-events",
            "sse/event-syntax",
            // It takes a CR for an ordinary character.
            Reads(|chunk, _| {
                if chunk.source == Source::GetStream {
                    chunk.replace("\r", "\u{1}");
                }
            }),
        ),
        fault(
            "decodes-each-event-chunk",
            "sse/reads-message-events",
            "sse/split-writes",
            Reads(|chunk, _| {
                if chunk.is_from_event_stream() {
                    chunk.decode_alone();
                }
            }),
        ),
        fault(
            "cr-and-lf-as-two-line-ends",
            "sse/reads-message-events",
            "sse/split-writes",
            // It converts line ends chunk by chunk, so a CRLF that is cut in two becomes an empty line.
            Reads(|chunk, _| {
                if chunk.is_from_event_stream() {
                    chunk.replace("\r\n", "\n");
                    chunk.replace("\r", "\n");
                }
            }),
        ),
        fault(
            "leaves-stream-open",
            "sse/shutdown-closes-connection",
            "sse/shutdown",
            Closes(|steps| steps.retain(|step| *step != Shutdown::CloseStreams)),
        ),
        fault(
            "falls-back-on-405-only",
            "sse/fallback-on-4xx",
            "sse/fallback-after-404",
            // It treats 404 like any other HTTP error.
            Receives(|response, _| {
                if response.status == 404 {
                    response.status = 500;
                }
            }),
        ),
        fault(
            "falls-back-from-modern",
            "sse/fallback-unless-modern-error",
            "sse/no-fallback-from-modern",
            // It does not know the error code, and so takes the server for an old one.
            Reads(|chunk, _| chunk.replace("-32022", "-32000")),
        ),
    ]
}
