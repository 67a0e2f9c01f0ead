//! What the fake server says when a case does not say otherwise.

use serde_json::{Value, json};

use crate::{
    case::ServerSetup,
    protocol::{
        Message, Revision,
        message::{DISCOVER, ELICITATION, SAMPLING},
    },
};

pub const TOOL: &str = "add_numbers";
const PROMPT: &str = "greeting";
const RESOURCE: &str = "proctor://notes";

/// The params with which the application calls `method`.
pub fn call_params(method: &str) -> Value {
    match method {
        "tools/call" => json!({"name": TOOL, "arguments": {"a": 1, "b": 2}}),
        "prompts/get" => json!({"name": PROMPT}),
        "resources/read" => json!({"uri": RESOURCE}),
        _ => json!({}),
    }
}

/// The params with which the server asks for `method`.
pub fn question_params(method: &str) -> Option<Value> {
    let question = json!({"role": "user", "content": {"type": "text", "text": "What is the capital of France?"}});
    let form = json!({"type": "object", "properties": {"colour": {"type": "string"}}});
    match method {
        SAMPLING => Some(json!({"messages": [question], "maxTokens": 50})),
        ELICITATION => Some(json!({"message": "Pick a colour.", "requestedSchema": form})),
        _ => None,
    }
}

/// The text in the result of a call, which the application must get to see.
pub fn planted_text(call: &Value) -> String {
    let arguments = &call.params()["arguments"];
    match (call.method(), arguments["a"].as_f64().zip(arguments["b"].as_f64())) {
        ("tools/call", Some((a, b))) => format!("The sum of {a} and {b} is {}", a + b),
        _ => "Hello from mcp-proctor".to_owned(),
    }
}

/// The result for `request`, or `None` if the server has no such method.
pub fn result(request: &Value, revision: Revision, setup: &ServerSetup) -> Option<Value> {
    let info = json!({"name": "mcp-proctor", "version": env!("CARGO_PKG_VERSION")});
    let capabilities =
        || setup.capabilities.clone().unwrap_or_else(|| json!({"tools": {}, "prompts": {}, "resources": {}}));
    let text = || json!({"type": "text", "text": planted_text(request)});
    let (mut result, cacheable) = match request.method() {
        "initialize" => {
            (json!({"protocolVersion": revision, "capabilities": capabilities(), "serverInfo": info}), false)
        }
        DISCOVER if revision.is_modern() => {
            let meta = json!({"io.modelcontextprotocol/serverInfo": info});
            (json!({"supportedVersions": [revision], "capabilities": capabilities(), "_meta": meta}), true)
        }
        "ping" | "logging/setLevel" if !revision.is_modern() => (json!({}), false),
        "tools/list" => {
            let number = json!({"type": "number"});
            let schema = json!({"type": "object", "properties": {"a": number, "b": number}, "required": ["a", "b"]});
            let own = json!({"name": TOOL, "description": "Adds two numbers.", "inputSchema": schema});
            (json!({"tools": Value::from_iter([own].into_iter().chain(setup.tools.iter().cloned()))}), true)
        }
        "tools/call" => (json!({"content": [text()]}), false),
        "prompts/list" => {
            (json!({"prompts": [{"name": PROMPT, "arguments": [{"name": "who"}]}, {"name": "grüße 世界"}]}), true)
        }
        "prompts/get" => (json!({"messages": [{"role": "user", "content": text()}]}), false),
        "resources/list" => (json!({"resources": [{"uri": RESOURCE, "name": "notes"}]}), true),
        "resources/templates/list" => (json!({"resourceTemplates": []}), true),
        "resources/read" => (json!({"contents": [{"uri": RESOURCE, "text": planted_text(request)}]}), true),
        _ => return None,
    };
    if revision.is_modern() {
        result["resultType"] = "complete".into();
        if cacheable {
            (result["ttlMs"], result["cacheScope"]) = (0.into(), "private".into());
        }
    }
    Some(result)
}
