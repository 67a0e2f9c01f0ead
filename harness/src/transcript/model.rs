//! What a host's requests to its model say about the fake server. The rest of a host's prompt is not kept.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::ServerId;

/// One request to the fake model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ModelRequest {
    pub api: Api,
    /// The server's tools that the model can call.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tools: Vec<OfferedTool>,
    /// How many tools it declares that are not the server's.
    #[serde(default)]
    pub other_tools: usize,
    /// It holds the server's `instructions`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_instructions: bool,
    /// The places of the messages of the server's latest prompt whose text it does not hold.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lost_messages: Vec<usize>,
    /// What came of the call that the model asked for last, in the first request that tells.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<ToolResult>,
    #[serde(skip)]
    pub whole: Whole,
}

/// The rest of a request. It serves to explain a recipe that does not work, and no transcript keeps it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Whole {
    pub body: Value,
    /// The name of each tool that it declares.
    pub declared: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Api {
    OpenaiChat,
    OpenaiResponses,
    AnthropicMessages,
    Gemini,
}

/// One of the server's tools, as the model sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OfferedTool {
    #[serde(default, skip_serializing_if = "ServerId::is_main")]
    pub server: ServerId,
    /// The server's name for it.
    pub tool: String,
    /// The host's name for it, after its namespace and a slash if it has one.
    pub name: String,
    /// Absent if the prompt only names the tool.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub schema: Option<Value>,
    /// The prompt does not show it, but has a tool through which the recipe says to call it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_assumed: bool,
}

/// What the host tells the model about a call.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ToolResult {
    pub texts: Vec<String>,
    /// The media type of each image, sound or file.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub media: Vec<String>,
    /// It is marked as an error. Only the APIs of Anthropic and Gemini have such a mark.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_error: bool,
}

impl ModelRequest {
    pub fn offered(&self, server: ServerId, tool: &str) -> Option<&OfferedTool> {
        self.tools.iter().find(|offered| offered.server == server && offered.tool == tool)
    }

    /// `prompts the model (Gemini), and offers it mcp_proctor_add_numbers`
    pub fn describe(&self) -> String {
        let names: Vec<_> = self.tools.iter().map(|tool| tool.name.as_str()).collect();
        let tools = if names.is_empty() { "none of the server's tools".to_owned() } else { names.join(", ") };
        format!("prompts the model ({}), and offers it {tools}", self.api.name())
    }

    /// What is the same in every run: the first turn's tools, or the form of a result. A result's text is in the host's
    /// own words, and may hold a time.
    pub fn outline(&self, has_several_servers: bool) -> Vec<String> {
        let Some(result) = &self.result else {
            // Where names collide, the order in which the servers answer may decide whose tool gets the name.
            if has_several_servers {
                let mut lines: Vec<_> = self.tools.iter().map(|offered| format!("tool {}", offered.name)).collect();
                lines.sort();
                return lines;
            }
            let outline = |offered: &OfferedTool| {
                let schema = offered.schema.as_ref().map_or("(no schema)".to_owned(), Value::to_string);
                format!("tool {} as {} {schema}", offered.tool, offered.name)
            };
            return self.tools.iter().map(outline).collect();
        };
        let mut words = vec![if result.is_error { "error" } else { "result" }];
        words.extend(result.media.iter().map(String::as_str));
        vec![words.join(" ")]
    }

    /// Whether it belongs to the conversation that can use the server. Hosts also ask for titles and summaries.
    pub fn concerns_the_server(&self) -> bool {
        !self.tools.is_empty() || self.result.is_some()
    }
}

impl Api {
    pub fn name(self) -> &'static str {
        match self {
            Api::OpenaiChat => "OpenAI chat completions",
            Api::OpenaiResponses => "OpenAI responses",
            Api::AnthropicMessages => "Anthropic messages",
            Api::Gemini => "Gemini",
        }
    }
}

impl ToolResult {
    /// Whether `text` is in it, as it stands or as a JSON string would hold it.
    pub fn has_text(&self, text: &str) -> bool {
        let quoted = Value::from(text).to_string();
        let escaped = &quoted[1..quoted.len() - 1];
        self.texts.iter().any(|part| part.contains(text) || part.contains(escaped))
    }
}
