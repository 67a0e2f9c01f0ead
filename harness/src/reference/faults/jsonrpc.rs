//! Faults in envelopes, ids and batches.

use super::prelude::*;

const REFUSAL: &str = "roots/unsupported";

fn text(out: &Outgoing) -> String {
    out.message.to_string()
}

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "latin-1",
            "jsonrpc/utf8",
            CONNECT,
            Sends(|out, memory| {
                if out.is(CALL) && memory.setup["revision"] != "2024-11-05" {
                    out.bytes = Some([&b"{\"note\":\"caf\xe9\","[..], &text(out).as_bytes()[1..]].concat());
                }
            }),
        ),
        fault(
            "empty-batch",
            "jsonrpc/no-empty-batch",
            "jsonrpc/batch-of-notifications",
            Hears(|heard, _| {
                if heard.message[0].is_object() && heard.message[0].get("id").is_none() {
                    heard.reaction = Some(json!([]));
                }
            }),
        ),
        fault(
            "batches",
            "jsonrpc/no-batches",
            CONNECT,
            Sends(|out, _| {
                if out.is(INITIALIZED) {
                    out.message = json!([out.message.take()]);
                }
            }),
        ),
        fault(
            "duplicate-key",
            "jsonrpc/no-duplicate-keys",
            CONNECT,
            Sends(|out, _| {
                if out.is(CALL) {
                    out.bytes = Some(text(out).replacen('{', r#"{"jsonrpc":"2.0","#, 1).into());
                }
            }),
        ),
        fault(
            "modern-response",
            "jsonrpc/no-responses-modern",
            CONNECT,
            Sends(|out, memory| {
                if out.is(CALL) && memory.is_modern() {
                    out.before.push(json!({"jsonrpc": "2.0", "id": 1, "result": {}}));
                }
            }),
        ),
        fault(
            "no-jsonrpc-member",
            "jsonrpc/valid-envelope",
            "roots/list-one",
            Sends(|out, _| {
                if out.answers(ROOTS) {
                    out.remove(&["jsonrpc"]);
                }
            }),
        ),
        fault(
            "numeric-method",
            "jsonrpc/method-is-string",
            CONNECT,
            Sends(|out, _| {
                if out.is(CALL) {
                    out.before.push(json!({"jsonrpc": "2.0", "method": 7}));
                }
            }),
        ),
        fault(
            "notification-with-id",
            "jsonrpc/notification-has-no-id",
            CONNECT,
            Sends(|out, _| {
                if out.is(INITIALIZED) {
                    out.set(&["id"], Value::Null);
                }
            }),
        ),
        fault(
            "null-id",
            "jsonrpc/request-id-not-null",
            CONNECT,
            Sends(|out, _| {
                if out.is(CALL) {
                    out.set(&["id"], Value::Null);
                }
            }),
        ),
        fault(
            "fractional-id",
            "jsonrpc/request-id-type",
            CONNECT,
            Sends(|out, _| {
                if out.is(CALL) {
                    out.set(&["id"], 1.5);
                }
            }),
        ),
        fault(
            "null-params",
            "jsonrpc/params-is-object",
            CONNECT,
            Sends(|out, _| {
                if out.is(INITIALIZED) {
                    out.set(&["params"], Value::Null);
                }
            }),
        ),
        fault(
            "null-error",
            "jsonrpc/result-xor-error",
            "roots/list-one",
            Sends(|out, _| {
                if out.answers(ROOTS) && out.code().is_none() {
                    out.set(&["error"], Value::Null);
                }
            }),
        ),
        fault(
            "null-result",
            "jsonrpc/result-is-object",
            "ping/answered",
            Answers("ping", |result, _, _| *result = Value::Null),
        ),
        fault(
            "error-without-message",
            "jsonrpc/error-has-code-and-message",
            REFUSAL,
            Sends(|out, _| out.remove(&["error", "message"])),
        ),
        fault(
            "string-error-code",
            "jsonrpc/error-code-is-integer",
            REFUSAL,
            Sends(|out, _| {
                if let Some(code) = out.code() {
                    out.set(&["error", "code"], code.to_string());
                }
            }),
        ),
        fault(
            "array-arguments",
            "jsonrpc/matches-method-type",
            CONNECT,
            Sends(|out, _| {
                if out.is(CALL) {
                    out.set(&["params", "arguments"], json!([1, 2]));
                }
            }),
        ),
        fault(
            "needs-result-type",
            "jsonrpc/absent-result-type-is-complete",
            "jsonrpc/result-type-absent",
            Hears(|heard, memory| {
                heard.gives_up = memory.setup["auto"] == true
                    && heard.message["result"]["content"].is_array()
                    && heard.message["result"]["resultType"].is_null()
            }),
        ),
        fault(
            "ignores-result-type",
            "jsonrpc/unknown-result-type-is-invalid",
            "jsonrpc/result-type-unknown",
            Hears(|heard, _| {
                if heard.message["result"]["content"].is_array() {
                    heard.message["result"]["resultType"] = "complete".into();
                }
            }),
        ),
        fault(
            "reuses-ids",
            "jsonrpc/request-id-unique-in-session",
            CONNECT,
            Sends(|out, _| {
                if out.is_request() {
                    out.set(&["id"], 1);
                }
            }),
        ),
        fault(
            "same-id-at-once",
            "jsonrpc/request-id-unique-in-flight",
            "progress/tokens",
            Sends(|out, memory| {
                if out.is(CALL) && !out.is_retry() && memory.is_modern() {
                    out.set(&["id"], "call");
                }
            }),
        ),
        fault(
            "never-answers",
            "jsonrpc/answers-every-request",
            "roots/list-one",
            Hears(|heard, _| {
                if heard.message["method"] == ROOTS {
                    heard.ignore();
                }
            }),
        ),
        fault(
            "drops-falsy-ids",
            "jsonrpc/answers-every-request",
            "roots/id-numbers",
            Hears(|heard, _| {
                if heard.message["id"] == 0 || heard.message["id"] == "" {
                    heard.ignore();
                }
            }),
        ),
        fault(
            "request-as-response",
            "jsonrpc/answers-every-request",
            "roots/id-collision",
            Sends(|out, memory| {
                if out.is(CALL) {
                    memory.notes["call_id"] = out.message["id"].clone();
                }
            }),
        )
        .and(Hears(|heard, memory| {
            if heard.message["id"] == memory.notes["call_id"]
                && let Some(members) = heard.message.as_object_mut()
            {
                members.remove("method");
            }
        })),
        fault(
            "deadlock",
            "jsonrpc/answers-every-request",
            "roots/list-one",
            Sends(|out, memory| {
                if out.is(CALL) {
                    memory.notes["is_calling"] = true.into();
                }
            }),
        )
        .and(Hears(|heard, memory| {
            if heard.message.get("method").is_none() {
                memory.notes["is_calling"] = false.into();
            } else if memory.notes["is_calling"] == true {
                heard.ignore();
            }
        })),
        fault(
            "answers-twice",
            "jsonrpc/answers-every-request",
            "roots/id-strings",
            Sends(|out, _| {
                if out.answers(ROOTS) {
                    out.after.push(out.message.clone());
                }
            }),
        ),
        fault(
            "error-without-id",
            "jsonrpc/error-always-has-id",
            REFUSAL,
            Sends(|out, _| {
                if out.code().is_some() {
                    out.set(&["id"], Value::Null);
                }
            }),
        ),
        fault(
            "stringifies-ids",
            "jsonrpc/response-echoes-id",
            "roots/id-numbers",
            Sends(|out, _| {
                if out.answers(ROOTS) && out.message["id"].is_number() {
                    out.set(&["id"], out.message["id"].to_string());
                }
            }),
        ),
        fault(
            "renumbers-responses",
            "jsonrpc/response-echoes-id",
            "roots/list-one",
            Sends(|out, _| {
                if out.answers(ROOTS) {
                    out.set(&["id"], 999_999);
                }
            }),
        ),
        fault(
            "unsolicited-response",
            "jsonrpc/no-unsolicited-response",
            "roots/list-one",
            Sends(|out, _| {
                if out.is(INITIALIZED) {
                    out.after.push(json!({"jsonrpc": "2.0", "id": "stray", "result": {}}));
                }
            }),
        ),
        fault(
            "refuses-notifications",
            "jsonrpc/no-reply-to-notification",
            "roots/unknown-notification",
            Hears(|heard, _| {
                let refusal =
                    json!({"jsonrpc": "2.0", "id": null, "error": {"code": -32601, "message": "Method not found"}});
                if heard.message["method"] == "notifications/roots/unknown" {
                    heard.reaction = Some(refusal);
                }
            }),
        ),
        fault(
            "unknown-is-invalid",
            "jsonrpc/unknown-method-is-32601",
            "roots/unknown-method",
            Sends(|out, _| {
                if out.code() == Some(-32601) && !out.answers(ROOTS) {
                    out.fail(-32602);
                }
            }),
        ),
        fault(
            "trusts-own-stream",
            "jsonrpc/matches-responses-by-id",
            "jsonrpc/other-id-on-stream",
            Requests(|request, memory| {
                if is_call(request) {
                    memory.notes["id_of_stream"] = request.message["id"].clone();
                }
            }),
        )
        .and(Hears(|heard, memory| {
            if heard.message["result"].get("content").is_some() && !memory.notes["id_of_stream"].is_null() {
                heard.message["id"] = memory.notes["id_of_stream"].clone();
            }
        })),
        fault(
            "pairs-by-order",
            "jsonrpc/matches-responses-by-id",
            "roots/id-per-call",
            Sends(|out, memory| {
                if out.is(CALL) {
                    let mut open = memory.notes["open_ids"].as_array().cloned().unwrap_or_default();
                    open.push(out.message["id"].clone());
                    memory.notes["open_ids"] = open.into();
                }
            }),
        )
        .and(Hears(|heard, memory| {
            let Some(open) = memory.notes["open_ids"].as_array_mut() else { return };
            if heard.message.get("method").is_none() && !open.is_empty() {
                heard.message["id"] = open.remove(0);
            }
        })),
        fault(
            "ignores-batches",
            "jsonrpc/receives-batches",
            "jsonrpc/batch",
            Hears(|heard, _| {
                if heard.message.is_array() {
                    heard.ignore();
                }
            }),
        ),
        fault(
            "splits-batch-reply",
            "jsonrpc/batch-reply-is-array",
            "jsonrpc/batch",
            Sends(|out, _| {
                if let Some(responses) = out.message.as_array() {
                    out.after = responses.clone();
                    out.withhold();
                }
            }),
        ),
        fault(
            "unknown-member-is-fatal",
            "jsonrpc/ignores-unknown-members",
            "jsonrpc/unknown-members",
            Hears(|heard, _| heard.gives_up = heard.message["result"].get("surprise").is_some()),
        ),
    ]
}
