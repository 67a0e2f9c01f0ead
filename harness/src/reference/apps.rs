//! The Apps extension, as far as it goes without a browser.

use std::rc::Rc;

use serde_json::{Value, json};

use super::{client::Client, failure::Outcome};

pub const EXTENSION: &str = "io.modelcontextprotocol/ui";

/// `viewer` is `model` or `app`.
pub fn is_visible(tool: &Value, viewer: &str) -> bool {
    tool["_meta"]["ui"]["visibility"].as_array().is_none_or(|viewers| viewers.contains(&viewer.into()))
}

impl Client {
    pub fn declare_apps(&self, capabilities: &mut Value) {
        if self.has_extension("apps") {
            capabilities["extensions"][EXTENSION] = json!({"mimeTypes": ["text/html;profile=mcp-app"]});
        }
    }

    /// Carries out a `split_tools` command.
    pub async fn split_tools(self: &Rc<Self>) -> Outcome {
        let listing = self.request(&json!({"method": "tools/list", "params": {}})).await?;
        let names_for = |viewer| {
            let tools = listing["tools"].as_array().into_iter().flatten();
            tools.filter(|tool| is_visible(tool, viewer)).map(|tool| tool["name"].clone()).collect::<Value>()
        };
        Ok(json!({"model": names_for("model"), "app": names_for("app")}))
    }

    /// A host may read a tool's page before the tool is called.
    pub async fn read_page_of(self: &Rc<Self>, tool: &Value) {
        if let Some(uri) = tool["_meta"]["ui"].get("resourceUri") {
            // The tool still works without its page.
            let _ = self.ask("resources/read", json!({"uri": uri})).await;
        }
    }
}
