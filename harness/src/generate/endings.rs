//! The ways in which a call ends: with its result, with an error, cancelled, out of time, or with its stream lost.

use serde_json::{Value, json};

use super::{
    calls::{BASE_PROTOCOL, Call, Wish},
    script::Script,
    values::{Drawn, merge},
};
use crate::{
    protocol::{Revision, Side, Transport, schema::Subject},
    services::mcp::answers::planted_text,
};

/// How often in a hundred a call ends in another way than with its result.
const MISHAP_CHANCE: u8 = 45;

const TIME_LIMIT_MS: u64 = 150;

impl Script<'_> {
    pub fn end_calls(&mut self) {
        let is_in_order = self.has_oldest_first();
        while !self.state.calls.is_empty() {
            self.end_call(if is_in_order { 0 } else { self.state.calls.len() - 1 }, false);
        }
    }

    /// At the end of the conversation, where the player answers a plain call by itself.
    pub fn end_last_calls(&mut self) {
        let is_in_order = self.has_oldest_first();
        while !self.state.calls.is_empty() {
            self.end_call(if is_in_order { 0 } else { self.state.calls.len() - 1 }, self.state.calls.len() == 1);
        }
    }

    fn has_oldest_first(&mut self) -> bool {
        let Some(latest) = self.state.calls.last().filter(|_| self.state.calls.len() > 1) else { return false };
        self.beside(&latest.path.clone(), "order", |script| script.choices.has("oldest-first"))
    }

    pub fn end_one_call(&mut self) {
        // Cancellations among the callbacks may have ended them all.
        if !self.state.calls.is_empty() {
            let at = self.choices.number("which", self.state.calls.len());
            self.end_call(at, false);
        }
    }

    fn end_call(&mut self, at: usize, is_last: bool) {
        let name = self.state.calls[at].name.clone();
        if self.state.held.iter().any(|held| held.call == name) {
            self.release_callbacks();
        }
        // A cancellation among the callbacks may have ended it.
        let Some(at) = self.state.calls.iter().position(|call| call.name == name) else { return };
        let call = self.state.calls.remove(at);
        self.at(&call.path.clone(), |script| {
            let ways = script.ways_to_end(&call);
            let way = script.choices.one_of("end", MISHAP_CHANCE, &ways);
            script.within("end", |script| match way {
                Some("error") => script.fail(&call),
                Some("tool-error") => script.fail_in_result(&call),
                Some("cancel") => script.cancel(&call),
                Some("http-error") => script.fail_over_http(&call),
                Some("lost-stream") => script.lose_stream(&call),
                Some("answer-while-down") => {
                    script.step(script.aimed(json!({"disrupt": "drop"}), &call));
                    if script.choices.has("error") {
                        script.within("error", |script| script.fail(&Call { has_stream: true, ..call.clone() }));
                    } else {
                        script.answer(&call, Some("http/reconnects-after-server-close"), false);
                    }
                }
                _ if call.is_task => script.run_task(&call),
                _ => script.answer(&call, None, is_last),
            });
            script.go_on_with_others();
        });
    }

    /// The end of one call must leave the others their progress.
    fn go_on_with_others(&mut self) {
        let other = self.state.calls.iter().position(|call| call.wants_progress && self.can_speak_in(call));
        if let Some(at) = other.filter(|_| self.choices.has("progress-of-another")) {
            self.within("progress-of-another", |script| script.progress_of(at));
        }
    }

    fn ways_to_end(&self, call: &Call) -> Vec<&'static str> {
        if call.tool.as_ref().is_some_and(|tool| tool.is_task) {
            return Vec::new();
        }
        // A client may send such a call again, and that could not be told from a wrong retry of one that waits for input.
        let may_come_again =
            call.takes_default_result() && !self.state.calls.iter().any(|it| self.is_waiting_for_callback(it));
        let ways = [
            ("error", true),
            ("tool-error", call.method == "tools/call"),
            ("cancel", !call.has_time_limit),
            ("http-error", may_come_again && !self.has_stream(call)),
            ("lost-stream", may_come_again && !self.can_resume(call)),
            ("answer-while-down", call.rounds < 2),
        ];
        ways.into_iter().filter_map(|(way, is_possible)| is_possible.then_some(way)).collect()
    }

    /// Whether the head of its HTTP response has been sent.
    fn has_stream(&self, call: &Call) -> bool {
        call.has_stream || self.streams_replies()
    }

    fn can_resume(&self, call: &Call) -> bool {
        self.choices.has_used("priming") || call.has_stream && self.choices.has_used("event-ids")
    }

    fn answer(&mut self, call: &Call, rule: Option<&'static str>, is_last: bool) {
        let before = self.choices.made.len();
        let mut result = if self.can("results") { self.result_of(call) } else { Drawn::default() };
        let has_varied = self.choices.has_varied_since(before);
        let is_default = call.is_of_own_tool() && !has_varied;
        let is_cancelled_late = self.choices.has("late-cancel");
        if is_default && rule.is_none() && !is_cancelled_late && self.leave_to_player(call, is_last) {
            return;
        }
        let rule = rule.or(call.cache_rule).unwrap_or_else(|| self.rule_of_result(call, has_varied, before));
        let pause = if call.method == "resources/read" { self.let_cache(call, &mut result.value) } else { None };
        let (reply, returned) = match (is_default, self.can("results")) {
            (_, false) => (json!({}), json!("$present")),
            (true, _) => (json!({}), json!({"content": [{"text": planted_text(&call_message(call))}]})),
            (false, _) => (json!({"result": result.value}), result.pattern),
        };
        self.step(self.aimed(json!({"reply": reply}), call));
        self.step(json!({"await": call.name, "returns": returns(call, returned), "rule": rule}));
        if let Some(pause) = pause {
            self.step(pause);
        }
        if is_cancelled_late {
            self.step(json!({"do": {"cancel": call.name}}));
        }
    }

    /// The player answers a call at once if it has no name, opens one to speak inside it, and answers the last one.
    /// This uses those short forms where it can, and gives whether it did.
    fn leave_to_player(&mut self, call: &Call, is_last: bool) -> bool {
        if call.step + 1 == self.steps.len() {
            let rule = self.state.rule.filter(|_| self.steps[call.step].get("rule").is_none());
            let mut step = self.steps.pop().unwrap_or_default();
            self.owners.pop();
            step.as_object_mut().and_then(|step| step.shift_remove("as"));
            self.checked_step(step, rule);
            return true;
        }
        // Under a general rule, the player would blame a call for what is wrong with the setup or the call before it.
        let has_own_rule = self.state.rule.is_some() || self.state.has_failed;
        if !is_last || call.retry.is_some() || has_own_rule && self.can("status") && self.choices.keeps("awaited") {
            return false;
        }
        let (opening, later) = (&self.steps[call.step], &self.steps[call.step + 1..]);
        let speaks = |step: &Value| step.get("ask").or(step.get("send")).is_some() && step.get("alone").is_none();
        let needs_name = |step: &Value| {
            let acts =
                step.get("do").is_some_and(|action| action.get("callback").or(action.get("notification")).is_none());
            acts || step.get("to").or(step.get("disrupt")).is_some() || step.to_string().contains("$call")
        };
        let is_only_call = call.name == "call" && *opening == json!({"do": "call", "as": "call"});
        if is_only_call && speaks(&later[0]) && !later.iter().any(|step| needs_name(step) || step["until"] == "call") {
            self.steps.remove(call.step);
            self.owners.remove(call.step);
        }
        true
    }

    pub fn result_of(&mut self, call: &Call) -> Drawn {
        let mut result = self.draw_message(Subject::Result(Side::Server, call.method), &[]);
        if call.method != "tools/call" {
            return result;
        }
        if let Some(schema) = call.tool.as_ref().and_then(|tool| tool.output.as_ref()) {
            let content = self.within("structured", |script| script.value_for(schema));
            result.set_optional("structuredContent", Drawn::exact(content));
        } else if self.choices.has("structured-content") {
            let content = self.within("structured-content", |script| match script.cell.revision.is_modern() {
                true if script.choices.has("output-of-any-type") => script.any_json(),
                _ => script.any_object(),
            });
            result.set_optional("structuredContent", Drawn::exact(content));
        }
        if self.choices.has("not-an-error") {
            result.value["isError"] = false.into();
            result.pattern["isError"] = json!({"$not": true});
        }
        result
    }

    /// The choices of the result are those from `before` on.
    fn rule_of_result(&self, call: &Call, has_varied: bool, before: usize) -> &'static str {
        match call.method {
            _ if self.choices.has_used_since("optional-members", before) => "jsonrpc/keeps-defined-members",
            "tools/call" if has_varied || call.tool.is_some() => "tools/accepts-legal-results",
            "prompts/get" if has_varied => "prompts/passed-on-whole",
            "resources/read" if has_varied => "resources/text-and-blob",
            _ if self.state.has_failed => "jsonrpc/failure-spares-other-calls",
            _ if let Some(rule) = self.state.rule => rule,
            _ if call.has_company => "jsonrpc/matches-responses-by-id",
            _ => BASE_PROTOCOL,
        }
    }

    /// Says how long the result of a read may be cached. Gives the step that lets a short time pass.
    fn let_cache(&mut self, call: &Call, result: &mut Value) -> Option<Value> {
        let uri = call.params["uri"].clone();
        if !self.cell.revision.is_modern() {
            return None;
        }
        let lifetime = self.pooled("cached-read");
        let ttl_ms = lifetime["ttlMs"].as_u64().unwrap_or(0);
        if ttl_ms > 0 {
            merge(result, lifetime);
        }
        match ttl_ms {
            0 | 1 => self.state.stale.push((uri, "caching/refetch-when-stale")),
            _ if call.rounds > 0 => self.state.stale.push((uri, "caching/never-mrtr-results")),
            _ => self.state.cached.push(uri),
        }
        (ttl_ms == 1).then(|| json!({"pause": "10ms"}))
    }

    fn fail(&mut self, call: &Call) {
        self.state.has_failed = true;
        if call.takes_default_result() && self.can("errors") && self.choices.has("url-required") {
            return self.within("url-required", |script| script.demand_url_visit(call));
        }
        let words = if self.choices.has("empty-text") { String::new() } else { format!("Failure {}", self.mark()) };
        let mut error = Drawn::object();
        error.set("code", Drawn::exact(self.pooled("error-codes")));
        error.value["message"] = match self.pooled("odd-text") {
            Value::String(text) => format!("{words} {text}").into(),
            _ => words.as_str().into(),
        };
        if self.choices.has("error-data") {
            let data = Drawn::exact(self.within("error-data", |script| match script.pooled("error-members") {
                Value::Null => script.any_json(),
                members => members,
            }));
            error.value["data"] = data.value;
            if !error.value["data"].is_null() {
                error.pattern["data"] = data.pattern;
            }
        }
        let mut reply = json!({"error": error.value});
        if !self.has_stream(call)
            && let Some(status) = self.choices.variant("error-status")
        {
            reply["status"] = status.value.clone();
        }
        self.step(self.aimed(json!({"reply": reply}), call));
        if !self.can("results") {
            return self.step(json!({"await": call.name, "rule": "tools/errors-reach-application"}));
        }
        let has_details = self.can("errors") && self.choices.keeps("details");
        if !has_details || self.choices.keeps("message") {
            let told = json!({"$contains": words});
            let as_result = json!({"ok": {"isError": true, "content": [{"text": told}]}});
            let returns = json!({"$either": [{"error": {"message": told}}, as_result]});
            self.step(
                json!({"await": call.name, "returns": returns, "rule": "jsonrpc/error-message-reaches-application"}),
            );
        }
        if has_details {
            self.set_up(json!({"client": {"errors": true}}));
            let rule = "jsonrpc/error-code-and-data-reach-application";
            self.step(json!({"await": call.name, "returns": {"error": error.pattern}, "rule": rule}));
        }
    }

    /// An error needs no structured content, whatever the tool's output schema.
    fn fail_in_result(&mut self, call: &Call) {
        let mut result = self.result_of(&Call { tool: None, ..call.clone() });
        if !call.takes_default_result() {
            result.value.as_object_mut().and_then(|members| members.shift_remove("structuredContent"));
            result.overlook("structuredContent");
        }
        result.set("isError", Drawn::exact(true.into()));
        self.step(self.aimed(json!({"reply": {"result": result.value}}), call));
        let error = match result.value["content"][0]["text"].as_str().filter(|text| text.starts_with("Text ")) {
            Some(text) => json!({"message": {"$contains": text}}),
            None => json!("$present"),
        };
        let returns = json!({"$either": [{"ok": result.pattern}, {"error": error}]});
        self.step(json!({"await": call.name, "returns": returns, "rule": "tools/errors-reach-application"}));
    }

    fn fail_over_http(&mut self, call: &Call) {
        self.state.has_failed = true;
        let reply = self.pooled("http-error");
        self.step(self.aimed(json!({"reply": reply}), call));
        self.step(json!({"await": call.name, "rule": "http/error-ends-call"}));
    }

    fn lose_stream(&mut self, call: &Call) {
        self.state.has_failed = true;
        self.state.has_lost_call = true;
        let how = self.disruption();
        self.step(self.aimed(json!({"disrupt": how}), call));
        self.step(json!({"await": call.name, "rule": "lifecycle/lost-call-ends"}));
    }

    pub fn disruption(&mut self) -> &'static str {
        if self.choices.has("abrupt") { "break" } else { "drop" }
    }

    fn cancel(&mut self, call: &Call) {
        self.state.has_failed = true;
        self.step(json!({"do": {"cancel": call.name}}));
        let rule = match (self.cell.transport, self.cell.revision.is_modern()) {
            (Transport::Http, true) => Some("cancellation/http-by-closing-stream"),
            (Transport::Http, false) => Some("http/cancel-by-notification"),
            (_, true) => Some("cancellation/stdio-by-notification"),
            (_, false) => None,
        };
        self.expect_cancellation(call, rule);
        self.step(json!({"await": call.name, "rule": "cancellation/needs-no-response"}));
    }

    pub fn time_out(&mut self) {
        let at = self.open_call(Wish { time_limit: Some(TIME_LIMIT_MS), is_of_own_tool: true, ..Wish::default() });
        let call = self.state.calls.remove(at);
        self.state.has_failed = true;
        self.step(json!({"pause": format!("{TIME_LIMIT_MS}ms")}));
        self.step(json!({"await": call.name, "returns": {"error": "$present"}, "rule": "lifecycle/request-timeouts"}));
        let rule = (self.cell.revision > Revision::V2024_11_05).then_some("lifecycle/cancel-on-timeout");
        self.expect_cancellation(&call, rule);
        self.go_on_with_others();
    }

    fn expect_cancellation(&mut self, call: &Call, rule: Option<&str>) {
        if rule.is_none() || !self.choices.keeps("told") {
            return;
        }
        let id = format!("${}.id", call.retry.as_ref().unwrap_or(&call.name));
        let pattern = match self.is_http() && self.cell.revision.is_modern() {
            true => json!({"event": "closed"}),
            false => json!({"method": "notifications/cancelled", "params": {"requestId": id}}),
        };
        self.checked_step(json!({"expect": pattern}), rule);
    }
}

fn call_message(call: &Call) -> Value {
    json!({"method": call.method, "params": call.params})
}

/// A client may refuse a result whose schema is in a dialect that it does not know.
pub fn returns(call: &Call, result: Value) -> Value {
    match call.tool.as_ref().and_then(|tool| tool.output.as_ref()) {
        Some(schema) if schema.is_of_other_dialect() => json!({"$either": [{"ok": result}, {"error": "$present"}]}),
        _ => json!({"ok": result}),
    }
}
