//! Faults in Streamable HTTP.

use super::prelude::*;

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "puts",
            "http/one-post-per-message",
            CONNECT,
            Requests(|request, memory| {
                if is_call(request) && memory.setup["server"]["transport"] == "http" {
                    request.method = "PUT";
                }
            }),
        ),
        fault(
            "mixed-batch",
            "http/body-message-or-batch",
            "ping/answered",
            Sends(|out, memory| {
                let note = notification("notifications/example");
                if out.answers("ping") && memory.setup["revision"] == "2025-03-26" {
                    out.message = json!([out.message.take(), note]);
                }
            }),
        ),
        fault(
            "no-json-replies",
            "http/handles-json-reply",
            "http/json-reply",
            Reads(|chunk, _| {
                if chunk.source == Source::JsonBody {
                    chunk.bytes.clear();
                }
            }),
        ),
        fault(
            "no-sse-replies",
            "http/handles-sse-reply",
            "http/sse-reply",
            Reads(|chunk, _| chunk.gives_up = chunk.source == Source::PostStream),
        ),
        fault(
            "empty-202-is-fatal",
            "http/handles-202",
            CONNECT,
            Receives(|response, memory| {
                response.gives_up = response.status == 202 && memory.setup["server"]["transport"] == "http"
            }),
        ),
        fault(
            "post-stream-only-responses",
            "http/handles-request-on-post-stream",
            "http/post-stream",
            Reads(|chunk, _| {
                if chunk.source == Source::PostStream && chunk.has(r#""method""#) {
                    chunk.bytes.clear();
                }
            }),
        ),
        fault(
            "ignores-get-stream",
            "http/handles-request-on-get-stream",
            "http/get-stream",
            Reads(|chunk, memory| {
                if chunk.source == Source::GetStream && memory.setup["server"]["transport"] == "http" {
                    chunk.bytes.clear();
                }
            }),
        ),
        fault(
            "lf-only",
            "http/parses-event-stream",
            "http/sse-crlf",
            Reads(|chunk, _| {
                if chunk.source == Source::PostStream {
                    chunk.replace("\r", "\u{1}");
                }
            }),
        ),
        fault(
            "first-data-line-only",
            "http/parses-event-stream",
            "http/sse-multi-line",
            Reads(|chunk, _| {
                if chunk.source == Source::PostStream {
                    chunk.replace(",\ndata:", ",\nlost:");
                }
            }),
        ),
        fault(
            "empty-event-is-fatal",
            "http/tolerates-priming-event",
            "http/priming-event",
            Reads(|chunk, _| chunk.gives_up = chunk.has("data: \n")),
        ),
        fault(
            "get-405-is-fatal",
            "http/tolerates-get-405",
            "http/no-get-stream",
            Receives(|response, _| response.gives_up = response.to == "GET" && response.status == 405),
        ),
        fault(
            "cancels-by-disconnect",
            "http/cancel-by-notification",
            "cancellation/by-notification-over-http",
            Sends(|out, memory| {
                if out.is(CANCELLED) && !memory.is_stdio() {
                    out.withhold();
                }
            }),
        ),
        fault(
            "numeric-event-ids",
            "http/resume-with-last-event-id",
            "http/resume",
            Reads(|chunk, _| chunk.replace("id: 00", "id: ")),
        ),
        fault(
            "never-resumes",
            "http/reconnects-after-server-close",
            "http/resume",
            Reads(|chunk, _| chunk.replace("id: 00", "lost: ")),
        ),
        fault(
            "ignores-retry",
            "http/honours-retry-delay",
            "http/resume",
            Reads(|chunk, _| chunk.replace("retry: 1200", "retry: 1")),
        ),
        fault(
            "notifies-without-session",
            "http/echoes-session-id",
            "roots/list-changed",
            Requests(|request, _| {
                if request.message["method"] == LIST_CHANGED {
                    request.remove(SESSION);
                }
            }),
        ),
        fault(
            "listens-without-session",
            "http/echoes-session-id",
            "http/get-stream",
            Requests(|request, _| {
                if request.method == "GET" {
                    request.remove(SESSION);
                }
            }),
        ),
        fault(
            "keeps-dead-session",
            "http/reinitialize-after-404",
            "http/session-expiry",
            Requests(|request, memory| memory.notes["has_session"] = request.header(SESSION).is_some().into()),
        )
        .and(Receives(|response, memory| {
            if response.status == 404 && memory.notes["has_session"] == true {
                response.status = 500;
            }
        })),
        fault(
            "no-delete",
            "http/delete-ends-session",
            "http/delete",
            Requests(|request, _| {
                if request.method == "DELETE" {
                    request.is_withheld = true;
                }
            }),
        ),
        fault(
            "delete-405-is-fatal",
            "http/tolerates-delete-405",
            "http/delete-refused",
            Receives(|response, _| response.gives_up = response.to == "DELETE" && response.status == 405),
        ),
        fault(
            "reissues-same-id",
            "http/reissue-after-broken-stream",
            "http/broken-stream",
            Sends(|out, memory| {
                if out.is(CALL) && !out.is_retry() && memory.is_modern() {
                    out.set(&["id"], out.message["params"]["arguments"].to_string());
                }
            }),
        ),
        fault(
            "modern-session-header",
            "http/no-legacy-mechanisms",
            CONNECT,
            Requests(|request, memory| {
                if is_call(request) && memory.is_modern() {
                    request.set(SESSION, "own");
                }
            }),
        ),
        fault(
            "needs-event-field",
            "http/parses-event-stream",
            "http/sse-no-event-field",
            Reads(|chunk, _| chunk.gives_up = chunk.source == Source::PostStream && !chunk.has("event:")),
        ),
    ]
}
