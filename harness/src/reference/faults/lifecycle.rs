//! Faults in the handshake, versions, time limits, ping, cancellation and progress.

use super::prelude::*;

const CONNECT: &str = "lifecycle/connect";
const DISCOVER: &str = "server/discover";

fn error_code(message: &Value) -> Option<i64> {
    message["error"]["code"].as_i64()
}

fn without_time_limit(command: &mut Value, op: &str) {
    when!(command["op"] == op, command["timeoutMs"].take());
}

fn progress(token: &Value, value: u8) -> Value {
    with_params("notifications/progress", json!({"progressToken": token, "progress": value}))
}

fn token(out: &Outgoing) -> Option<Value> {
    out.cause["params"]["_meta"].get("progressToken").cloned()
}

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "loses-content",
            "lifecycle/base-protocol-supported",
            CONNECT,
            Returns(|reply, _| when!(reply["ok"]["content"].is_array(), reply["ok"]["content"] = json!([]))),
        ),
        fault(
            "crashes",
            "lifecycle/no-crash",
            "roots/id-strings",
            Hears(|heard, _| heard.crashes = heard.message["id"] == ""),
        ),
        fault(
            "early-change",
            "lifecycle/initialize-first",
            "roots/declaration",
            Sends(|out, _| when!(out.is("initialize"), out.before.push(notification(LIST_CHANGED)))),
        ),
        fault(
            "change-in-handshake",
            "lifecycle/initialize-first",
            "roots/change-during-handshake",
            Sends(|out, memory| {
                when!(out.is("initialize") && memory.is_stdio(), out.after.push(notification(LIST_CHANGED)))
            }),
        ),
        fault(
            "no-client-info",
            "lifecycle/initialize-params",
            CONNECT,
            Sends(|out, _| drop(out.remove(&["params", "clientInfo"]))),
        ),
        fault(
            "batched-initialize",
            "lifecycle/initialize-not-batched",
            CONNECT,
            Sends(|out, memory| {
                when!(
                    out.is("initialize") && memory.setup["revision"] == "2025-03-26",
                    out.message = json!([out.message.take()])
                );
            }),
        ),
        fault(
            "no-initialized",
            "lifecycle/sends-initialized",
            CONNECT,
            Sends(|out, _| when!(out.is(INITIALIZED), out.message.take())),
        ),
        fault(
            "hasty-initialized",
            "lifecycle/initialized-only-after-success",
            "lifecycle/slow-handshake",
            Sends(|out, memory| {
                when!(out.is("initialize") && memory.is_stdio(), out.after.push(notification(INITIALIZED)))
            }),
        ),
        fault(
            "hasty-request",
            "lifecycle/only-ping-before-result",
            "lifecycle/slow-handshake",
            Sends(|out, memory| {
                when!(out.is("initialize") && memory.is_stdio(), out.after.push(request("hasty", "tools/list")))
            }),
        ),
        fault(
            "ignores-negotiation",
            "lifecycle/keeps-to-version",
            CONNECT,
            Sends(|out, _| put_meta(out, "io.modelcontextprotocol/protocolVersion", "2026-07-28")),
        ),
        fault(
            "lists-everything",
            "lifecycle/negotiated-capabilities-only",
            "lifecycle/tools-only",
            Sends(|out, _| when!(out.is(INITIALIZED), out.after.push(request("own", "prompts/list")))),
        ),
        fault(
            "no-request-timeout",
            "lifecycle/request-timeouts",
            "lifecycle/request-timeout",
            Obeys(|command, _| without_time_limit(command, "request")),
        ),
        fault(
            "silent-timeout",
            "lifecycle/cancel-on-timeout",
            "lifecycle/cancel-on-timeout",
            Sends(|out, _| when!(out.message["params"]["reason"] == "timed out", out.message.take())),
        ),
        fault(
            "hangs-on-refusal",
            "lifecycle/survives-version-mismatch",
            "lifecycle/handshake-refused",
            Returns(|reply, _| when!(reply["error"]["message"] == "Unsupported protocol version", reply.take())),
        ),
        fault(
            "hangs-on-missing-feature",
            "lifecycle/survives-missing-capability",
            "lifecycle/missing-capability",
            Returns(|reply, _| when!(reply["error"]["message"] == "Method not found", reply.take())),
        ),
        fault(
            "no-handshake-timeout",
            "lifecycle/survives-initialize-timeout",
            "lifecycle/handshake-timeout",
            Obeys(|command, _| without_time_limit(command, "connect")),
        ),
        fault(
            "waits-for-ever",
            "lifecycle/survives-shutdown-timeout",
            "lifecycle/shutdown-timeout",
            Closes(|steps| steps.insert(1, Shutdown::Wait(600_000))),
        ),
        fault(
            "refuses-own-offer",
            "versioning/offers-supported-version",
            CONNECT,
            Sends(|out, memory| {
                when!(out.is("initialize"), out.set(&["params", "protocolVersion"], memory.setup["revision"].clone()));
            }),
        )
        .and(Hears(|heard, _| {
            when!(
                heard.message["result"]["protocolVersion"] == "2025-11-25",
                heard.message["result"]["protocolVersion"] = "2025-11-25 ".into()
            );
        })),
        fault(
            "offers-old-version",
            "versioning/offers-latest-version",
            CONNECT,
            Sends(|out, _| when!(out.is("initialize"), out.set(&["params", "protocolVersion"], "2025-03-26"))),
        ),
        fault(
            "accepts-any-version",
            "versioning/disconnect-on-unsupported",
            "versioning/unknown-version",
            Reads(|chunk, _| chunk.replace("1999-01-01", "2025-11-25")),
        ),
        fault(
            "swallows-version-error",
            "versioning/report-no-shared-version",
            "versioning/no-shared-version",
            Hears(|heard, _| {
                when!(
                    error_code(&heard.message) == Some(-32022),
                    heard.message = json!({"id": heard.message["id"], "result": {"content": []}})
                );
            }),
        ),
        fault(
            "ignores-discovery",
            "versioning/uses-discovered-version",
            "versioning/discovered-version",
            Reads(|chunk, _| chunk.replace("2099-01-01", "2026-07-28")),
        ),
        fault(
            "unprefixed-extension",
            "versioning/extension-id-format",
            CONNECT,
            Sends(|out, _| declare(out, "extensions", Some(json!({"ui": {}})))),
        ),
        fault(
            "probes-every-time",
            "versioning/remembers-era",
            "versioning/stdio-fallback",
            Sends(|out, memory| {
                when!(
                    out.is(CALL) && memory.setup["auto"] == true,
                    out.before.push(request(&out.message["id"].to_string(), DISCOVER))
                )
            }),
        ),
        fault(
            "never-probes",
            "versioning/stdio-dual-era-probes",
            "versioning/probe-first",
            Obeys(|command, _| when!(command["auto"].take() == true, command["revision"] = "2025-11-25".into())),
        ),
        fault(
            "always-falls-back",
            "versioning/stdio-stays-modern",
            "versioning/stdio-stays-modern",
            Reads(|chunk, _| chunk.replace("-32022", "-32000")),
        ),
        fault(
            "never-falls-back",
            "versioning/stdio-falls-back",
            "versioning/stdio-fallback",
            Obeys(|command, _| when!(command["auto"].take() == true, command["revision"] = "2026-07-28".into())),
        ),
        fault(
            "falls-back-on-one-code",
            "versioning/stdio-fallback-any-code",
            "versioning/stdio-fallback-other-code",
            Reads(|chunk, _| chunk.replace("-32000", "-32022")),
        ),
        fault(
            "ignores-400-body",
            "versioning/http-reads-400-body",
            "versioning/http-stays-modern",
            Reads(|chunk, _| when!(chunk.source == Source::JsonBody && chunk.has("-32022"), chunk.bytes.clear())),
        ),
        fault(
            "400-is-fatal",
            "versioning/http-falls-back",
            "versioning/http-fallback",
            Receives(|response, _| response.gives_up = response.status == 400),
        ),
        fault(
            "refuses-ping",
            "ping/answers-promptly",
            "ping/answered",
            Sends(|out, _| when!(out.answers("ping"), out.fail(-32601))),
        ),
        fault(
            "ignores-ping",
            "ping/answers-promptly",
            "ping/answered",
            Sends(|out, _| when!(out.answers("ping"), out.message.take())),
        ),
        fault(
            "pong",
            "ping/result-is-empty",
            "ping/answered",
            Answers("ping", |result, _, _| result["status"] = "pong".into()),
        ),
        fault(
            "array-ping-params",
            "ping/request-shape",
            CONNECT,
            Sends(|out, _| {
                when!(
                    out.is(INITIALIZED),
                    out.after.push(json!({"jsonrpc": "2.0", "id": "own", "method": "ping", "params": []}))
                )
            }),
        ),
        fault(
            "modern-ping",
            "ping/removed",
            CONNECT,
            Sends(|out, memory| {
                let ping = json!({"jsonrpc": "2.0", "id": "own", "method": "ping", "params": {"_meta": out.message["params"]["_meta"]}});
                when!(out.is(CALL) && memory.is_modern() && memory.is_stdio(), out.before.push(ping));
            }),
        ),
        fault(
            "cancels-nothing",
            "cancellation/request-id-present",
            "cancellation/by-notification",
            Sends(|out, _| drop(out.remove(&["params", "requestId"]))),
        ),
        fault(
            "cancels-initialize",
            "cancellation/never-initialize",
            "lifecycle/slow-handshake",
            Sends(|out, memory| {
                when!(
                    out.is("initialize") && memory.is_stdio(),
                    out.after.push(with_params(CANCELLED, json!({"requestId": out.message["id"]})))
                );
            }),
        ),
        fault(
            "cancels-by-string-id",
            "cancellation/names-own-request",
            "cancellation/by-notification",
            Sends(|out, _| {
                when!(
                    out.is(CANCELLED),
                    out.set(&["params", "requestId"], out.message["params"]["requestId"].to_string())
                )
            }),
        ),
        fault(
            "cancels-finished",
            "cancellation/only-in-flight",
            "cancellation/after-result",
            Sends(|out, memory| {
                when!(out.is(CALL), memory.notes = out.message["id"].clone());
                when!(out.is(LIST_CHANGED), out.message = with_params(CANCELLED, json!({"requestId": memory.notes})));
            }),
        )
        .and(Obeys(|command, _| match command["op"].as_str() {
            Some("connect") => command["listChanged"] = true.into(),
            Some("cancel") => command["op"] = "set_roots".into(),
            _ => {}
        })),
        fault(
            "late-response-is-fatal",
            "cancellation/ignores-late-response",
            "cancellation/late-response",
            Sends(|out, memory| when!(out.is(CANCELLED), memory.notes = out.message["params"]["requestId"].clone())),
        )
        .and(Hears(|heard, memory| heard.gives_up = !memory.notes.is_null() && heard.message["id"] == memory.notes)),
        fault(
            "late-cancellation-is-fatal",
            "cancellation/survives-races",
            "cancellation/crossing",
            Hears(|heard, _| heard.gives_up = heard.message["params"]["requestId"] == "crossed"),
        ),
        fault(
            "invalid-cancellation-is-fatal",
            "cancellation/ignores-invalid",
            "cancellation/invalid",
            Hears(|heard, _| {
                heard.gives_up =
                    heard.message["method"] == CANCELLED && heard.message["params"].get("requestId").is_none()
            }),
        ),
        fault(
            "silent-cancel",
            "cancellation/stdio-by-notification",
            "cancellation/by-notification",
            Sends(|out, _| when!(out.is(CANCELLED), out.message.take())),
        ),
        fault(
            "keeps-stream-open",
            "cancellation/http-by-closing-stream",
            "cancellation/by-closing-stream",
            Obeys(|command, _| when!(command["op"] == "cancel", command["request"].take())),
        ),
        fault("fractional-token", "progress/token-type", CONNECT, Sends(|out, _| put_meta(out, "progressToken", 0.5))),
        fault(
            "constant-token",
            "progress/token-unique",
            "progress/tokens",
            Sends(|out, _| put_meta(out, "progressToken", "progress")),
        ),
        fault(
            "progress-stands-still",
            "progress/value-increases",
            "progress/offered",
            Sends(|out, _| {
                out.before.extend(token(out).iter().flat_map(|token| [progress(token, 1), progress(token, 1)]))
            }),
        ),
        fault(
            "own-progress-token",
            "progress/only-known-tokens",
            "progress/offered",
            Sends(|out, _| out.before.extend(token(out).map(|_| progress(&0.into(), 1)))),
        ),
        fault(
            "progress-after-answer",
            "progress/stops-on-completion",
            "progress/offered",
            Sends(|out, _| out.after.extend(token(out).map(|token| progress(&token, 1)))),
        ),
        fault(
            "modern-progress",
            "progress/client-sends-none",
            "roots/list-one",
            Sends(|out, _| when!(out.is_retry(), out.before.push(progress(&"roots".into(), 1)))),
        ),
    ]
}
