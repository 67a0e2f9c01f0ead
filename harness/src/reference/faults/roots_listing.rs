//! Faults in the list of roots.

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
            "null-name",
            "roots/name-is-string",
            "roots/list-names",
            Answers(ROOTS, |result, _, _| {
                for root in roots(result) {
                    if root.get("name").is_none() {
                        root["name"] = Value::Null;
                    }
                }
            }),
        ),
        fault(
            "null-root-meta",
            "roots/root-meta-is-object",
            "roots/list-one",
            Answers(ROOTS, |result, _, _| {
                for root in roots(result) {
                    root["_meta"] = Value::Null;
                }
            }),
        ),
        fault(
            "bare-array",
            "roots/result-shape",
            "roots/list-one",
            Answers(ROOTS, |result, _, memory| {
                if !memory.is_modern() {
                    *result = result["roots"].take();
                }
            }),
        ),
        fault(
            "null-uri",
            "roots/result-shape",
            "roots/list-one",
            Answers(ROOTS, |result, _, _| {
                for root in roots(result) {
                    root["uri"] = Value::Null;
                }
            }),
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
        )
        .also_breaks("passes-on-traversal", "roots/guard-path-traversal", "roots/bad-traversal-encoded")
        .also_breaks("passes-on-missing", "roots/check-accessible-first", "roots/bad-missing-directory"),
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
                if memory.notes["first_list"].is_null() {
                    memory.notes["first_list"] = result.clone();
                }
                result.clone_from(&memory.notes["first_list"]);
            }),
        ),
        fault(
            "shared-roots",
            "roots/only-permitted-roots",
            "roots/two-clients",
            Obeys(|command, memory| {
                if command["roots"].is_array() {
                    memory.shared_notes.replace(command["roots"].clone());
                }
            }),
        )
        .and(Answers(ROOTS, |result, _, memory| as_given(result, &memory.shared_notes.borrow())))
        .also_breaks("shares-roots-among-clients", "proxy/keeps-clients-apart", "proxy/two-clients-roots"),
        fault(
            "widened-by-server",
            "roots/only-permitted-roots",
            "roots/server-cannot-widen",
            Answers(ROOTS, |result, params, _| {
                if params["roots"].is_array() {
                    result["roots"] = params["roots"].clone();
                }
            }),
        ),
        fault(
            "truncated-list",
            "roots/list-is-current",
            "roots/list-thousand",
            Answers(ROOTS, |result, _, _| result["roots"] = roots(result).take(100).map(Value::take).collect()),
        ),
    ]
}
