//! Faults in the headers of Streamable HTTP.

use super::prelude::*;

const VALUES: &str = "http/param-header-values";
const VERSION: &str = "mcp-protocol-version";

/// Mirrors an argument as it is.
fn unencoded(request: &mut HttpRequest, name: &str) {
    let value = request.message["params"]["arguments"][name].as_str().unwrap_or_default().to_owned();
    request.replace(&format!("mcp-param-{name}"), &value);
}

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "replies-without-accept",
            "http/post-accepts-both",
            "roots/list-one",
            Requests(|request, _| {
                if request.message.get("result").is_some() {
                    request.remove("accept");
                }
            }),
        ),
        fault(
            "get-accepts-json",
            "http/get-accepts-event-stream",
            "http/get-stream",
            Requests(|request, _| {
                if request.method == "GET" {
                    request.set("accept", "application/json");
                }
            }),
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
            Requests(|request, memory| {
                if !memory.is_modern() {
                    request.remove(VERSION);
                }
            }),
        ),
        fault(
            "fixed-version-header",
            "http/version-header-is-negotiated",
            CONNECT,
            Requests(|request, memory| {
                if !memory.is_modern() {
                    request.replace(VERSION, "2025-11-25");
                }
            }),
        ),
        fault(
            "first-post-unversioned",
            "http/version-header-on-every-post",
            CONNECT,
            Requests(|request, _| {
                if request.message["method"] == "server/discover" {
                    request.remove(VERSION);
                }
            }),
        ),
        fault(
            "stale-version-header",
            "http/version-header-matches-meta",
            CONNECT,
            Requests(|request, memory| {
                if memory.is_modern() {
                    request.replace(VERSION, "2025-11-25");
                }
            }),
        ),
        fault("no-method-header", "http/method-header", CONNECT, Requests(|request, _| request.remove("mcp-method"))),
        fault(
            "name-header-for-tools-only",
            "http/name-header",
            "http/standard-headers",
            Requests(|request, _| {
                if !is_call(request) {
                    request.remove("mcp-name");
                }
            }),
        ),
        fault(
            "upper-case-marker",
            "http/base64-markers-exact",
            "http/standard-headers",
            Requests(|request, _| {
                for (_, value) in &mut request.headers {
                    *value = value.replacen("=?base64?", "=?BASE64?", 1);
                }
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
                if request.message["params"]["arguments"].get("unset").is_some() {
                    request.set("mcp-param-unset", "null");
                }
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
            "mirrors-numbers",
            "http/drops-tool-with-bad-header",
            "http/param-header-on-number",
            Reads(|chunk, _| chunk.replace(r#""number","x-mcp-header""#, r#""integer","x-mcp-header""#)),
        ),
        fault(
            "overlooks-deep-annotations",
            "http/drops-tool-with-bad-header",
            "http/param-header-unreachable",
            Reads(|chunk, _| chunk.replace(r#""x-mcp-header":"Deep""#, r#""title":"Deep""#)),
        ),
    ]
}
