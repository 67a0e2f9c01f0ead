//! What the client learns from a listing of tools, and checking results against it.

use std::{cell::RefCell, collections::HashMap};

use serde_json::Value;

use super::{client::Client, failure::Failure, headers};

/// The `$schema` values that the client can validate by.
const DIALECTS: [&str; 2] = ["https://json-schema.org/draft/2020-12/schema", "http://json-schema.org/draft-07/schema#"];

/// The output schemas of the listed tools, by name.
#[derive(Default)]
pub struct OutputSchemas(RefCell<HashMap<String, Value>>);

impl OutputSchemas {
    /// A listing may be only a later page, so the schemas of the tools that it does not name are kept.
    fn learn(&self, tools: &[Value]) {
        let mut known = self.0.borrow_mut();
        known.retain(|name, _| tools.iter().all(|tool| tool["name"] != *name));
        known.extend(schemas(tools, "outputSchema"));
    }

    /// Holds a successful result of the tool `name` to its output schema, if it has one.
    pub fn check(&self, name: &Value, result: &Value) -> Result<(), Failure> {
        let schemas = self.0.borrow();
        let Some(schema) = name.as_str().and_then(|name| schemas.get(name)) else { return Ok(()) };
        if result["isError"] == true {
            return Ok(());
        }
        if let Some(dialect) = schema["$schema"].as_str()
            && !DIALECTS.contains(&dialect)
        {
            return Err(Failure::new(format!("the dialect {dialect} is not supported")));
        }
        let validator = jsonschema::validator_for(schema)
            .map_err(|error| Failure::new(format!("the output schema cannot be used: {error}")))?;
        let content = result.get("structuredContent").ok_or(Failure::new("the result has no structured content"))?;
        validator
            .validate(content)
            .map_err(|error| Failure::new(format!("the result does not fit its schema: {error}")))
    }
}

impl Client {
    /// Remembers the tools' schemas. Where arguments are mirrored in headers, drops the tools that ask for invalid ones.
    pub fn learn_tools(&self, listing: &mut Value) {
        let Some(tools) = listing["tools"].as_array_mut() else { return };
        if self.is_modern() && !self.connection.is_stdio() {
            tools.retain(|tool| headers::mirrored(&tool["inputSchema"]).is_some());
            self.requests.tool_schemas.replace(schemas(tools, "inputSchema"));
        }
        self.output_schemas.learn(tools);
        self.tasks.learn_tools(schemas(tools, "execution"));
    }
}

/// The member `key` of each tool that has it, by the tool's name.
fn schemas(tools: &[Value], key: &str) -> HashMap<String, Value> {
    tools.iter().filter_map(|tool| Some((tool["name"].as_str()?.to_owned(), tool.get(key)?.clone()))).collect()
}
