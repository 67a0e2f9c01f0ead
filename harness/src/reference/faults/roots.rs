//! Faults in declaring and serving roots, and in announcing their changes.

use super::prelude::*;

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "undeclared-roots",
            "roots/declare-at-initialize",
            "roots/served-is-declared",
            Sends(|out, _| {
                if out.is("initialize") {
                    declare(out, "roots", None);
                }
            }),
        ),
        fault(
            "retry-undeclared",
            "roots/declare-per-request",
            "roots/declaration-per-request",
            Sends(|out, _| {
                if out.is_retry() {
                    declare(out, "roots", None);
                }
            }),
        ),
        fault(
            "capability-true",
            "roots/capability-shape",
            "roots/list-one",
            Sends(|out, memory| {
                if memory.setup["roots"].is_array() {
                    declare(out, "roots", Some(true.into()));
                }
            }),
        ),
        fault(
            "declares-then-refuses",
            "roots/declared-is-served",
            "roots/list-one",
            Sends(|out, _| {
                if out.answers(ROOTS) {
                    out.fail(-32601);
                }
            }),
        ),
        fault(
            "always-declares",
            "roots/declared-is-served",
            "roots/unsupported",
            Sends(|out, _| {
                if out.is("initialize") {
                    declare(out, "roots", Some(json!({"listChanged": true})));
                }
            }),
        ),
        fault(
            "not-ready",
            "roots/declared-is-served",
            "roots/list-after-handshake",
            Sends(|out, memory| {
                if out.is(CALL) {
                    memory.notes["has_called"] = true.into();
                }
                if out.answers(ROOTS) && memory.notes["has_called"].is_null() {
                    out.fail(-32601);
                }
            }),
        ),
        fault(
            "refuses-params",
            "roots/list-params-optional",
            "roots/list-params",
            Sends(|out, _| {
                if out.answers(ROOTS) && out.cause.get("params").is_some() {
                    out.fail(-32602);
                }
            }),
        ),
        fault(
            "wrong-refusal",
            "roots/unsupported-is-32601",
            "roots/unsupported",
            Sends(|out, _| {
                if out.answers(ROOTS) && out.code() == Some(-32601) {
                    out.fail(-32600);
                }
            }),
        ),
        fault(
            "empty-refusal",
            "roots/unsupported-is-32601",
            "roots/unsupported",
            Sends(|out, _| {
                if out.answers(ROOTS) && out.code() == Some(-32601) {
                    out.succeed(json!({"roots": []}));
                }
            }),
        ),
        fault(
            "wrong-failure-code",
            "roots/internal-failure-is-32603",
            "roots/callback-fails",
            Sends(|out, _| {
                if out.answers(ROOTS) && out.code() == Some(-32603) {
                    out.fail(0);
                }
            }),
        ),
        fault(
            "silent-change",
            "roots/notify-on-change",
            "roots/list-changed",
            Sends(|out, _| {
                if out.is(LIST_CHANGED) {
                    out.withhold();
                }
            }),
        ),
        fault(
            "null-change-params",
            "roots/list-changed-shape",
            "roots/list-changed",
            Sends(|out, _| {
                if out.is(LIST_CHANGED) {
                    out.set(&["params"], Value::Null);
                }
            }),
        ),
        fault(
            "unflagged-change",
            "roots/list-changed-needs-flag",
            "roots/change-unannounced",
            Obeys(|command, _| {
                if command["op"] == "connect" {
                    command["listChanged"] = true.into();
                }
            }),
        )
        .and(Sends(|out, memory| {
            if memory.setup["roots"].is_array() {
                declare(out, "roots", Some(json!({})));
            }
        })),
        fault(
            "modern-change",
            "roots/no-list-changed-modern",
            "roots/change-between-calls",
            Obeys(|command, memory| {
                if command["op"] == "set_roots" && memory.is_modern() {
                    memory.notes["has_changed"] = true.into();
                }
            }),
        )
        .and(Sends(|out, memory| {
            if memory.notes["has_changed"] == true {
                memory.notes["has_changed"] = false.into();
                out.before.push(notification(LIST_CHANGED));
            }
        })),
        fault(
            "wrapped-roots",
            "roots/mrtr-answer-is-bare-result",
            "roots/list-one",
            Answers(ROOTS, |result, _, memory| {
                if memory.is_modern() {
                    *result = json!({"result": result.take()});
                }
            }),
        ),
        fault(
            "always-modern-roots",
            "roots/deprecated",
            CONNECT,
            Sends(|out, memory| {
                if memory.is_modern() {
                    declare(out, "roots", Some(json!({})));
                }
            }),
        ),
    ]
}
