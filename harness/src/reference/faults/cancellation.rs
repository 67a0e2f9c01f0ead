//! Faults in cancellation.

use super::prelude::*;

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "cancels-nothing",
            "cancellation/request-id-present",
            "cancellation/by-notification",
            Sends(|out, _| out.remove(&["params", "requestId"])),
        ),
        fault(
            "cancels-initialize",
            "cancellation/never-initialize",
            "lifecycle/slow-handshake",
            Sends(|out, memory| {
                if out.is("initialize") && memory.is_stdio() {
                    out.after.push(with_params(CANCELLED, json!({"requestId": out.message["id"]})));
                }
            }),
        ),
        fault(
            "cancels-by-string-id",
            "cancellation/names-own-request",
            "cancellation/by-notification",
            Sends(|out, _| {
                if out.is(CANCELLED) {
                    out.set(&["params", "requestId"], out.message["params"]["requestId"].to_string());
                }
            }),
        ),
        // The client ignores `cancel` once a call is over. So the command becomes a change of roots, and the
        // announcement of that change becomes the cancellation.
        fault(
            "cancels-finished",
            "cancellation/only-in-flight",
            "cancellation/after-result",
            Sends(|out, memory| {
                if out.is(CALL) {
                    memory.notes["call_id"] = out.message["id"].clone();
                }
                if out.is(LIST_CHANGED) {
                    out.message = with_params(CANCELLED, json!({"requestId": memory.notes["call_id"]}));
                }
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
            Sends(|out, memory| {
                if out.is(CANCELLED) {
                    memory.notes["cancelled_id"] = out.message["params"]["requestId"].clone();
                }
            }),
        )
        .and(Hears(|heard, memory| {
            if let Some(id) = memory.notes.get("cancelled_id") {
                heard.gives_up = heard.message["id"] == *id;
            }
        })),
        // It makes one call at a time, and only a response lets the next one go.
        fault(
            "waits-for-cancelled-call",
            "cancellation/needs-no-response",
            "cancellation/unanswered",
            Sends(|out, memory| {
                if out.is(CALL) && std::mem::replace(&mut memory.notes["is_busy"], true.into()) == true {
                    out.withhold();
                }
            }),
        )
        .and(Hears(|heard, memory| {
            if heard.message.get("method").is_none() {
                memory.notes["is_busy"] = false.into();
            }
        })),
        fault(
            "late-cancellation-is-fatal",
            "cancellation/survives-races",
            "cancellation/crossing",
            Sends(|out, memory| {
                if out.message.get("result").is_some() {
                    memory.notes["answered_id"] = out.message["id"].clone();
                }
            }),
        )
        .and(Hears(|heard, memory| {
            if let Some(id) = memory.notes.get("answered_id") {
                heard.gives_up = heard.message["method"] == CANCELLED && heard.message["params"]["requestId"] == *id;
            }
        })),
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
            Sends(|out, _| {
                if out.is(CANCELLED) {
                    out.withhold();
                }
            }),
        )
        .also_breaks("loses-cancellation", "proxy/passes-cancellation", "proxy/cancellation"),
        fault(
            "keeps-stream-open",
            "cancellation/http-by-closing-stream",
            "cancellation/by-closing-stream",
            Obeys(|command, _| {
                if command["op"] == "cancel" {
                    command["request"] = Value::Null;
                }
            }),
        ),
    ]
}
