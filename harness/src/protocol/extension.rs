//! The optional extensions Skills, Events and Apps, and the names in their messages.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub const LIST_SKILLS: &str = "skills/list";
pub const GET_SKILL: &str = "skills/get";
pub const READ_DIRECTORY: &str = "resources/directory/read";

/// The file at the root of every skill. Its URI is the skill's.
pub const SKILL_FILE: &str = "SKILL.md";

pub const LIST_EVENTS: &str = "events/list";
pub const POLL_EVENTS: &str = "events/poll";
pub const STREAM_EVENTS: &str = "events/stream";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Extension {
    Skills,
    Events,
    Apps,
}

impl Extension {
    /// What cases and adapters call it. The methods of Skills and Events begin with it.
    pub fn name(self) -> &'static str {
        match self {
            Extension::Skills => "skills",
            Extension::Events => "events",
            Extension::Apps => "apps",
        }
    }

    /// Its key under `extensions` in either side's capabilities.
    pub fn id(self) -> &'static str {
        match self {
            Extension::Skills => "io.modelcontextprotocol/skills",
            Extension::Events => "io.modelcontextprotocol/events",
            Extension::Apps => "io.modelcontextprotocol/ui",
        }
    }

    /// Its settings, if these capabilities declare it.
    pub fn settings_in(self, capabilities: &Value) -> Option<&Value> {
        capabilities["extensions"].get(self.id())
    }

    pub fn has_method(self, method: &str) -> bool {
        method.split_once('/').is_some_and(|(prefix, _)| prefix == self.name())
    }
}
