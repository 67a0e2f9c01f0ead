//! Faults in sampling.

use super::prelude::*;

fn tool_use() -> Value {
    json!([{"type": "tool_use", "id": "own", "name": "weather", "input": {}}])
}

/// Serves a sampling request that it should have refused with this message.
fn serves_despite(out: &mut Outgoing, refusal: &str) {
    let result = json!({"role": "assistant", "model": "test-model", "content": {"type": "text", "text": ""}});
    if out.message["error"]["message"] == refusal {
        out.succeed(result);
    }
}

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "undeclared-sampling",
            "sampling/declare-at-initialize",
            "sampling/served-is-declared",
            Sends(|out, _| {
                if out.is("initialize") {
                    declare(out, "sampling", None);
                }
            }),
        ),
        fault(
            "retry-without-sampling",
            "sampling/declare-per-request",
            "sampling/basic",
            Sends(|out, _| {
                if out.is_retry() {
                    declare(out, "sampling", None);
                }
            }),
        ),
        fault(
            "refuses-sampling",
            "sampling/declared-is-served",
            "sampling/basic",
            Sends(|out, _| {
                if out.answers(SAMPLING) {
                    out.fail(-32601);
                }
            }),
        ),
        fault(
            "undeclared-tool-use",
            "sampling/declare-tools",
            "sampling/basic",
            Answers(SAMPLING, |result, _, memory| {
                if memory.setup["revision"].as_str() >= Some("2025-11-25") {
                    result["content"] = tool_use();
                }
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
            Answers(SAMPLING, |result, params, _| {
                if params["tools"].is_array() {
                    result["content"] = tool_use();
                }
            }),
        ),
        fault(
            "drops-tool-use",
            "sampling/tool-choice-required",
            "sampling/tools",
            Answers(SAMPLING, |result, _, _| {
                if result["content"].is_array() {
                    result["content"] = json!({"type": "text", "text": ""});
                }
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
            Sends(|out, _| {
                if out.code() == Some(-1) {
                    out.fail(-32603);
                }
            }),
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
    ]
}
