//! The client's own requests and notifications, retries among them.

use std::rc::Rc;

use serde_json::Value;

use super::{Check, Origin, Turn, breach, hear, panel};
use crate::{
    protocol::{
        Kind, Message, Side,
        id::Id,
        json::{self, pointer_step},
        message::{CALLS, INITIALIZED, LIST_CHANGED, PROGRESS, same_call},
        schema::{Subject, Violation},
    },
    rules::facts::*,
    transcript::{Frame, Mode},
};

impl Turn<'_> {
    /// Keeps track of a request or notification, and if it is `judged` shows it to the rules.
    pub(super) fn call(&mut self, said: &Rc<Said>, frame: &Frame, judged: bool) {
        let is_request = said.kind() == Kind::Request;
        let mut command = if is_request { self.claim_command(said) } else { None };
        let round = if command.is_none() { self.take_round(said) } else { None };
        command = command.or(round.as_ref().and_then(|round| round.command));
        self.commanded = command.is_some();
        if judged {
            let subject = if is_request { Subject::Request } else { Subject::Notification };
            let mut violations = self.schemas.check(self.revision, subject(Side::Client, said.method()), said);
            // Each of these is held to the type of the request that it answers, which the schema cannot know.
            violations.iter_mut().for_each(|all| all.retain(|one| !one.pointer.starts_with("/params/inputResponses/")));
            self.violations(violations, said.method(), said, None);
            self.meta(said, "/params");
            match is_request {
                true => hear!(self, OnRequest, Some(said), &said.value),
                false => hear!(self, OnNotification, Some(said), &said.value),
            };
            if round.is_some() || self.revision.is_modern() && said.is_retry() {
                self.retry(Retry { said: said.clone(), round });
            }
        }
        self.track_handshake(said);
        self.ledger.introduce(said);
        if is_request {
            let id = Id::of(&said["id"]);
            if said.method() == "initialize" {
                self.session.used = Default::default();
            }
            self.session.used.insert(id.clone());
            self.session.calls.insert(id, Call { said: said.clone(), link: frame.link, command });
        } else if said.method() == LIST_CHANGED {
            let application = &mut *self.application;
            application.announced = (application.announced + 1).min(application.grants.len().saturating_sub(1));
        } else if let (PROGRESS, Some(value)) = (said.method(), said.params()["progress"].as_f64()) {
            self.session.progress.entry(Id::of(&said.params()["progressToken"])).and_modify(|last| *last = value);
        }
    }

    fn track_handshake(&mut self, said: &Rc<Said>) {
        let handshake = &mut self.session.handshake;
        handshake.initialized |= said.method() == INITIALIZED;
        match (said.method(), &handshake.request, &handshake.response) {
            ("initialize", ..) => handshake.request = Some(said.clone()),
            ("ping", ..) => {}
            (_, None, _) if self.revision.is_modern() => {}
            (_, None, _) => drop(handshake.before_request.get_or_insert_with(|| said.clone())),
            (_, _, None) if handshake.before_response.len() < 8 => handshake.before_response.push(said.clone()),
            (_, _, response) => handshake.went_on |= response.is_some() && said.kind() == Kind::Request,
        }
    }

    fn claim_command(&mut self, request: &Value) -> Option<u64> {
        let unsent = &mut self.application.unsent;
        let index = unsent.iter().position(|(_, wanted)| same_call(wanted, request))?;
        Some(unsent.remove(index).0)
    }

    /// The round that `request` continues. Without an adapter, a call that carries nothing back may simply be a new one.
    fn take_round(&mut self, request: &Value) -> Option<Rc<Round>> {
        let driven = self.begin.mode == Mode::Driven;
        if self.session.rounds.is_empty() || !CALLS.contains(&request.method()) || !(driven || request.is_retry()) {
            return None;
        }
        let params = request.params();
        let likeness = |round: &Round| {
            let same_state = round.state.as_ref() == params.get("requestState");
            let same_keys = round.asked.iter().all(|(key, _)| params["inputResponses"].get(key).is_some());
            let same_target = round.call.method() == request.method() && round.call.target() == request.target();
            let related =
                same_call(&round.call, request) || driven || same_target && same_state && round.state.is_some();
            related.then_some((same_call(&round.call, request), same_state, same_keys))
        };
        let rounds = self.session.rounds.iter().enumerate();
        let (_, index) = rounds.filter_map(|(index, round)| Some((likeness(round)?, index))).max()?;
        self.session.rounds.remove(index)
    }

    fn retry(&mut self, retry: Retry) {
        let said = &retry.said;
        hear!(self, first OnRetry, Some(said), &retry);
        for (key, asked) in retry.round.iter().flat_map(|round| &round.asked) {
            let result_at = format!("/params/inputResponses{}", pointer_step(key));
            if said.pointer(&result_at).is_some_and(|result| !crate::rules::mrtr::is_foreign(asked, result)) {
                self.answer(&Answer {
                    asked: asked.clone(),
                    said: said.clone(),
                    result_at,
                    declaration: Some(said.clone()),
                });
            }
        }
    }

    /// Gives each schema violation to the first rule that takes its place. `result_at` is set for an answer.
    pub(super) fn violations(
        &mut self,
        all: Option<Vec<Violation>>,
        method: &str,
        said: &Rc<Said>,
        result_at: Option<&str>,
    ) {
        for violation in all.into_iter().flatten() {
            // A root's URI has rules of its own, which can say what is wrong with it.
            if violation.format && violation.pointer.starts_with("/roots/") {
                continue;
            }
            let place = Place { method, in_answer: result_at.is_some(), pointer: &violation.pointer };
            let takes = |check: &Check| matches!(check, Check::Shape(takes) if takes(&place));
            if let Some((rule, _)) = self.panel().checks(panel::Hook::Shape).find(|(_, check)| takes(check)) {
                let pointer = format!("{}{}", result_at.unwrap_or_default(), violation.pointer);
                let breach = breach(format!("{} {}", json::path(&pointer), violation.message)).at(pointer);
                self.report(rule, breach, Some(said), Origin::Wire);
            }
        }
    }

    /// Judges the keys of the `_meta` below `parent`.
    pub(super) fn meta(&mut self, said: &Rc<Said>, parent: &str) {
        let holder = if parent == "/params" { said.get("params") } else { said.pointer(parent) };
        let Some(meta) = holder.and_then(|holder| holder["_meta"].as_object()) else { return };
        self.hear(panel::Hook::OnMeta, false, Some(said), |check, context| {
            let Check::OnMeta(test) = check else { return None };
            let breach = test(meta, context)?;
            let pointer = format!("{parent}/_meta{}", breach.pointer);
            Some(breach.at(pointer))
        });
    }
}
