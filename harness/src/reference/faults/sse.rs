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
            Reads(|chunk, _| chunk.replace("?session=0", "")),
        ),
        fault(
            "old-transport-lf-only",
            "sse/reads-message-events",
            "sse/event-syntax",
            Reads(|chunk, _| chunk.gives_up = chunk.source == Source::GetStream && chunk.has("\r")),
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
            Reads(|chunk, _| chunk.replace("-32022", "-32000")),
        ),
    ]
}
