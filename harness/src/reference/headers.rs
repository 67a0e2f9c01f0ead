//! The headers that mirror a request from 2026-07-28.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::Value;

/// Each header that a tool's input schema asks for, with the pointer to its argument. `None` if one is invalid.
pub fn mirrored(schema: &Value) -> Option<Vec<(String, String)>> {
    let mut found = Vec::<(String, String)>::new();
    for (key, property) in schema["properties"].as_object().into_iter().flatten() {
        let step = format!("/{}", key.replace('~', "~0").replace('/', "~1"));
        if let Some(name) = property.get("x-mcp-header") {
            let is_token = |name: &&str| {
                !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "!#$%&'*+-.^_`|~".contains(c))
            };
            property["type"].as_str().filter(|kind| matches!(*kind, "string" | "integer" | "boolean"))?;
            found.push((format!("mcp-param-{}", name.as_str().filter(is_token)?.to_lowercase()), step.clone()));
        }
        found.extend(mirrored(property)?.into_iter().map(|(name, pointer)| (name, format!("{step}{pointer}"))));
    }
    let is_unique =
        found.iter().enumerate().all(|(index, (name, _))| found[..index].iter().all(|(earlier, _)| earlier != name));
    is_unique.then_some(found)
}

fn encode(value: &Value) -> String {
    let text = value.as_str().map_or_else(|| value.to_string(), String::from);
    let looks_encoded = text.starts_with("=?base64?") && text.ends_with("?=");
    match text.chars().all(|c| matches!(c, ' '..='~')) && text.trim() == text && !looks_encoded {
        true => text,
        false => format!("=?base64?{}?=", BASE64_STANDARD.encode(text)),
    }
}

/// `schema` is the input schema of the tool that `request` calls, if it is known.
pub fn describing(request: &Value, schema: Option<&Value>) -> Vec<(String, String)> {
    let params = &request["params"];
    let standard = [("mcp-method", &request["method"]), ("mcp-name", params.get("name").unwrap_or(&params["uri"]))];
    let standard = standard.into_iter().map(|(name, value)| (name.to_owned(), Some(value)));
    let custom = schema
        .and_then(mirrored)
        .into_iter()
        .flatten()
        .map(|(name, pointer)| (name, params["arguments"].pointer(&pointer)));
    standard
        .chain(custom)
        .filter_map(|(name, value)| Some((name, encode(value.filter(|value| !value.is_null())?))))
        .collect()
}
