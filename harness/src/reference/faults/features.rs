//! Faults in sampling and elicitation.

use super::prelude::*;

fn tool_use() -> Value {
    json!([{"type": "tool_use", "id": "own", "name": "weather", "input": {}}])
}

/// Serves a sampling request that it should have refused with this message.
fn serves_despite(out: &mut Outgoing, refusal: &str) {
    let result = json!({"role": "assistant", "model": "test-model", "content": {"type": "text", "text": ""}});
    when!(out.message["error"]["message"] == refusal, out.succeed(result));
}

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "undeclared-sampling",
            "sampling/declare-at-initialize",
            "sampling/served-is-declared",
            Sends(|out, _| when!(out.is("initialize"), declare(out, "sampling", None))),
        ),
        fault(
            "retry-without-sampling",
            "sampling/declare-per-request",
            "sampling/basic",
            Sends(|out, _| when!(out.is_retry(), declare(out, "sampling", None))),
        ),
        fault(
            "refuses-sampling",
            "sampling/declared-is-served",
            "sampling/basic",
            Sends(|out, _| when!(out.answers(SAMPLING), out.fail(-32601))),
        ),
        fault(
            "undeclared-tool-use",
            "sampling/declare-tools",
            "sampling/basic",
            Answers(SAMPLING, |result, _, memory| {
                when!(memory.setup["revision"].as_str() >= Some("2025-11-25"), result["content"] = tool_use());
            }),
        ),
        fault(
            "ignores-tools",
            "sampling/undeclared-tools-is-error",
            "sampling/tools-undeclared",
            Reads(|chunk, _| chunk.replace(r#""tools":[{"name":"weather""#, r#""ignored":[{"name":"weather""#)),
        ),
        fault(
            "no-model",
            "sampling/result-shape",
            "sampling/basic",
            Answers(SAMPLING, |result, _, _| result["model"] = Value::Null),
        ),
        fault(
            "always-uses-tools",
            "sampling/tool-choice-none",
            "sampling/tool-choice-none",
            Answers(SAMPLING, |result, params, _| when!(params["tools"].is_array(), result["content"] = tool_use())),
        ),
        fault(
            "drops-tool-use",
            "sampling/tool-choice-required",
            "sampling/tools",
            Answers(SAMPLING, |result, _, _| {
                when!(result["content"].is_array(), result["content"] = json!({"type": "text", "text": ""}))
            }),
        ),
        fault(
            "failure-as-result",
            "sampling/failure-is-error",
            "sampling/callback-fails",
            Sends(|out, _| serves_despite(out, "the sampling callback failed")),
        ),
        fault(
            "rejection-as-internal",
            "sampling/rejection-is-minus-one",
            "sampling/user-rejects",
            Sends(|out, _| when!(out.code() == Some(-1), out.fail(-32603))),
        ),
        fault(
            "accepts-missing-result",
            "sampling/missing-tool-result-is-32602",
            "sampling/tool-result-missing",
            Sends(|out, _| serves_despite(out, "a tool result is missing")),
        ),
        fault(
            "accepts-mixed-result",
            "sampling/mixed-tool-result-is-32602",
            "sampling/tool-result-mixed",
            Sends(|out, _| serves_despite(out, "tool results are mixed with other content")),
        ),
        fault(
            "accepts-any-content",
            "sampling/validates-content",
            "sampling/invalid-content",
            Reads(|chunk, _| chunk.replace(r#"{"type":"text"}"#, r#"{"type":"text","text":""}"#)),
        ),
        fault(
            "undeclared-elicitation",
            "elicitation/declare-at-initialize",
            "elicitation/served-is-declared",
            Sends(|out, _| when!(out.is("initialize"), declare(out, "elicitation", None))),
        ),
        fault(
            "retry-without-elicitation",
            "elicitation/declare-per-request",
            "elicitation/form",
            Sends(|out, _| when!(out.is_retry(), declare(out, "elicitation", None))),
        ),
        fault(
            "refuses-elicitation",
            "elicitation/at-least-one-mode",
            "elicitation/form",
            Sends(|out, _| when!(out.answers(ELICITATION), out.fail(-32601))),
        ),
        fault(
            "needs-mode",
            "elicitation/missing-mode-is-form",
            "elicitation/mode-omitted",
            Sends(|out, _| {
                when!(out.answers(ELICITATION) && out.cause["params"].get("mode").is_none(), out.fail(-32602))
            }),
        ),
        fault(
            "declines-unknown-mode",
            "elicitation/undeclared-mode-is-32602",
            "elicitation/url-undeclared",
            Sends(|out, _| {
                when!(out.answers(ELICITATION) && out.code() == Some(-32602), out.succeed(json!({"action": "decline"})))
            }),
        ),
        fault(
            "says-reject",
            "elicitation/result-shape",
            "elicitation/user-declines",
            Answers(ELICITATION, |result, _, _| {
                when!(result["action"] == "decline", result["action"] = "reject".into())
            }),
        ),
        fault(
            "content-on-decline",
            "elicitation/content-only-on-accept",
            "elicitation/user-declines",
            Answers(ELICITATION, |result, _, memory| {
                result["content"] = memory.setup["elicitation"]["content"].clone()
            }),
        ),
        fault(
            "stringifies-fields",
            "elicitation/validates-content",
            "elicitation/field-types",
            Answers(ELICITATION, |result, _, _| {
                let fields = result
                    .get_mut("content")
                    .and_then(Value::as_object_mut)
                    .into_iter()
                    .flat_map(|content| content.values_mut());
                fields.filter(|value| !value.is_string()).for_each(|value| *value = value.to_string().into());
            }),
        ),
        fault(
            "skips-falsy-defaults",
            "elicitation/prefills-defaults",
            "elicitation/defaults",
            Reads(|chunk, _| chunk.replace(r#","default":false"#, "")),
        ),
        fault(
            "unknown-completion-is-fatal",
            "elicitation/ignores-unknown-completion",
            "elicitation/unknown-completion",
            Hears(|heard, _| heard.gives_up = heard.message["method"] == "notifications/elicitation/complete"),
        ),
        fault(
            "prefetches-url",
            "elicitation/no-url-prefetch",
            "elicitation/url-declined",
            Hears(|heard, _| heard.fetches = heard.message["params"]["url"].as_str().map(String::from)),
        ),
    ]
}
