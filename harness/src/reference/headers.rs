//! The headers that mirror a request from 2026-07-28.

use std::collections::HashSet;

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::Value;

/// A header that carries one of a tool's arguments.
pub struct Mirror {
    header: String,
    /// A JSON pointer into the arguments.
    pointer: String,
}

/// The headers that a tool's input schema asks for, or `None` if one of them is invalid.
pub fn mirrored(schema: &Value) -> Option<Vec<Mirror>> {
    reachable(schema).filter(|mirrors| mirrors.len() == annotations(schema))
}

/// How many times `x-mcp-header` stands anywhere in a schema.
fn annotations(schema: &Value) -> usize {
    match schema {
        Value::Object(members) => {
            usize::from(schema["x-mcp-header"].is_string()) + members.values().map(annotations).sum::<usize>()
        }
        Value::Array(items) => items.iter().map(annotations).sum(),
        _ => 0,
    }
}

/// Those that a chain of `properties` leads to.
fn reachable(schema: &Value) -> Option<Vec<Mirror>> {
    let mut mirrors = Vec::new();
    for (key, property) in schema["properties"].as_object().into_iter().flatten() {
        let pointer = format!("/{}", key.replace('~', "~0").replace('/', "~1"));
        if let Some(name) = property.get("x-mcp-header") {
            let name = name.as_str()?;
            let is_primitive = matches!(property["type"].as_str(), Some("string" | "integer" | "boolean"));
            if !is_primitive || !is_token(name) {
                return None;
            }
            mirrors.push(Mirror { header: format!("mcp-param-{}", name.to_lowercase()), pointer: pointer.clone() });
        }
        for nested in reachable(property)? {
            mirrors.push(Mirror { header: nested.header, pointer: format!("{pointer}{}", nested.pointer) });
        }
    }
    let distinct: HashSet<_> = mirrors.iter().map(|mirror| &mirror.header).collect();
    if distinct.len() == mirrors.len() { Some(mirrors) } else { None }
}

fn is_token(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "!#$%&'*+-.^_`|~".contains(c))
}

fn encode(value: &Value) -> String {
    let text = value.as_str().map_or_else(|| value.to_string(), String::from);
    let is_safe = text.chars().all(|c| matches!(c, ' '..='~')) && text.trim() == text;
    let looks_encoded = text.starts_with("=?base64?") && text.ends_with("?=");
    if is_safe && !looks_encoded { text } else { format!("=?base64?{}?=", BASE64_STANDARD.encode(text)) }
}

/// `schema` is the input schema of the tool or the event type that `request` names, if it is known.
pub fn describing(request: &Value, schema: Option<&Value>) -> Vec<(String, String)> {
    let params = &request["params"];
    let mut headers = Vec::new();
    let mut add = |name: &str, value: &Value| {
        if !value.is_null() {
            headers.push((name.to_owned(), encode(value)));
        }
    };
    add("mcp-method", &request["method"]);
    add("mcp-name", params.get("name").or(params.get("taskId")).unwrap_or(&params["uri"]));
    for mirror in schema.and_then(mirrored).unwrap_or_default() {
        let argument = params["arguments"].pointer(&mirror.pointer);
        if let Some(argument) = argument.filter(|it| !it.is_object() && !it.is_array()) {
            add(&mirror.header, argument);
        }
    }
    headers
}
