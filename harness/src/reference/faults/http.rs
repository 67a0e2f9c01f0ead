//! Faults in both HTTP transports.

use super::prelude::*;
use crate::reference::edit::HttpRequest;

const CONNECT: &str = "lifecycle/connect";
const VALUES: &str = "http/param-header-values";
const SESSION: &str = "mcp-session-id";
const VERSION: &str = "mcp-protocol-version";

fn is_call(request: &HttpRequest) -> bool {
    request.message["method"] == CALL
}

/// Mirrors an argument as it is.
fn unencoded(request: &mut HttpRequest, name: &str) {
    let value = request.message["params"]["arguments"][name].as_str().unwrap_or_default().to_owned();
    request.replace(&format!("mcp-param-{name}"), &value);
}

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "puts",
            "http/one-post-per-message",
            CONNECT,
            Requests(|request, memory| {
                when!(is_call(request) && memory.setup["server"]["transport"] == "http", request.method = "PUT");
            }),
        ),
        fault(
            "mixed-batch",
            "http/body-message-or-batch",
            "ping/answered",
            Sends(|out, memory| {
                let note = notification("notifications/example");
                when!(
                    out.answers("ping") && memory.setup["revision"] == "2025-03-26",
                    out.message = json!([out.message.take(), note])
                );
            }),
        ),
        fault(
            "no-json-replies",
            "http/handles-json-reply",
            "http/json-reply",
            Reads(|chunk, _| when!(chunk.source == Source::JsonBody, chunk.bytes.clear())),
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
                when!(chunk.source == Source::PostStream && chunk.has(r#""method""#), chunk.bytes.clear())
            }),
        ),
        fault(
            "ignores-get-stream",
            "http/handles-request-on-get-stream",
            "http/get-stream",
            Reads(|chunk, memory| {
                when!(
                    chunk.source == Source::GetStream && memory.setup["server"]["transport"] == "http",
                    chunk.bytes.clear()
                )
            }),
        ),
        fault(
            "lf-only",
            "http/parses-event-stream",
            "http/sse-crlf",
            Reads(|chunk, _| when!(chunk.source == Source::PostStream, chunk.replace("\r", "\u{1}"))),
        ),
        fault(
            "first-data-line-only",
            "http/parses-event-stream",
            "http/sse-multi-line",
            Reads(|chunk, _| when!(chunk.source == Source::PostStream, chunk.replace(",\ndata:", ",\nlost:"))),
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
            Sends(|out, memory| when!(out.is(CANCELLED) && !memory.is_stdio(), out.message.take())),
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
            Requests(|request, _| when!(request.message["method"] == LIST_CHANGED, request.remove(SESSION))),
        ),
        fault(
            "listens-without-session",
            "http/echoes-session-id",
            "http/get-stream",
            Requests(|request, _| when!(request.method == "GET", request.remove(SESSION))),
        ),
        fault(
            "keeps-dead-session",
            "http/reinitialize-after-404",
            "http/session-expiry",
            Receives(|response, _| when!(response.status == 404, response.status = 500)),
        ),
        fault(
            "no-delete",
            "http/delete-ends-session",
            "http/delete",
            Requests(|request, _| when!(request.method == "DELETE", request.is_withheld = true)),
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
                when!(
                    out.is(CALL) && !out.is_retry() && memory.is_modern(),
                    out.set(&["id"], out.message["params"]["arguments"].to_string())
                )
            }),
        ),
        fault(
            "modern-session-header",
            "http/no-legacy-mechanisms",
            CONNECT,
            Requests(|request, memory| when!(is_call(request) && memory.is_modern(), request.set(SESSION, "own"))),
        ),
        fault(
            "replies-without-accept",
            "http/post-accepts-both",
            "roots/list-one",
            Requests(|request, _| when!(request.message.get("result").is_some(), request.remove("accept"))),
        ),
        fault(
            "get-accepts-json",
            "http/get-accepts-event-stream",
            "http/get-stream",
            Requests(|request, _| when!(request.method == "GET", request.set("accept", "application/json"))),
        ),
        fault(
            "no-content-type",
            "http/post-content-type",
            CONNECT,
            Requests(|request, _| request.remove("content-type")),
        ),
        fault(
            "no-version-header",
            "http/version-header-after-initialize",
            CONNECT,
            Requests(|request, memory| when!(!memory.is_modern(), request.remove(VERSION))),
        ),
        fault(
            "fixed-version-header",
            "http/version-header-is-negotiated",
            CONNECT,
            Requests(|request, memory| when!(!memory.is_modern(), request.replace(VERSION, "2025-11-25"))),
        ),
        fault(
            "first-post-unversioned",
            "http/version-header-on-every-post",
            CONNECT,
            Requests(|request, _| when!(request.message["method"] == "server/discover", request.remove(VERSION))),
        ),
        fault(
            "stale-version-header",
            "http/version-header-matches-meta",
            CONNECT,
            Requests(|request, memory| when!(memory.is_modern(), request.replace(VERSION, "2025-11-25"))),
        ),
        fault("no-method-header", "http/method-header", CONNECT, Requests(|request, _| request.remove("mcp-method"))),
        fault(
            "name-header-for-tools-only",
            "http/name-header",
            "http/standard-headers",
            Requests(|request, _| when!(!is_call(request), request.remove("mcp-name"))),
        ),
        fault(
            "upper-case-marker",
            "http/base64-markers-exact",
            "http/standard-headers",
            Requests(|request, _| {
                request.headers.iter_mut().for_each(|(_, value)| *value = value.replacen("=?base64?", "=?BASE64?", 1))
            }),
        ),
        fault(
            "mirrors-top-level-only",
            "http/param-headers-mirrored",
            "http/param-headers",
            Requests(|request, _| request.remove("mcp-param-zone")),
        ),
        fault(
            "mirrors-null",
            "http/param-header-omitted",
            "http/param-header-omitted",
            Requests(|request, _| {
                when!(
                    request.message["params"]["arguments"].get("unset").is_some(),
                    request.set("mcp-param-unset", "null")
                )
            }),
        ),
        fault(
            "capitalised-boolean",
            "http/param-header-conversion",
            VALUES,
            Requests(|request, _| request.replace("mcp-param-flag", "False")),
        ),
        fault(
            "unencoded-header",
            "http/unsafe-value-is-base64",
            VALUES,
            Requests(|request, _| unencoded(request, "greeting")),
        ),
        fault(
            "unencoded-lookalike",
            "http/marker-lookalike-is-encoded",
            VALUES,
            Requests(|request, _| unencoded(request, "lookalike")),
        ),
        fault(
            "keeps-invalid-tools",
            "http/drops-tool-with-bad-header",
            "http/invalid-param-header",
            Reads(|chunk, _| chunk.replace("My Header", "My-Header")),
        ),
        fault(
            "mismatch-is-final",
            "http/relist-after-header-mismatch",
            "http/header-mismatch",
            Reads(|chunk, _| chunk.replace("-32020", "-32000")),
        ),
        fault(
            "case-sensitive-headers",
            "http/header-names-ignore-case",
            "http/lower-case-session-header",
            Receives(|response, _| response.headers.retain(|(name, _)| name != SESSION)),
        ),
        fault(
            "returns-to-new-transport",
            "sse/stays-on-old-transport",
            "sse/fallback",
            Requests(|request, memory| {
                let server = &memory.setup["server"];
                when!(
                    is_call(request) && server["transport"] == "auto",
                    request.url = server["url"].as_str().unwrap_or_default().to_owned()
                );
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
            Receives(|response, _| when!(response.status == 404, response.status = 500)),
        ),
        fault(
            "falls-back-from-modern",
            "sse/fallback-unless-modern-error",
            "sse/no-fallback-from-modern",
            Reads(|chunk, _| chunk.replace("-32022", "-32000")),
        ),
    ]
}
