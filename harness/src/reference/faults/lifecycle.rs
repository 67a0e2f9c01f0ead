//! Faults in the handshake, time limits and shutdown.

use super::prelude::*;

fn without_time_limit(command: &mut Value, op: &str) {
    if command["op"] == op {
        command["timeoutMs"] = Value::Null;
    }
}

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "loses-content",
            "lifecycle/base-protocol-supported",
            CONNECT,
            Returns(|reply, _| {
                if reply["ok"]["content"].is_array() {
                    reply["ok"]["content"] = json!([]);
                }
            }),
        ),
        fault(
            "crashes",
            "lifecycle/no-crash",
            "roots/id-strings",
            Hears(|heard, _| heard.crashes = heard.message["id"] == ""),
        ),
        fault(
            "calls-only-once",
            "lifecycle/stays-usable",
            "lifecycle/connect",
            Sends(|out, memory| {
                if out.is(CALL) && std::mem::replace(&mut memory.notes["has-called"], true.into()) == true {
                    out.message = Value::Null;
                }
            }),
        ),
        fault(
            "early-change",
            "lifecycle/initialize-first",
            "roots/declaration",
            Sends(|out, _| {
                if out.is("initialize") {
                    out.before.push(notification(LIST_CHANGED));
                }
            }),
        ),
        fault(
            "change-in-handshake",
            "lifecycle/initialize-first",
            "roots/change-during-handshake",
            Sends(|out, memory| {
                if out.is("initialize") && memory.is_stdio() {
                    out.after.push(notification(LIST_CHANGED));
                }
            }),
        ),
        fault(
            "no-client-info",
            "lifecycle/initialize-params",
            CONNECT,
            Sends(|out, _| out.remove(&["params", "clientInfo"])),
        ),
        fault(
            "batched-initialize",
            "lifecycle/initialize-not-batched",
            CONNECT,
            Sends(|out, memory| {
                if out.is("initialize") && memory.setup["revision"] == "2025-03-26" {
                    out.message = json!([out.message.take()]);
                }
            }),
        ),
        fault(
            "no-initialized",
            "lifecycle/sends-initialized",
            CONNECT,
            Sends(|out, _| {
                if out.is(INITIALIZED) {
                    out.withhold();
                }
            }),
        ),
        fault(
            "hasty-initialized",
            "lifecycle/initialized-only-after-success",
            "lifecycle/slow-handshake",
            Sends(|out, memory| {
                if out.is("initialize") && memory.is_stdio() {
                    out.after.push(notification(INITIALIZED));
                }
            }),
        ),
        fault(
            "hasty-request",
            "lifecycle/only-ping-before-result",
            "lifecycle/slow-handshake",
            Sends(|out, memory| {
                if out.is("initialize") && memory.is_stdio() {
                    out.after.push(request("hasty", "tools/list"));
                }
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
            Sends(|out, _| {
                if out.is(INITIALIZED) {
                    out.after.push(request("own", "prompts/list"));
                }
            }),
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
            Sends(|out, _| {
                if out.message["params"]["reason"] == "timed out" {
                    out.withhold();
                }
            }),
        ),
        fault(
            "hangs-on-refusal",
            "lifecycle/survives-version-mismatch",
            "lifecycle/handshake-refused",
            Returns(|reply, _| {
                if reply["error"]["message"] == "Unsupported protocol version" {
                    *reply = Value::Null;
                }
            }),
        ),
        fault(
            "hangs-on-missing-feature",
            "lifecycle/survives-missing-capability",
            "lifecycle/missing-capability",
            Returns(|reply, _| {
                if reply["error"]["message"] == "Method not found" {
                    *reply = Value::Null;
                }
            }),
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
            "unknown-notification-is-fatal",
            "lifecycle/base-protocol-supported",
            "jsonrpc/unknown-notification-in-call",
            Hears(|heard, _| heard.gives_up = heard.message["method"] == "notifications/com.example/surprise"),
        ),
        fault(
            "modern-initialized",
            "lifecycle/initialized-removed",
            "roots/list-one",
            Sends(|out, _| {
                if out.is_retry() {
                    out.before.push(notification(INITIALIZED));
                }
            }),
        ),
    ]
}
