//! What the fake server says when a case does not say otherwise.

use serde_json::{Value, json};

use super::ServerSetup;
use crate::protocol::{
    Message, Revision,
    message::{DISCOVER, ELICITATION, SAMPLING},
};

pub const TOOL: &str = "add_numbers";
const PROMPT: &str = "greeting";
const RESOURCE: &str = "proctor://notes";

/// The methods whose results say how they may be cached, from 2026-07-28.
const CACHEABLE: [&str; 6] =
    [DISCOVER, "tools/list", "prompts/list", "resources/list", "resources/templates/list", "resources/read"];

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
    match (call.method(), arguments["a"].as_f64(), arguments["b"].as_f64()) {
        ("tools/call", Some(a), Some(b)) => format!("The sum of {a} and {b} is {}", a + b),
        _ => "Hello from mcp-proctor".to_owned(),
    }
}

/// How each planted text begins.
pub const PLANTED_BEGINNINGS: [&str; 2] = ["The sum of ", "Hello from mcp-proctor"];

/// Spells one letter of each planted text in `json` as an escape. A client that then prints the text has parsed the
/// message, and has not just copied or logged its bytes.
pub fn escape_planted_text(json: &str) -> String {
    PLANTED_BEGINNINGS.iter().fold(json.to_owned(), |json, beginning| {
        json.replace(&format!("\"{beginning}"), &format!("\"\\u{:04x}{}", beginning.as_bytes()[0], &beginning[1..]))
    })
}

/// The result for `request`, or `None` if the server has no such method.
pub fn result(request: &Value, revision: Revision, setup: &ServerSetup) -> Option<Value> {
    let info = json!({"name": "mcp-proctor", "version": env!("CARGO_PKG_VERSION")});
    let text = || json!({"type": "text", "text": planted_text(request)});
    let mut result = match request.method() {
        "initialize" => json!({"protocolVersion": revision, "capabilities": capabilities(setup), "serverInfo": info}),
        DISCOVER if !revision.has_handshake() => {
            let meta = json!({"io.modelcontextprotocol/serverInfo": info});
            json!({"supportedVersions": [revision], "capabilities": capabilities(setup), "_meta": meta})
        }
        "ping" | "logging/setLevel" if revision.has_handshake() => json!({}),
        "tools/list" => json!({"tools": tools(setup)}),
        "tools/call" => json!({"content": [text()]}),
        "prompts/list" => {
            json!({"prompts": [{"name": PROMPT, "arguments": [{"name": "who"}]}, {"name": "grüße 世界"}]})
        }
        "prompts/get" => json!({"messages": [{"role": "user", "content": text()}]}),
        "resources/list" => json!({"resources": [{"uri": RESOURCE, "name": "notes"}]}),
        "resources/templates/list" => json!({"resourceTemplates": []}),
        "resources/read" => json!({"contents": [{"uri": RESOURCE, "text": planted_text(request)}]}),
        _ => return None,
    };
    if revision.is_modern() {
        result["resultType"] = "complete".into();
        if CACHEABLE.contains(&request.method()) {
            result["ttlMs"] = 0.into();
            result["cacheScope"] = "private".into();
        }
    }
    Some(result)
}

fn capabilities(setup: &ServerSetup) -> Value {
    setup.capabilities.clone().unwrap_or_else(|| json!({"tools": {}, "prompts": {}, "resources": {}}))
}

fn tools(setup: &ServerSetup) -> Vec<Value> {
    let number = json!({"type": "number"});
    let schema = json!({"type": "object", "properties": {"a": number, "b": number}, "required": ["a", "b"]});
    let mut tools = vec![json!({"name": TOOL, "description": "Adds two numbers.", "inputSchema": schema})];
    tools.extend(setup.tools.iter().cloned());
    tools
}
