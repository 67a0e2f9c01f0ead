//! The calls that the application makes. Each stays open until a later move needs it gone, so that things happen inside it.

use serde_json::{Value, json};

use super::{script::Script, tools::Tool, values::Drawn};
use crate::{
    protocol::{Revision, Side, schema::Subject},
    services::mcp::{
        Habit,
        answers::{PROMPT, TOOL},
    },
};

pub const BASE_PROTOCOL: &str = "lifecycle/base-protocol-supported";
pub const STAYS_USABLE: &str = "lifecycle/stays-usable";

/// A client may well limit the calls that it has open, but not to fewer.
const MOST_OPEN_CALLS: usize = 3;

/// The specification's limit on the values of one completion.
const MOST_COMPLETIONS: u64 = 100;

/// A client may limit the round trips or resumptions of one call, but not to fewer.
pub const MOST_ROUNDS: usize = 3;

#[derive(Clone, Default)]
pub struct Call {
    pub name: String,
    /// The name under which the server holds it, if that is not its own.
    pub retry: Option<String>,
    /// The path of its choices.
    pub path: String,
    /// The place of its `do` among the steps.
    pub step: usize,
    pub method: &'static str,
    pub params: Value,
    /// `None` for the server's own tool.
    pub tool: Option<Tool>,
    /// Its tool's definition has changed since.
    pub is_outdated: bool,
    pub is_task: bool,
    /// A library may have such calls only in a part of its API that has no round trips, and no way to cancel.
    pub has_time_limit: bool,
    pub wants_progress: bool,
    pub wants_log: bool,
    pub progress: Option<f64>,
    /// Another call was open beside it.
    pub has_company: bool,
    /// The server has sent something inside it, so over HTTP its response is an event stream.
    pub has_stream: bool,
    /// How many round trips or resumptions it has had.
    pub rounds: usize,
    /// It may not be answered from a cache, by this rule.
    pub cache_rule: Option<&'static str>,
}

/// What a move needs of a call.
#[derive(Clone, Default)]
pub struct Wish {
    pub progress: bool,
    pub log: bool,
    pub uri: Option<Value>,
    /// The client may fail it.
    pub is_optional: bool,
    pub is_of_own_tool: bool,
    /// In milliseconds.
    pub time_limit: Option<u64>,
}

impl Call {
    pub fn is_of_own_tool(&self) -> bool {
        self.method == "tools/call" && self.tool.is_none()
    }

    /// Whether the server's default result would do for it, as it must if the client sends it again.
    pub fn takes_default_result(&self) -> bool {
        self.tool.as_ref().is_none_or(|tool| tool.output.is_none() && !tool.is_task)
    }
}

impl Script<'_> {
    /// The place of an open call that has what the move wishes for. It opens one if need be.
    pub fn call_for(&mut self, wish: Wish) -> usize {
        let suits = |call: &Call| {
            (call.wants_progress || !wish.progress) && (call.wants_log || !wish.log) && self.can_speak_in(call)
        };
        let suitable: Vec<_> = (0..self.state.calls.len()).filter(|at| suits(&self.state.calls[*at])).collect();
        match suitable[..] {
            [] => self.open_call_for_move(wish),
            [.., older, _] if self.choices.has("older-call") => older,
            [.., latest] => latest,
        }
    }

    pub fn can_speak_in(&self, call: &Call) -> bool {
        let is_hurried = call.has_time_limit && self.cell.revision.has_round_trips();
        let is_task = call.tool.as_ref().is_some_and(|tool| tool.is_task);
        call.rounds < MOST_ROUNDS && !is_hurried && !is_task && !self.is_waiting_for_callback(call)
    }

    /// Opens a call whose choices would matter with any move.
    pub fn open_call_for_move(&mut self, wish: Wish) -> usize {
        let place = self.choices.path.replace('/', "-");
        self.beside(&place, "call", |script| script.begin_call(wish, false))
    }

    pub fn open_call(&mut self, wish: Wish) -> usize {
        self.begin_call(wish, true)
    }

    /// A tool that needs a task of 2025-11-25 is only for a call that stands by itself.
    fn begin_call(&mut self, wish: Wish, may_be_task: bool) -> usize {
        self.make_room(true);
        let mut call = Call { path: self.choices.path.clone(), ..Call::default() };
        self.choose_target(&mut call, &wish, may_be_task);
        let request = self.request_of(&mut call, &wish, may_be_task);
        let has_company = !self.state.calls.is_empty();
        call.has_company = has_company;
        self.state.calls.iter_mut().for_each(|other| other.has_company = true);
        call.name = self.name("call");
        call.step = self.steps.len();

        let is_plain = request == json!({"params": {"name": TOOL, "arguments": {"a": 1, "b": 2}}});
        let mut step =
            json!({"do": if is_plain { json!("call") } else { json!({"request": request}) }, "as": call.name});
        if wish.is_optional || has_company && !self.is_known_to_overlap() {
            step["optional"] = true.into();
        }
        let rule = call.cache_rule.or(self.state.has_failed.then_some("jsonrpc/failure-spares-other-calls"));
        // With a time limit, a slow client may rightly give up before the call has arrived.
        self.checked_step(step, rule.filter(|_| wish.time_limit.is_none()));
        self.check_request(&call);
        self.state.latest = Some(call.clone());
        self.state.calls.push(call);
        self.state.calls.len() - 1
    }

    /// A client may do one thing at a time, and more so while it holds a lock on its tokens.
    pub fn is_known_to_overlap(&self) -> bool {
        self.choices.ground.shown.contains("overlap") && self.setup.get("auth").is_none()
    }

    /// Before the application does something: ends the open calls, unless it is to happen beside them.
    pub fn make_room(&mut self, is_for_call: bool) {
        let has_room = self.state.calls.len() < MOST_OPEN_CALLS && (is_for_call || self.is_known_to_overlap());
        let place = self.choices.path.replace('/', "-");
        if self.state.calls.is_empty() || has_room && self.beside(&place, "room", |it| it.choices.has("overlap")) {
            return;
        }
        self.end_calls();
    }

    fn choose_target(&mut self, call: &mut Call, wish: &Wish, may_be_task: bool) {
        if let Some(uri) = &wish.uri {
            return self.target_resource(call, uri.clone());
        }
        let earlier = self.state.latest.clone().filter(|earlier| self.can_repeat(earlier, may_be_task));
        let kinds = ["own-tool", "prompt", "resource", "same-again"];
        let kinds = &kinds[..if wish.is_of_own_tool { 0 } else { 3 + usize::from(earlier.is_some()) }];
        match (self.choices.one_of("target", 65, kinds), earlier) {
            (Some("same-again"), Some(earlier)) if earlier.method == "resources/read" => {
                self.target_resource(call, earlier.params["uri"].clone());
            }
            (Some("same-again"), Some(earlier)) => {
                (call.method, call.params, call.tool) = (earlier.method, earlier.params, earlier.tool);
                call.params.as_object_mut().and_then(|params| params.shift_remove("_meta"));
            }
            (Some("own-tool"), _) => self.within("target", |script| script.target_tool(call, may_be_task)),
            (Some("prompt"), _) => self.within("target", |script| script.target_prompt(call)),
            (Some("resource"), _) => {
                let unavailable = self.unavailable_uris();
                let uri = self.within("target", |script| script.uri(|uri| !unavailable.contains(uri)));
                self.target_resource(call, uri);
            }
            _ => self.target_own_tool(call),
        }
    }

    fn can_repeat(&self, earlier: &Call, may_be_task: bool) -> bool {
        let is_task = earlier.tool.as_ref().is_some_and(|tool| tool.is_task);
        !earlier.is_outdated && (may_be_task || !is_task) && !self.unavailable_uris().contains(&earlier.params["uri"])
    }

    /// A read of these need not reach the server: the client may have cached them, or may share a read that is open.
    pub fn unavailable_uris(&self) -> Vec<Value> {
        let open = self.state.calls.iter().filter_map(|call| call.params.get("uri"));
        open.chain(&self.state.cached).cloned().collect()
    }

    fn target_own_tool(&mut self, call: &mut Call) {
        let a = if self.state.latest.is_none() { 1 } else { 10 * self.mark() };
        (call.method, call.params) = ("tools/call", json!({"name": TOOL, "arguments": {"a": a, "b": 2}}));
    }

    fn target_tool(&mut self, call: &mut Call, may_be_task: bool) {
        let mut tools: Vec<_> = self.items_of(0).iter().filter_map(|item| item.tool.clone()).collect();
        tools.retain(|tool| may_be_task || !tool.is_task);
        if tools.is_empty() {
            return self.target_own_tool(call);
        }
        let tool = tools.swap_remove(self.choices.number("which", tools.len()));
        let needs_listing = tool.is_task || self.choices.has_used("mirrored") || self.choices.has_used("list-change");
        if !self.state.knows_tools && (needs_listing || !self.choices.has("unlisted")) {
            self.within("listing", |script| {
                script.make_room(false);
                script.list_all(0, None);
            });
        }
        call.params = json!({"name": tool.name});
        if tool.input.has_required() || !self.choices.has("no-arguments") {
            call.params["arguments"] = self.within("arguments", |script| script.value_for(&tool.input));
        }
        (call.method, call.tool) = ("tools/call", Some(tool));
    }

    fn target_prompt(&mut self, call: &mut Call) {
        let name = if self.choices.has("non-ascii-prompt") { "grüße 世界" } else { PROMPT };
        (call.method, call.params) = ("prompts/get", json!({"name": name}));
        if name == PROMPT && !self.choices.has("no-arguments") {
            call.params["arguments"] = json!({"who": self.within("who", Self::text)});
        }
    }

    fn target_resource(&mut self, call: &mut Call, uri: Value) {
        call.cache_rule = self.state.stale.iter().rfind(|(stale, _)| *stale == uri).map(|(_, rule)| *rule);
        (call.method, call.params) = ("resources/read", json!({"uri": uri}));
    }

    fn request_of(&mut self, call: &mut Call, wish: &Wish, stands_by_itself: bool) -> Value {
        let is_modern = self.cell.revision.is_modern();
        if self.choices.has("own-meta") {
            call.params["_meta"] = json!({"com.example/trace": self.within("own-meta", Self::text)});
        }
        call.wants_log = wish.log;
        if wish.log {
            call.params["_meta"]["io.modelcontextprotocol/logLevel"] = "debug".into();
        }
        let mut request = json!({"method": call.method, "params": call.params});
        if call.method == "tools/call" {
            request = json!({"params": call.params});
            let may_be_task = is_modern && wish.time_limit.is_none();
            call.is_task =
                call.tool.as_ref().is_some_and(|tool| tool.is_task) || may_be_task && self.choices.has("task");
        }
        if call.is_task {
            self.offer_tasks();
            request["task"] = true.into();
        }
        call.wants_progress = wish.progress || self.choices.has("asks-for-progress");
        if call.wants_progress {
            request["progress"] = true.into();
        }
        let may_have_limit = !call.is_task && (stands_by_itself || !is_modern);
        if let Some(limit) =
            wish.time_limit.or_else(|| (may_have_limit && self.choices.has("time-limit")).then_some(60_000))
        {
            call.has_time_limit = true;
            request["timeoutMs"] = limit.into();
        }
        request
    }

    /// What the application gave must reach the server unchanged.
    pub fn check_request(&mut self, call: &Call) {
        let exact = |member: &str| call.params.get(member).map(|value| Drawn::exact(value.clone()).pattern);
        let (target, rule) = match call.method {
            "tools/call" => ("name", "tools/arguments-as-given"),
            "prompts/get" => ("name", "prompts/passed-on-whole"),
            _ => ("uri", "resources/uri-sent-unchanged"),
        };
        if self.can("results") && self.choices.keeps("sent") {
            let mut params = json!({target: call.params[target]});
            // No arguments and empty ones are the same.
            if let Some(arguments) = exact("arguments").filter(|_| call.params["arguments"] != json!({})) {
                params["arguments"] = arguments;
            }
            self.step(json!({"expect": {"method": call.method, "params": params}, "rule": rule}));
        }
        if call.params["_meta"].get("com.example/trace").is_some() && self.choices.keeps("meta-sent") {
            let pattern = json!({"method": call.method, "params": {"_meta": call.params["_meta"]}});
            self.step(json!({"expect": pattern, "rule": "meta/application-keys-sent"}));
        }
        // Without a token the server could not report progress, and the rest would show nothing.
        if call.wants_progress {
            self.step(json!({"expect": {"method": call.method, "params": {"_meta": {"progressToken": "$present"}}}}));
        }
        let headers = call.tool.as_ref().map(|tool| tool.input.mirrored_headers(&call.params["arguments"]));
        if let Some(headers) = headers.filter(|headers| !headers.is_empty() && self.choices.keeps("headers-sent")) {
            let pattern = json!({"method": call.method, "http": {"headers": headers}});
            self.step(json!({"expect": pattern, "rule": "http/param-headers-mirrored"}));
        }
    }

    /// Whether a step is about it without naming it.
    pub fn is_players_call(&self, call: &Call) -> bool {
        call.retry.is_none() && self.state.latest.as_ref().is_some_and(|latest| latest.name == call.name)
    }

    /// `step` with the `to` that it needs in order to be about `call`.
    pub fn aimed(&self, mut step: Value, call: &Call) -> Value {
        if !self.is_players_call(call) {
            step["to"] = call.retry.as_ref().unwrap_or(&call.name).as_str().into();
        }
        step
    }

    /// The server speaks inside the open call at this place.
    pub fn step_inside(&mut self, at: usize, step: Value) {
        self.state.calls[at].has_stream = true;
        self.step(self.aimed(step, &self.state.calls[at]));
    }

    pub fn streams_replies(&self) -> bool {
        let habits: Vec<Habit> = serde_json::from_value(self.setup["server"]["habits"].clone()).unwrap_or_default();
        habits.into_iter().any(Habit::streams_replies)
    }

    pub fn complete(&mut self) {
        self.make_room(false);
        self.declare(json!({"completions": {}}));
        let target = match self.choices.has("resource") {
            true => json!({"type": "ref/resource", "uri": self.pooled("uri-templates")}),
            false => json!({"type": "ref/prompt", "name": PROMPT}),
        };
        let mut params = json!({"ref": target, "argument": {"name": "who", "value": self.within("value", Self::text)}});
        let detail = || ("params.context".to_owned(), "`context` in `params`".to_owned());
        if self.cell.revision >= Revision::V2025_06_18 && self.choices.has_one("optional-members", "context", detail) {
            params["context"] = json!({"arguments": {"town": self.within("context", Self::text)}});
        }
        let method = "completion/complete";
        let mut result =
            self.within("result", |script| script.draw_message(Subject::Result(Side::Server, method), &[]));
        if self.choices.has("many-items") {
            let values = json!([{"$many": MOST_COMPLETIONS, "of": "value {n}"}]);
            result.value["completion"]["values"] = values.clone();
            result.pattern["completion"]["values"] = values;
        }
        let listed = result.value["completion"]["values"].as_array().map_or(0, Vec::len) as u64;
        let listed =
            if result.value["completion"]["values"][0].is_object() { listed.max(MOST_COMPLETIONS) } else { listed };
        if result.value["completion"]["total"].as_u64().is_some_and(|total| total < listed) {
            result.value["completion"]["total"] = listed.into();
            result.pattern["completion"]["total"] = listed.into();
        }
        self.answer_with(method, result.value);
        let name = self.name("completing");
        self.step(json!({"do": {"request": {"method": method, "params": params}}, "as": name}));
        self.step(json!({"await": name, "returns": {"ok": result.pattern}, "rule": "jsonrpc/keeps-defined-members"}));
        if self.choices.keeps("sent") {
            let pattern = json!({"method": method, "params": params});
            let rule = (self.cell.revision >= Revision::V2025_06_18).then_some("completion/sends-earlier-arguments");
            self.checked_step(json!({"expect": pattern, "until": name}), rule.or(Some(BASE_PROTOCOL)));
        }
    }

    /// The calls are made without waiting for each other, so their messages may be written at the same time.
    pub fn call_together(&mut self) {
        self.end_calls();
        let mut calls = Vec::new();
        for place in 0..2 + usize::from(self.choices.has("several-items")) {
            let note = self.within(&place.to_string(), Self::text);
            calls.push(json!({"params": {"name": TOOL, "arguments": {"a": 10 * self.mark(), "b": 2, "note": note}}}));
        }
        self.step(json!({"do": {"together": calls}, "rule": "jsonrpc/matches-responses-by-id"}));
        self.state.latest = None;
    }

    pub fn ping_server(&mut self) {
        self.make_room(false);
        self.step(json!({"do": {"request": {"method": "ping"}}}));
    }
}
