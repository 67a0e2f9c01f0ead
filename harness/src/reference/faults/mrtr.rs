//! Faults in multi round-trip requests.

use super::prelude::*;

const STATE: [&str; 2] = ["params", "requestState"];
const INPUTS: [&str; 2] = ["params", "inputResponses"];

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "leaks-state",
            "mrtr/no-leak-to-other-requests",
            "roots/round-trip-parallel",
            Sends(|out, memory| {
                if out.cause["requestState"].is_string() {
                    memory.notes["state"] = out.cause["requestState"].clone();
                }
                if out.is(CALL) && !out.is_retry() && memory.notes["state"].is_string() {
                    out.set(&STATE, memory.notes["state"].clone());
                }
            }),
        ),
        fault(
            "state-in-meta",
            "mrtr/fields-in-params",
            "roots/round-trip-state",
            Sends(|out, _| {
                if let Some(state) = out.take(&STATE) {
                    put_meta(out, "requestState", state);
                }
            }),
        ),
        fault(
            "retry-same-id",
            "mrtr/retry-has-new-id",
            "roots/list-one",
            Sends(|out, memory| {
                if out.is_retry() {
                    out.set(&["id"], memory.notes["last_id"].clone());
                }
                memory.notes["last_id"] = out.message["id"].clone();
            }),
        ),
        fault(
            "retry-drops-falsy",
            "mrtr/retry-repeats-request",
            "roots/round-trip-arguments",
            Sends(|out, _| {
                if out.is_retry() {
                    out.remove(&["params", "arguments", "off"]);
                }
            }),
        ),
        fault(
            "drops-empty-state",
            "mrtr/echo-request-state",
            "roots/round-trip-state",
            Sends(|out, _| {
                if out.cause["requestState"] == "" {
                    out.remove(&STATE);
                }
            }),
        ),
        fault(
            "stale-state",
            "mrtr/no-state-unless-given",
            "roots/round-trip-rounds",
            Sends(|out, memory| {
                if out.cause["requestState"].is_string() {
                    memory.notes["state"] = out.cause["requestState"].clone();
                }
                if out.is_retry() && memory.notes["state"].is_string() {
                    out.set(&STATE, memory.notes["state"].clone());
                }
            }),
        ),
        fault(
            "trims-keys",
            "mrtr/response-keys-match",
            "roots/round-trip-keys",
            Sends(|out, _| {
                if let Some(Value::Object(inputs)) = out.take(&INPUTS) {
                    let trimmed = inputs.into_iter().map(|(key, answer)| (key.trim().to_owned(), answer));
                    out.set(&INPUTS, Value::from_iter(trimmed));
                }
            }),
        ),
        fault(
            "retries-empty-handed",
            "mrtr/inputs-before-retry",
            "roots/list-one",
            Sends(|out, _| out.remove(&INPUTS)),
        ),
        fault(
            "declines-roots",
            "mrtr/response-type-matches",
            "roots/list-one",
            Answers(ROOTS, |result, _, memory| {
                if memory.is_modern() {
                    *result = json!({"action": "decline"});
                }
            }),
        ),
        fault(
            "interim-as-final",
            "mrtr/interim-is-not-final",
            "roots/list-one",
            Hears(|heard, _| {
                if heard.message["result"]["resultType"] == "input_required" {
                    heard.message["result"] = json!({"content": []});
                }
            }),
        ),
        fault(
            "result-meta-is-fatal",
            "mrtr/accepts-result-meta",
            "mrtr/result-meta",
            Hears(|heard, _| {
                let result = &heard.message["result"];
                heard.gives_up = result["resultType"] == "input_required" && result.get("_meta").is_some();
            }),
        ),
        fault(
            "needs-input-params",
            "roots/list-params-optional",
            "roots/round-trip-no-params",
            Hears(|heard, _| {
                heard.gives_up = input_requests(&heard.message).any(|request| request.get("params").is_none())
            }),
        ),
        fault(
            "input-meta-is-fatal",
            "roots/list-params-optional",
            "roots/round-trip-request-meta",
            Hears(|heard, _| {
                heard.gives_up = input_requests(&heard.message).any(|request| request["params"]["_meta"].is_object())
            }),
        ),
    ]
}
