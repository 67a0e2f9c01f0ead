//! Faults of a proxy. The client stands for the proxy and the application behind it together.

use super::prelude::*;
use crate::reference::{edit::Incoming, failure::Failure};

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "hides-client-capabilities",
            "proxy/passes-client-capabilities",
            "proxy/capabilities",
            Sends(|out, _| declare(out, "sampling", None)),
        ),
        fault(
            "hides-server-capabilities",
            "proxy/passes-server-capabilities",
            "proxy/capabilities",
            Hears(|incoming, _| incoming.remove("/result/capabilities/tools", "listChanged")),
        ),
        fault(
            "loses-annotations",
            "proxy/passes-results",
            "proxy/call",
            Hears(|incoming, _| incoming.remove("/result/content/0", "annotations")),
        ),
        fault(
            "loses-error-data",
            "proxy/passes-errors",
            "proxy/error",
            Hears(|incoming, _| incoming.remove("/error", "data")),
        ),
        fault(
            "answers-forms-itself",
            "proxy/passes-server-requests",
            "proxy/elicitation",
            Answers(ELICITATION, |result, _, _| result["content"] = json!({"colour": "red"})),
        ),
        fault(
            "loses-progress-token",
            "proxy/asks-for-progress",
            "proxy/progress",
            Sends(|out, _| out.remove(&["params", "_meta", "progressToken"])),
        ),
        fault(
            "loses-progress",
            "proxy/passes-progress",
            "proxy/progress",
            Hears(|incoming, _| lose(incoming, "notifications/progress")),
        ),
        fault(
            "loses-logs",
            "proxy/passes-logs",
            "proxy/logs",
            Hears(|incoming, _| lose(incoming, "notifications/message")),
        ),
        fault(
            "loses-list-changes",
            "proxy/passes-list-changes",
            "proxy/list-changes",
            Hears(|incoming, _| lose(incoming, "notifications/tools/list_changed")),
        ),
        fault(
            "loses-meta",
            "proxy/passes-meta",
            "proxy/meta",
            Hears(|incoming, _| incoming.remove("/result/_meta", "com.example/trace")),
        ),
        fault(
            "refuses-large-calls",
            "proxy/passes-large-messages",
            "proxy/large-messages",
            Sends(|out, _| {
                if out.message.to_string().len() > 100_000 {
                    out.withhold();
                }
            }),
        ),
        fault("keeps-server", "proxy/passes-client-end", "proxy/client-leaves", Closes(Vec::clear)),
        fault(
            "hides-server-end",
            "proxy/passes-server-end",
            "proxy/server-leaves",
            Returns(|reply, _| {
                if reply["error"]["message"] == Failure::lost().message {
                    *reply = Value::Null;
                }
            }),
        ),
        fault(
            "tells-server-end-as-success",
            "proxy/passes-server-end",
            "proxy/server-leaves",
            Returns(|reply, _| {
                if reply["error"]["message"] == Failure::lost().message {
                    *reply =
                        json!({"id": reply["id"], "ok": {"content": [{"type": "text", "text": "Connection closed"}]}});
                }
            }),
        ),
        fault(
            "routes-to-first-server",
            "proxy/keeps-servers-apart",
            "proxy/servers-share-a-tool",
            Obeys(|command, memory| {
                let mut first = memory.shared_notes.borrow_mut();
                if command["op"] == "connect" && first.is_null() {
                    *first = command["server"].clone();
                } else if command["op"] == "connect" {
                    command["server"] = first.clone();
                }
            }),
        ),
        fault(
            "joins-names-with-underscore",
            "proxy/offers-every-tool",
            "proxy/server-names-collide",
            Returns(|reply, memory| {
                let Some(Value::Array(tools)) = reply.pointer_mut("/ok/tools") else { return };
                let server = memory.setup["serverName"].as_str().unwrap_or_default();
                let mut taken = memory.shared_notes.borrow_mut();
                tools.retain(|tool| {
                    let joined = format!("{server}_{}", tool["name"].as_str().unwrap_or_default());
                    std::mem::replace(&mut taken[joined], true.into()).is_null()
                });
            }),
        ),
        fault(
            "fails-with-any-server",
            "proxy/lost-server-spares-others",
            "proxy/server-dies",
            Returns(|reply, memory| {
                let mut first_error = memory.shared_notes.borrow_mut();
                if first_error.is_null() {
                    *first_error = reply["error"].clone();
                } else if reply["ok"].get("tools").is_some() {
                    *reply = json!({"id": reply["id"], "error": *first_error});
                }
            }),
        ),
        fault(
            "passes-token-through",
            "proxy/token-not-passed-through",
            "proxy/client-token",
            Requests(|request, memory| {
                if let Some(token) = memory.setup["incomingHeaders"]["authorization"].as_str() {
                    request.set("authorization", token);
                }
            }),
        ),
    ]
}

fn lose(incoming: &mut Incoming, method: &str) {
    if incoming.message["method"] == method {
        incoming.ignore();
    }
}
