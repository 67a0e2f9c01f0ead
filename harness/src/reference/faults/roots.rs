//! Faults in roots and in round trips.

use super::prelude::*;

fn decoded(uri: &str) -> String {
    percent_encoding::percent_decode_str(uri).decode_utf8_lossy().into_owned()
}

/// Lists what the application gave, unchecked.
fn as_given(result: &mut Value, given: &Value) {
    result["roots"] = given.as_array().into_iter().flatten().map(|root| json!({"uri": root["uri"]})).collect();
}

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "undeclared-roots",
            "roots/declare-at-initialize",
            "roots/served-is-declared",
            Sends(|out, _| when!(out.is("initialize"), declare(out, "roots", None))),
        ),
        fault(
            "retry-undeclared",
            "roots/declare-per-request",
            "roots/declaration-per-request",
            Sends(|out, _| when!(out.is_retry(), declare(out, "roots", None))),
        ),
        fault(
            "capability-true",
            "roots/capability-shape",
            "roots/list-one",
            Sends(|out, memory| when!(memory.setup["roots"].is_array(), declare(out, "roots", Some(true.into())))),
        ),
        fault(
            "declares-then-refuses",
            "roots/declared-is-served",
            "roots/list-one",
            Sends(|out, _| when!(out.answers(ROOTS), out.fail(-32601))),
        ),
        fault(
            "always-declares",
            "roots/declared-is-served",
            "roots/unsupported",
            Sends(|out, _| when!(out.is("initialize"), declare(out, "roots", Some(json!({"listChanged": true}))))),
        ),
        fault(
            "not-ready",
            "roots/declared-is-served",
            "roots/list-after-handshake",
            Sends(|out, memory| {
                when!(out.is(CALL), memory.notes = true.into());
                when!(out.answers(ROOTS) && memory.notes.is_null(), out.fail(-32601));
            }),
        ),
        fault(
            "refuses-params",
            "roots/list-params-optional",
            "roots/list-params",
            Sends(|out, _| when!(out.answers(ROOTS) && out.cause.get("params").is_some(), out.fail(-32602))),
        ),
        fault(
            "wrong-refusal",
            "roots/unsupported-is-32601",
            "roots/unsupported",
            Sends(|out, _| when!(out.answers(ROOTS) && out.code() == Some(-32601), out.fail(-32600))),
        ),
        fault(
            "empty-refusal",
            "roots/unsupported-is-32601",
            "roots/unsupported",
            Sends(|out, _| when!(out.answers(ROOTS) && out.code() == Some(-32601), out.succeed(json!({"roots": []})))),
        ),
        fault(
            "wrong-failure-code",
            "roots/internal-failure-is-32603",
            "roots/callback-fails",
            Sends(|out, _| when!(out.answers(ROOTS) && out.code() == Some(-32603), out.fail(0))),
        ),
        fault(
            "silent-change",
            "roots/notify-on-change",
            "roots/list-changed",
            Sends(|out, _| when!(out.is(LIST_CHANGED), out.message.take())),
        ),
        fault(
            "null-change-params",
            "roots/list-changed-shape",
            "roots/list-changed",
            Sends(|out, _| when!(out.is(LIST_CHANGED), out.set(&["params"], Value::Null))),
        ),
        fault(
            "unflagged-change",
            "roots/list-changed-needs-flag",
            "roots/change-unannounced",
            Obeys(|command, _| when!(command["op"] == "connect", command["listChanged"] = true.into())),
        )
        .and(Sends(|out, memory| when!(memory.setup["roots"].is_array(), declare(out, "roots", Some(json!({})))))),
        fault(
            "modern-change",
            "roots/no-list-changed-modern",
            "roots/change-between-calls",
            Obeys(|command, memory| {
                when!(command["op"] == "set_roots" && memory.is_modern(), memory.notes = true.into())
            }),
        )
        .and(Sends(|out, memory| when!(memory.notes.take() == true, out.before.push(notification(LIST_CHANGED))))),
        fault(
            "wrapped-roots",
            "roots/mrtr-answer-is-bare-result",
            "roots/list-one",
            Answers(ROOTS, |result, _, memory| when!(memory.is_modern(), *result = json!({"result": result.take()}))),
        ),
        fault(
            "always-modern-roots",
            "roots/deprecated",
            "lifecycle/connect",
            Sends(|out, memory| when!(memory.is_modern(), declare(out, "roots", Some(json!({}))))),
        ),
        fault(
            "null-name",
            "roots/name-is-string",
            "roots/list-names",
            Answers(ROOTS, |result, _, _| roots(result).for_each(|root| root["name"] = root["name"].clone())),
        ),
        fault(
            "null-root-meta",
            "roots/root-meta-is-object",
            "roots/list-one",
            Answers(ROOTS, |result, _, _| roots(result).for_each(|root| root["_meta"] = Value::Null)),
        ),
        fault(
            "bare-array",
            "roots/result-shape",
            "roots/list-one",
            Answers(ROOTS, |result, _, memory| when!(!memory.is_modern(), *result = result["roots"].take())),
        ),
        fault(
            "null-uri",
            "roots/result-shape",
            "roots/list-one",
            Answers(ROOTS, |result, _, _| roots(result).for_each(|root| root["uri"] = Value::Null)),
        ),
        fault(
            "bare-path",
            "roots/uri-is-file",
            "roots/list-one",
            Answers(ROOTS, |result, _, _| respell(result, |uri| decoded(&uri["file://".len()..]))),
        ),
        fault(
            "remote-scheme",
            "roots/uri-is-file",
            "roots/list-one",
            Answers(ROOTS, |result, _, _| respell(result, |uri| uri.replacen("file://", "vscode-remote://host", 1))),
        ),
        fault(
            "passes-on-scheme",
            "roots/uri-is-file",
            "roots/bad-scheme",
            Answers(ROOTS, |result, _, memory| as_given(result, &memory.setup["roots"])),
        ),
        fault(
            "unencoded-uri",
            "roots/uri-is-well-formed",
            "roots/uri-space",
            Answers(ROOTS, |result, _, _| respell(result, decoded)),
        ),
        fault(
            "backslashes",
            "roots/uri-is-well-formed",
            "roots/list-one",
            Answers(ROOTS, |result, _, _| {
                respell(result, |uri| format!("file://d:{}", uri["file://".len()..].replace('/', "\\")))
            }),
        ),
        fault(
            "duplicate-root",
            "roots/uri-is-unique",
            "roots/list-one",
            Answers(ROOTS, |result, _, _| {
                result["roots"] = roots(result).flat_map(|root| [root.clone(), root.clone()]).collect()
            }),
        ),
        fault(
            "unencoded-hash",
            "roots/only-permitted-roots",
            "roots/uri-hash",
            Answers(ROOTS, |result, _, _| respell(result, |uri| uri.replacen("%23", "#", 1))),
        ),
        fault(
            "double-encoding",
            "roots/only-permitted-roots",
            "roots/uri-percent",
            Answers(ROOTS, |result, _, _| respell(result, |uri| uri.replace('%', "%25"))),
        ),
        fault(
            "stale-list",
            "roots/only-permitted-roots",
            "roots/change-remove",
            Answers(ROOTS, |result, _, memory| {
                when!(memory.notes.is_null(), memory.notes = result.clone());
                result.clone_from(&memory.notes);
            }),
        ),
        fault(
            "shared-roots",
            "roots/only-permitted-roots",
            "roots/two-clients",
            Obeys(|command, memory| {
                when!(command["roots"].is_array(), memory.shared_notes.replace(command["roots"].clone()))
            }),
        )
        .and(Answers(ROOTS, |result, _, memory| as_given(result, &memory.shared_notes.borrow()))),
        fault(
            "widened-by-server",
            "roots/only-permitted-roots",
            "roots/server-cannot-widen",
            Answers(ROOTS, |result, params, _| {
                when!(params["roots"].is_array(), result["roots"] = params["roots"].clone())
            }),
        ),
        fault(
            "passes-on-traversal",
            "roots/guard-path-traversal",
            "roots/bad-traversal-encoded",
            Answers(ROOTS, |result, _, memory| as_given(result, &memory.setup["roots"])),
        ),
        fault(
            "passes-on-missing",
            "roots/check-accessible-first",
            "roots/bad-missing-directory",
            Answers(ROOTS, |result, _, memory| as_given(result, &memory.setup["roots"])),
        ),
        fault(
            "truncated-list",
            "roots/list-is-current",
            "roots/list-thousand",
            Answers(ROOTS, |result, _, _| result["roots"] = roots(result).take(100).map(Value::take).collect()),
        ),
    ]
}

const STATE: [&str; 2] = ["params", "requestState"];
const INPUTS: [&str; 2] = ["params", "inputResponses"];

pub fn round_trip_faults() -> Vec<Fault> {
    vec![
        fault(
            "leaks-state",
            "mrtr/no-leak-to-other-requests",
            "roots/round-trip-parallel",
            Sends(|out, memory| {
                when!(out.cause["requestState"].is_string(), memory.notes = out.cause["requestState"].clone());
                when!(
                    out.is(CALL) && !out.is_retry() && memory.notes.is_string(),
                    out.set(&STATE, memory.notes.clone())
                );
            }),
        ),
        fault(
            "state-in-meta",
            "mrtr/fields-in-params",
            "roots/round-trip-state",
            Sends(|out, _| out.remove(&STATE).into_iter().for_each(|state| put_meta(out, "requestState", state))),
        ),
        fault(
            "retry-same-id",
            "mrtr/retry-has-new-id",
            "roots/list-one",
            Sends(|out, memory| {
                when!(out.is_retry(), out.set(&["id"], memory.notes.clone()));
                memory.notes = out.message["id"].clone();
            }),
        ),
        fault(
            "retry-drops-falsy",
            "mrtr/retry-repeats-request",
            "roots/round-trip-arguments",
            Sends(|out, _| when!(out.is_retry(), out.remove(&["params", "arguments", "off"]))),
        ),
        fault(
            "drops-empty-state",
            "mrtr/echo-request-state",
            "roots/round-trip-state",
            Sends(|out, _| when!(out.cause["requestState"] == "", out.remove(&STATE))),
        ),
        fault(
            "stale-state",
            "mrtr/no-state-unless-given",
            "roots/round-trip-rounds",
            Sends(|out, memory| {
                when!(out.cause["requestState"].is_string(), memory.notes = out.cause["requestState"].clone());
                when!(out.is_retry() && memory.notes.is_string(), out.set(&STATE, memory.notes.clone()));
            }),
        ),
        fault(
            "trims-keys",
            "mrtr/response-keys-match",
            "roots/round-trip-keys",
            Sends(|out, _| {
                if let Some(Value::Object(inputs)) = out.remove(&INPUTS) {
                    out.set(
                        &INPUTS,
                        Value::from_iter(inputs.into_iter().map(|(key, answer)| (key.trim().to_owned(), answer))),
                    );
                }
            }),
        ),
        fault(
            "retries-empty-handed",
            "mrtr/inputs-before-retry",
            "roots/list-one",
            Sends(|out, _| drop(out.remove(&INPUTS))),
        ),
        fault(
            "declines-roots",
            "mrtr/response-type-matches",
            "roots/list-one",
            Answers(ROOTS, |result, _, memory| when!(memory.is_modern(), *result = json!({"action": "decline"}))),
        ),
        fault(
            "interim-as-final",
            "mrtr/interim-is-not-final",
            "roots/list-one",
            Hears(|heard, _| {
                when!(
                    heard.message["result"]["resultType"] == "input_required",
                    heard.message["result"] = json!({"content": []})
                );
            }),
        ),
    ]
}
