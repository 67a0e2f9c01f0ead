//! Faults in tools.

use super::{
    pagination::{repeat_first_listing, skip_later_listings},
    prelude::*,
};
use crate::reference::edit::{Incoming, Memory};

fn has_block(heard: &mut Incoming, kind: &str) -> bool {
    heard.items("content").any(|block| block["type"] == kind)
}

/// The arguments of a call.
fn arguments(out: &mut Outgoing) -> Option<&mut serde_json::Map<String, Value>> {
    if !out.is(CALL) {
        return None;
    }
    out.message.pointer_mut("/params/arguments")?.as_object_mut()
}

fn forget(schema: &mut Value, keyword: &str) {
    if let Some(keywords) = schema.as_object_mut() {
        keywords.shift_remove(keyword);
    }
}

/// The output schemas in a listing.
fn output_schemas(heard: &mut Incoming) -> impl Iterator<Item = &mut Value> {
    heard.items("tools").filter_map(|tool| tool.get_mut("outputSchema"))
}

/// Sends the latest call again, under a new id.
fn repeat_call(heard: &mut Incoming, memory: &mut Memory) {
    let mut call = memory.notes.take();
    if call["id"] == heard.message["id"] {
        call["id"] = "again".into();
        heard.reaction = Some(call);
    }
}

fn note_call(out: &mut Outgoing, memory: &mut Memory) {
    if out.is(CALL) && out.message["id"] != "again" {
        memory.notes = out.message.clone();
    }
}

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "one-schema-loses-all-tools",
            "tools/accepts-legal-definitions",
            "tools/input-schemas",
            Hears(|heard, _| {
                if heard.items("tools").any(|tool| tool["inputSchema"]["properties"]["nullable"]["type"].is_array()) {
                    heard.refuse();
                }
            }),
        ),
        fault(
            "needs-properties",
            "tools/accepts-legal-definitions",
            "tools/input-schemas",
            Hears(|heard, _| {
                if let Some(Value::Array(tools)) = heard.message.pointer_mut("/result/tools") {
                    tools.retain(|tool| tool["name"] != "bare" || tool["inputSchema"].get("properties").is_some());
                }
            }),
        ),
        fault(
            "refuses-dotted-names",
            "tools/accepts-legal-definitions",
            "tools/names",
            Hears(|heard, _| {
                if heard.items("tools").any(|tool| tool["name"].as_str().is_some_and(|name| name.contains('.'))) {
                    heard.refuse();
                }
            }),
        ),
        fault(
            "refuses-unknown-annotation",
            "tools/accepts-legal-definitions",
            "tools/optional-members",
            Hears(|heard, _| {
                if heard.items("tools").any(|tool| tool["annotations"].get("exampleHint").is_some()) {
                    heard.refuse();
                }
            }),
        ),
        fault(
            "refuses-unknown-format",
            "tools/accepts-legal-definitions",
            "tools/output-schemas",
            Hears(|heard, _| {
                if heard.items("tools").any(|tool| tool["outputSchema"]["properties"]["size"]["format"] == "uint64") {
                    heard.refuse();
                }
            }),
        ),
        fault(
            "stale-tool-list",
            "tools/list-is-current",
            "tools/list-changed",
            Obeys(|command, memory| skip_later_listings(command, memory, "tools/list")),
        )
        .and(Returns(repeat_first_listing)),
        fault(
            "folds-tool-names",
            "tools/names-case-sensitive",
            "tools/names-by-case",
            Hears(|heard, _| {
                for tool in heard.items("tools") {
                    tool["name"] = tool["name"].as_str().unwrap_or_default().to_lowercase().into();
                }
            }),
        ),
        fault(
            "calls-by-sanitised-name",
            "tools/called-by-listed-name",
            "tools/names",
            Sends(|out, _| {
                if out.is(CALL) {
                    let name = out.message["params"]["name"].as_str().unwrap_or_default().replace('.', "_");
                    out.set(&["params", "name"], name);
                }
            }),
        ),
        fault(
            "arguments-as-empty-list",
            "tools/no-arguments-spelling",
            "tools/list",
            Sends(|out, _| {
                if out.is(CALL) && out.message["params"].get("arguments").is_none() {
                    out.set(&["params", "arguments"], json!([]));
                }
            }),
        ),
        fault(
            "null-arguments",
            "tools/no-arguments-spelling",
            "tools/list",
            Sends(|out, _| {
                if out.is(CALL) && out.message["params"].get("arguments").is_none() {
                    out.set(&["params", "arguments"], Value::Null);
                }
            }),
        ),
        fault(
            "null-params-on-list",
            "jsonrpc/params-is-object",
            "tools/list",
            Sends(|out, memory| {
                if out.is("tools/list") && !memory.is_modern() {
                    out.set(&["params"], Value::Null);
                }
            }),
        ),
        fault(
            "numbers-as-strings",
            "tools/arguments-as-given",
            "tools/arguments",
            Sends(|out, _| {
                if let Some(count) = arguments(out).and_then(|arguments| arguments.get_mut("count")) {
                    *count = count.to_string().into();
                }
            }),
        ),
        fault(
            "adds-an-argument",
            "tools/arguments-as-given",
            "tools/arguments",
            Sends(|out, _| {
                if let Some(arguments) = arguments(out) {
                    arguments.insert("toolCallId".to_owned(), "call_1".into());
                }
            }),
        ),
        fault(
            "drops-null-arguments",
            "tools/arguments-as-given",
            "tools/arguments",
            Sends(|out, _| {
                if let Some(arguments) = arguments(out) {
                    arguments.retain(|_, value| !value.is_null());
                }
            }),
        ),
        fault(
            "refuses-resource-link",
            "tools/accepts-legal-results",
            "tools/content-link",
            Hears(|heard, _| {
                if has_block(heard, "resource_link") {
                    heard.refuse();
                }
            }),
        ),
        fault(
            "refuses-audio",
            "tools/accepts-legal-results",
            "tools/content-audio",
            Hears(|heard, _| {
                if has_block(heard, "audio") {
                    heard.refuse();
                }
            }),
        ),
        fault(
            "first-block-only",
            "tools/accepts-legal-results",
            "tools/content-basic",
            Hears(|heard, _| {
                if let Some(Value::Array(blocks)) = heard.message.pointer_mut("/result/content") {
                    blocks.truncate(1);
                }
            }),
        ),
        fault(
            "needs-content",
            "tools/accepts-legal-results",
            "tools/content-none",
            Hears(|heard, _| {
                if heard.message["result"]["content"] == json!([]) {
                    heard.refuse();
                }
            }),
        ),
        fault(
            "drops-structured-content",
            "tools/accepts-legal-results",
            "tools/structured-only",
            Hears(|heard, _| {
                if let Some(result) = heard.message.get_mut("result") {
                    forget(result, "structuredContent");
                }
            }),
        )
        .also_breaks(
            "withholds-structured-content",
            "host/structured-content-reaches-model",
            "host/structured-content",
        ),
        fault(
            "error-result-as-success",
            "tools/errors-reach-application",
            "tools/error-result",
            Hears(|heard, _| {
                if let Some(result) = heard.message.get_mut("result") {
                    forget(result, "isError");
                }
            }),
        ),
        fault(
            "error-ends-connection",
            "tools/errors-reach-application",
            "tools/error-response",
            Hears(|heard, _| heard.gives_up = heard.message["error"]["code"] == -32603),
        ),
        fault("repeats-after-error", "tools/call-not-repeated", "tools/error-response", Sends(note_call)).and(Hears(
            |heard, memory| {
                if heard.message["error"]["code"] == -32603 {
                    repeat_call(heard, memory);
                }
            },
        )),
        fault("repeats-after-error-result", "tools/call-not-repeated", "tools/error-result", Sends(note_call)).and(
            Hears(|heard, memory| {
                if heard.message["result"]["isError"] == true {
                    repeat_call(heard, memory);
                }
            }),
        ),
        fault(
            "ignores-output-schema",
            "tools/validates-structured-content",
            "tools/output-mismatch",
            Hears(|heard, _| {
                for tool in heard.items("tools") {
                    forget(tool, "outputSchema");
                }
            }),
        ),
        fault(
            "validates-error-results",
            "tools/output-schema-spares-errors",
            "tools/output-of-error",
            Hears(|heard, memory| {
                if output_schemas(heard).next().is_some() {
                    memory.notes = true.into();
                }
            }),
        )
        .and(Hears(|heard, memory| {
            if memory.notes == true && heard.message["result"]["isError"] == true {
                heard.refuse();
            }
        })),
        fault(
            "output-must-be-object",
            "tools/output-schema-any-type",
            "tools/output-schema-any-type",
            Hears(|heard, _| {
                if output_schemas(heard).any(|schema| schema["type"] != "object") {
                    heard.refuse();
                }
            }),
        ),
        fault(
            "structured-must-be-object",
            "tools/structured-content-any-json",
            "tools/structured-any-json",
            Hears(|heard, _| {
                if heard.message["result"].get("structuredContent").is_some_and(|content| !content.is_object()) {
                    heard.refuse();
                }
            }),
        ),
        fault(
            "strips-schema-keywords",
            "tools/schema-keywords-kept",
            "tools/schema-keywords",
            Hears(|heard, _| {
                for tool in heard.items("tools") {
                    forget(&mut tool["inputSchema"], "$schema");
                }
            }),
        ),
        fault(
            "defaults-to-draft-07",
            "tools/schema-default-2020-12",
            "tools/dialect-default",
            Hears(|heard, _| {
                for schema in output_schemas(heard).filter(|schema| schema.get("$schema").is_none()) {
                    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
                }
            }),
        ),
        fault(
            "reads-draft-07-as-2020-12",
            "tools/schema-by-dialect",
            "tools/dialect-declared",
            Hears(|heard, _| {
                for schema in output_schemas(heard) {
                    forget(schema, "dependencies");
                }
            }),
        ),
        fault(
            "guesses-unknown-dialect",
            "tools/schema-unsupported-dialect",
            "tools/dialect-unknown",
            Hears(|heard, _| {
                for schema in output_schemas(heard) {
                    if schema["$schema"].as_str().is_some_and(|dialect| dialect.starts_with("urn:")) {
                        forget(schema, "$schema");
                    }
                }
            }),
        ),
        fault(
            "fetches-ref",
            "tools/schema-no-network-ref",
            "tools/ref-in-input",
            Hears(|heard, _| {
                let url =
                    heard.items("tools").find_map(|tool| tool["inputSchema"]["properties"]["profile"]["$ref"].as_str());
                heard.fetches = url.map(String::from);
            }),
        ),
        fault(
            "unresolved-ref-passes",
            "tools/schema-unresolved-ref-rejected",
            "tools/ref-in-output",
            Hears(|heard, _| {
                for property in output_schemas(heard).filter_map(|schema| schema.pointer_mut("/properties/user")) {
                    forget(property, "$ref");
                }
            }),
        ),
        fault(
            "structured-replaces-text",
            "tools/accepts-legal-results",
            "tools/structured-and-text",
            Hears(|heard, _| {
                if heard.message["result"].get("structuredContent").is_some() {
                    heard.message["result"]["content"] = json!([]);
                }
            }),
        ),
        fault(
            "error-loses-structured-content",
            "tools/accepts-legal-results",
            "tools/structured-and-text",
            Hears(|heard, _| {
                if heard.message["result"]["isError"] == true {
                    forget(&mut heard.message["result"], "structuredContent");
                }
            }),
        ),
    ]
}
