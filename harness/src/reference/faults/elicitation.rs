//! Faults in elicitation.

use super::prelude::*;

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "undeclared-elicitation",
            "elicitation/declare-at-initialize",
            "elicitation/served-is-declared",
            Sends(|out, _| {
                if out.is("initialize") {
                    declare(out, "elicitation", None);
                }
            }),
        ),
        fault(
            "retry-without-elicitation",
            "elicitation/declare-per-request",
            "elicitation/form",
            Sends(|out, _| {
                if out.is_retry() {
                    declare(out, "elicitation", None);
                }
            }),
        ),
        fault(
            "refuses-elicitation",
            "elicitation/at-least-one-mode",
            "elicitation/form",
            Sends(|out, _| {
                if out.answers(ELICITATION) {
                    out.fail(-32601);
                }
            }),
        ),
        fault(
            "needs-mode",
            "elicitation/missing-mode-is-form",
            "elicitation/mode-omitted",
            Sends(|out, _| {
                if out.answers(ELICITATION) && out.cause["params"].get("mode").is_none() {
                    out.fail(-32602);
                }
            }),
        ),
        fault(
            "declines-unknown-mode",
            "elicitation/undeclared-mode-is-32602",
            "elicitation/url-undeclared",
            Sends(|out, _| {
                if out.answers(ELICITATION) && out.code() == Some(-32602) {
                    out.succeed(json!({"action": "decline"}));
                }
            }),
        ),
        fault(
            "says-reject",
            "elicitation/result-shape",
            "elicitation/user-declines",
            Answers(ELICITATION, |result, _, _| {
                if result["action"] == "decline" {
                    result["action"] = "reject".into();
                }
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
                let Some(Value::Object(content)) = result.get_mut("content") else { return };
                for value in content.values_mut().filter(|value| !value.is_string()) {
                    *value = value.to_string().into();
                }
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
