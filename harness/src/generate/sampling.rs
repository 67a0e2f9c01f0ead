//! Sampling requests, and what the application answers.

use serde_json::{Value, json};

use super::{questions::Question, script::Script, values::Drawn};
use crate::{protocol::message::SAMPLING, transcript::adapter::Sampling};

/// The application's callback, which gives every request the same answer.
#[derive(Clone)]
pub struct Sampler {
    /// A pattern for the response.
    pub answer: Value,
    uses_tools: bool,
}

impl Script<'_> {
    pub fn sampler(&mut self) -> Sampler {
        if self.state.sampler.is_none() {
            self.state.sampler = Some(self.at("sampler", Self::set_up_sampler));
        }
        self.state.sampler.clone().expect("it has just been set")
    }

    fn set_up_sampler(&mut self) -> Sampler {
        self.set_up(json!({"client": {"sampling": {}}}));
        if let Some(refusal) = self.choices.variant("sampling-refusal") {
            self.set_up(json!({"client": {"sampling": {"answer": refusal.value}}}));
            return Sampler { answer: json!({"error": "$present"}), uses_tools: false };
        }
        let before = self.choices.made.len();
        let mut result = if self.can("setup") { self.sampling_result() } else { Drawn::default() };
        if self.choices.has_varied_since(before) {
            self.set_up(json!({"client": {"sampling": {"result": result.value}}}));
        } else {
            result.pattern = Sampling::default().result;
        }
        Sampler { answer: json!({"result": result.pattern}), uses_tools: self.choices.has_used("tool-use") }
    }

    fn sampling_result(&mut self) -> Drawn {
        self.state.keeps_text_short = true;
        let uses_tools = self.choices.has("tool-use");
        let own: &[&str] = if uses_tools { &["role", "content", "stopReason"] } else { &["role"] };
        let mut result = self.draw_named("sampling.Answer", "answer", own);
        result.set("role", Drawn::exact("assistant".into()));
        // Only a request that has tools may get several blocks.
        if let Some(first) = result.value["content"].as_array().map(|blocks| blocks.first().cloned()) {
            let text = json!({"type": "text", "text": "Paris"});
            let pattern = result.pattern["content"].get(0).cloned().unwrap_or_else(|| text.clone());
            result.set("content", Drawn { value: first.unwrap_or(text), pattern });
        }
        if uses_tools {
            result.set("content", self.within("tool-use", |script| script.tool_uses()));
            result.set("stopReason", Drawn::exact("toolUse".into()));
        }
        self.state.keeps_text_short = false;
        result
    }

    fn tool_uses(&mut self) -> Drawn {
        let mut uses = Vec::new();
        for place in self.choices.places(2) {
            let mut block = Drawn {
                value: json!({"type": "tool_use", "id": format!("use-{}", self.mark()), "name": "weather"}),
                ..Drawn::default()
            };
            block.pattern = block.value.clone();
            block.set("input", Drawn::exact(self.within(&place.to_string(), Self::any_object)));
            uses.push(block);
        }
        Drawn::list(uses)
    }

    pub fn sampling_question(&mut self) -> Question {
        let sampler = self.sampler();
        let before = self.choices.made.len();
        let mut params = self.draw_named("sampling.Params", "params", &[]);
        params.overlook("_meta");
        if sampler.uses_tools || self.choices.has("sampling-tools") {
            self.within("sampling-tools", |script| script.offer_tools_to_model(&mut params));
        }
        let has_varied = sampler.uses_tools || self.choices.has_varied_since(before);
        Question { method: SAMPLING, params: has_varied.then_some(params), answer: sampler.answer }
    }

    fn offer_tools_to_model(&mut self, params: &mut Drawn) {
        self.set_up(json!({"client": {"sampling": {"tools": true}}}));
        let tool = json!({"name": "weather", "inputSchema": self.object_schema(false).json});
        params.set("tools", Drawn { value: json!([tool]), pattern: json!([tool]) });
        if let Some(choice) = self.choices.variant("tool-choice") {
            params.set_optional("toolChoice", Drawn { value: choice.value.clone(), pattern: choice.value.clone() });
        }
        if self.choices.has("tool-history") {
            let history = self.within("tool-history", Self::tool_history);
            super::values::merge(&mut params.value["messages"], history.value);
            super::values::merge(&mut params.pattern["messages"], history.pattern);
        }
    }

    /// A message that uses tools, and the one with their results.
    fn tool_history(&mut self) -> Drawn {
        let uses = self.within("uses", |script| script.tool_uses());
        let mut results = Vec::new();
        for (place, block) in uses.value.as_array().into_iter().flatten().enumerate() {
            let draw = |script: &mut Self| script.draw_named("sampling.ToolResult", "tool_result", &["toolUseId"]);
            let result = results.push_mut(self.within(&format!("result-{place}"), draw));
            result.set("toolUseId", Drawn::exact(block["id"].clone()));
        }
        let message = |role: &str, content: Drawn| Drawn {
            value: json!({"role": role, "content": content.value}),
            pattern: json!({"role": role, "content": content.pattern}),
        };
        Drawn::list([message("assistant", uses), message("user", Drawn::list(results))])
    }
}
