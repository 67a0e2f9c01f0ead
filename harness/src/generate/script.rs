//! A conversation while it is being written. Each other file here adds its moves to [`Script`].
//!
//! A move sets up all that it needs, such as a capability or an open call. So any move can be taken away.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::{
    calls::{Call, MOST_ROUNDS, Wish},
    choices::{Choice, Choices},
    elicitation::Form,
    extensions::EventStream,
    feature::{self, Feature},
    lists::Item,
    questions::Held,
    sampling::Sampler,
    subscriptions::Subscription,
    values::merge,
};
use crate::protocol::{Cell, Transport};

pub const MOST_MOVES: usize = 24;

/// How often in a hundred a place for a move is filled.
const MOVE_CHANCE: u8 = 90;

/// The name of a move, and the function that writes it.
type Move = (&'static str, fn(&mut Script));

const MOVES: [Move; 34] = [
    ("call", |script| _ = script.open_call(Wish::default())),
    ("ping", |script| script.ask("ping")),
    ("roots", |script| script.ask("roots")),
    ("sampling", |script| script.ask("sampling")),
    ("elicitation", |script| script.ask("elicitation")),
    ("state-only", |script| script.ask("state-only")),
    ("unknown-method", |script| script.ask("unknown-method")),
    ("list", |script| script.list()),
    ("log", |script| script.log()),
    ("progress", |script| script.progress()),
    ("unknown-notification", |script| script.notify_of_unknown()),
    ("early-answer", |script| script.end_one_call()),
    ("roots-change", |script| script.change_roots()),
    ("roots-fail", |script| script.break_roots()),
    ("list-change", |script| script.change_list()),
    ("resource-update", |script| script.update_resource()),
    ("subscription-end", |script| script.end_a_subscription()),
    ("subscription-refused", |script| script.refuse_subscription()),
    ("completion", |script| script.complete()),
    ("together", |script| script.call_together()),
    ("own-ping", |script| script.ping_server()),
    ("set-level", |script| script.set_level()),
    ("held-callback", |script| script.hold_callback()),
    ("timeout", |script| script.time_out()),
    ("resume", |script| script.resume()),
    ("get-stream-ends", |script| script.end_get_stream()),
    ("session-expiry", |script| script.expire_session()),
    ("tokens-expire", |script| script.expire_tokens()),
    ("own-task", |script| script.ask_for_task()),
    ("skill", |script| script.use_skill()),
    ("events", |script| script.follow_events()),
    ("second-client", |script| script.ask_second_client()),
    ("server-leaves", |script| script.leave()),
    ("close", |script| script.close()),
];

pub struct Script<'a> {
    pub choices: Choices<'a>,
    pub cell: Cell,
    /// The case without its steps.
    pub setup: Value,
    /// The steps before any move: connecting, logging in, and waiting for the GET stream.
    pub opening: Vec<Value>,
    pub steps: Vec<Value>,
    /// For each step, the path of the move that wrote it.
    pub owners: Vec<String>,
    pub state: State,
}

/// What the moves so far have brought about.
#[derive(Default)]
pub struct State {
    /// The rule that a plain call breaks if it fails with this setup.
    pub rule: Option<&'static str>,
    /// How often each name of a step has been given.
    names: BTreeMap<&'static str, usize>,
    /// The latest number that made a value unique.
    marks: usize,
    /// No move can follow.
    pub is_over: bool,
    /// The open calls, oldest first.
    pub calls: Vec<Call>,
    /// The call that was opened last, even if it has ended. A step without `to` is about it.
    pub latest: Option<Call>,
    /// A request has failed, has been cancelled or has lost its stream.
    pub has_failed: bool,
    /// The same, of a call that has lost its stream.
    pub has_lost_call: bool,
    /// The ids that the server has given its requests.
    pub ids: Vec<Value>,
    pub held: Vec<Held>,
    /// The methods of which the application may have a message that no step has taken.
    pub untaken: BTreeSet<&'static str>,
    pub roots: Option<Vec<Value>>,
    /// The roots have changed, and have not been listed since.
    pub has_unlisted_change: bool,
    pub sampler: Option<Sampler>,
    pub form: Option<Form>,
    /// Those of the four lists that have further items, by their place in `LISTS`.
    pub lists: [Option<Vec<Item>>; 4],
    /// The application has listed the tools as they are now.
    pub knows_tools: bool,
    /// The URIs that the client may have a fresh result for.
    pub cached: Vec<Value>,
    /// For some URIs, the rule by which the client must read them anew.
    pub stale: Vec<(Value, &'static str)>,
    pub subscriptions: Vec<Subscription>,
    pub event_streams: Vec<EventStream>,
    /// The lowest log level that the application wants, by its place among the levels.
    pub level: usize,
    pub has_lost_get_stream: bool,
    pub has_had_task: bool,
    /// The value that is being drawn goes into a header, or into the client's setup, where `$text` means nothing.
    pub keeps_text_short: bool,
}

/// Gives the choice at `path` another value. A move that becomes another keeps the call that it had opened for itself.
pub fn replace(choices: &mut Vec<Choice>, path: &str, value: usize) {
    let Some(choice) = choices.iter_mut().find(|choice| choice.path == path && choice.value > value) else { return };
    choice.value = value;
    if path.parse::<usize>().is_err() {
        return;
    }
    let is_call = value == feature::named("call").index + 1;
    choices.retain(|choice| !is_call || choice.path == path || !choice.is_within(path));
    let (beside, new_path) = (format!("{path}-"), if is_call { path.to_owned() } else { format!("{path}-call") });
    for choice in choices.iter_mut().filter(|choice| choice.path.starts_with(&beside)) {
        if let Some((_, rest)) = choice.path.split_once("-call") {
            choice.path = format!("{new_path}{rest}");
        }
    }
}

/// Whether the feature is a move. The others in `moves.yaml` say how a move goes.
pub fn is_move(feature: &Feature) -> bool {
    MOVES.iter().any(|(name, _)| *name == feature.name)
}

pub fn with_rule(mut step: Value, rule: Option<&str>) -> Value {
    if let Some(rule) = rule {
        step["rule"] = rule.into();
    }
    step
}

impl<'a> Script<'a> {
    /// Gives the case, the path of the move that wrote each step, and the choices that were made.
    pub fn write(choices: Choices<'a>) -> (Value, Vec<String>, Vec<Choice>) {
        let cell = choices.ground.cell;
        let (opening, steps, owners) = Default::default();
        let mut script = Script { choices, cell, setup: json!({}), opening, steps, owners, state: State::default() };
        script.open();
        for place in 0..script.choices.most_moves() {
            // A further move would need a further call.
            let is_spent = !script.can("calls") && script.state.calls.iter().any(|call| call.rounds >= MOST_ROUNDS);
            if !script.state.is_over && !is_spent {
                script.write_move(&place.to_string());
            }
        }
        script.conclude();
        let Script { mut setup, opening, steps, mut owners, choices, .. } = script;
        owners.splice(..0, opening.iter().map(|_| String::new()));
        setup["steps"] = opening.into_iter().chain(steps).collect();
        (setup, owners, choices.made)
    }

    fn write_move(&mut self, place: &str) {
        let possible: Vec<_> = MOVES.iter().map(|(name, _)| *name).filter(|name| self.can_make(name)).collect();
        let Some(chosen) = self.choices.one_of(place, MOVE_CHANCE, &possible) else { return };
        if !self.state.held.is_empty() && !self.beside(place, "hold", |script| script.choices.has("during-callback")) {
            self.release_callbacks();
        }
        let (_, write) = MOVES.iter().find(|(name, _)| *name == chosen).expect("it was chosen among these");
        self.within(place, write);
    }

    fn can_make(&self, name: &str) -> bool {
        let is_modern = self.cell.revision.is_modern();
        match name {
            "early-answer" => self.state.calls.len() > 1,
            // A client may take tokens that keep running out at once for a server that takes none.
            "tokens-expire" => self.steps.iter().filter(|step| step["disrupt"] == "expire-tokens").count() < 2,
            // A GET stream that comes back late would be taken for the resumption of a call.
            "get-stream-ends" | "resume" => !self.state.has_lost_get_stream,
            // From 2026-07-28 only the application can ask for log messages and for updates.
            "log" => !is_modern || self.can("requests"),
            "list-change" | "resource-update" => !is_modern || self.can("subscriptions") && self.can("notifications"),
            _ => true,
        }
    }

    fn conclude(&mut self) {
        if self.state.is_over {
            return;
        }
        self.release_callbacks();
        self.end_last_calls();
        self.end_subscriptions();
        if self.state.has_lost_call && !self.choices.has_used("session-expiry") && self.choices.keeps("next-call") {
            self.step(json!({"do": "call", "rule": "jsonrpc/failure-spares-other-calls"}));
        }
        self.forbid_needless_resumption();
        if self.steps.is_empty() && self.setup.get("auth").is_none() {
            self.checked_step(json!({"do": "call"}), self.state.rule);
        }
    }

    /// Makes the choices of `write` inside the one with this label.
    pub fn within<T>(&mut self, label: &str, write: impl FnOnce(&mut Self) -> T) -> T {
        self.at(&self.choices.path_to(label), write)
    }

    /// Makes them at a path of their own, whichever move is being written.
    pub fn at<T>(&mut self, path: &str, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.choices.path, path.to_owned());
        let written = write(self);
        self.choices.path = outer;
        written
    }

    /// Makes them for the move at `place`, but not inside its own choice, since they would matter with any move.
    pub fn beside<T>(&mut self, place: &str, label: &str, write: impl FnOnce(&mut Self) -> T) -> T {
        self.at(&format!("{place}-{label}"), write)
    }

    pub fn can(&self, ability: &str) -> bool {
        self.choices.ground.can(ability)
    }

    pub fn is_http(&self) -> bool {
        self.cell.transport == Transport::Http
    }

    pub fn step(&mut self, step: Value) {
        let owner = self.choices.path.split('/').next().unwrap_or_default();
        self.owners.push(owner.to_owned());
        self.steps.push(step);
    }

    pub fn checked_step(&mut self, step: Value, rule: Option<&str>) {
        self.step(with_rule(step, rule));
    }

    /// `call`, then `call-2` and so on.
    pub fn name(&mut self, kind: &'static str) -> String {
        let count = self.state.names.entry(kind).or_default();
        *count += 1;
        if *count == 1 { kind.to_owned() } else { format!("{kind}-{count}") }
    }

    /// A number that no other value of the conversation has.
    pub fn mark(&mut self) -> usize {
        self.state.marks += 1;
        self.state.marks
    }

    pub fn set_up(&mut self, changes: Value) {
        if changes["server"].get("capabilities").is_some() && self.setup["server"]["capabilities"].is_null() {
            self.setup["server"]["capabilities"] = json!({"tools": {}, "prompts": {}, "resources": {}});
        }
        merge(&mut self.setup, changes);
    }

    pub fn declare(&mut self, capabilities: Value) {
        self.set_up(json!({"server": {"capabilities": capabilities}}));
    }

    /// Has the server answer `method` with these members from now on.
    pub fn answer_with(&mut self, method: &str, members: Value) {
        if self.setup["server"]["results"][method].is_null() {
            return self.set_up(json!({"server": {"results": {method: members}}}));
        }
        self.step(json!({"offer": {"results": {method: members}}}));
    }

    /// Has the application take `patterns.len()` messages with this method, by `verb`. They may come in any order.
    pub fn take(&mut self, verb: &str, method: &'static str, patterns: Vec<Value>, rule: &str) -> bool {
        let ability = if verb == "callback" { "callbacks" } else { "notifications" };
        let can_take = self.can(ability) && self.can("results") && !self.state.untaken.contains(method);
        if !can_take || !self.choices.keeps(&format!("taken-{}", method.replace('/', "-"))) {
            self.state.untaken.insert(method);
            return false;
        }
        if verb == "notification" {
            self.set_up(json!({"client": {"notifications": true}}));
        }
        let wanted = match &patterns[..] {
            [only] => only.clone(),
            several => json!({"$either": several}),
        };
        for _ in patterns {
            let name = self.name("received");
            self.step(json!({"do": {verb: method}, "as": name}));
            self.step(json!({"await": name, "returns": {"ok": wanted}, "rule": rule}));
        }
        true
    }
}
