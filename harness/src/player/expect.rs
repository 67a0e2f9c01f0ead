//! The steps that watch the client: `expect` and `forbid`.

use serde_json::{Value, json};

use super::{Context, Exchanges, Operation, Player, Progress, Wait, results};
use crate::{
    case::Step,
    pattern,
    protocol::Message,
    services::Observation,
    transcript::{
        Peers,
        step::{Miss, StepOutcome, StepResult, WaitEnd},
    },
};

/// A `forbid` that nothing has broken so far.
pub struct Prohibition {
    step: Step,
    pattern: Value,
}

impl Player {
    pub(super) fn expect(
        &mut self,
        pattern: &Value,
        until: Option<&str>,
        step: &Step,
        context: &mut Context,
    ) -> Progress {
        let peers = step.peers;
        let pattern = self.resolve(pattern, context);
        if let Some(name) = &step.since {
            let began = self.operations[self.named(name)].began;
            let Exchanges { inbox, earlier, .. } = &mut self.exchanges[peers];
            inbox.splice(..0, earlier.extract_if(.., |observation| observation.seq > began));
        }
        let open_call = self.open_call(peers);
        let is_open_call = |observation: &Observation| observation.held.is_some() && observation.held == open_call;
        let inbox = &mut self.exchanges[peers].inbox;
        if let Some(index) = inbox.iter().position(|observation| pattern::matches(&pattern, Some(&observation.view))) {
            // The open call stays, so that several steps can each look at one part of it.
            let found = if is_open_call(&inbox[index]) { inbox[index].clone() } else { inbox.remove(index) };
            let result = StepResult::new(StepOutcome::Met).showing(found.seq, shown(&pattern, &found.view));
            results::record(step, result, context);
            self.evidence.has_responded |= self.evidence.server_has_spoken;
            if !is_open_call(&found) || step.name.is_some() {
                context.server_mut(peers).claim(|request| Some(request.key) == found.held);
                let name = step.name.clone();
                self.operations.push(Operation {
                    peers,
                    name,
                    began: found.seq,
                    message: found.view,
                    held: found.held,
                    ..Operation::default()
                });
            }
            return Progress::Done;
        }
        if let Some(call) = inbox.iter().find(|call| is_open_call(call) && call.view.method() == pattern.method()) {
            let (seq, seen) = (call.seq, shown(&pattern, &call.view));
            // Later steps may look at other parts of the call, unless they need this one.
            let goes_on = step.rule.is_some() && step.name.is_none();
            let result = StepResult::missed(Miss::CallDidNotFit { pattern }).showing(seq, seen);
            return self.miss(step, StepResult { goes_on, ..result }, context);
        }
        let wait = match until.and_then(|name| self.returned(self.named(name), context)) {
            Some((_, outcome)) => Some(WaitEnd::returned(&outcome)),
            // A client that has only lost its server may still do what is expected, on another.
            None if self.wait == Wait::RanOut || context.has_exited() => self.wait_end(peers, context),
            None => None,
        };
        match wait {
            Some(wait) => self.miss(step, StepResult::missed(Miss::NeverCame { pattern, wait }), context),
            None => self.wait_for(step, context),
        }
    }

    pub(super) fn forbid(&mut self, pattern: &Value, step: &Step, context: &mut Context) -> Progress {
        // With a reference to something that the client did not send, it could never be broken.
        let is_unresolved = |reference: &&str| self.resolve(&Value::from(*reference), context) == *reference;
        if let Some(reference) = pattern::references(pattern).into_iter().find(is_unresolved) {
            return self.miss(step, StepResult::missed(Miss::Unresolved { reference: reference.to_owned() }), context);
        }
        let pattern = self.resolve(pattern, context);
        self.prohibitions.push(Prohibition { step: step.clone(), pattern });
        Progress::Done
    }

    pub(super) fn check_prohibitions(&mut self, peers: Peers, observation: &Observation, context: &mut Context) {
        let is_broken = |prohibition: &mut Prohibition| {
            prohibition.step.peers == peers && pattern::matches(&prohibition.pattern, Some(&observation.view))
        };
        let broken: Vec<_> = self.prohibitions.extract_if(.., is_broken).collect();
        for Prohibition { step, pattern } in broken {
            let result =
                StepResult::missed(Miss::Forbidden).showing(observation.seq, shown(&pattern, &observation.view));
            self.miss(&step, StepResult { goes_on: true, ..result }, context);
        }
    }

    /// At the end of the run: a client that stayed through all the steps has kept what is still forbidden.
    pub(super) fn lift_prohibitions(&mut self, context: &mut Context) {
        for Prohibition { step, .. } in std::mem::take(&mut self.prohibitions) {
            if !self.stopped && !self.evidence.gave_up {
                self.met(&step, context);
            }
        }
    }
}

/// The message, with only those facts about its HTTP request that the pattern names.
fn shown(pattern: &Value, view: &Value) -> Value {
    let mut shown = view.clone();
    let Some(members) = shown.as_object_mut() else { return shown };
    let Some(http) = members.shift_remove("http") else { return shown };
    if let Some(wanted) = pattern.get("http") {
        members.insert("http".to_owned(), pattern::project(wanted, &http));
    } else if members.is_empty() {
        members.insert("http".to_owned(), json!({"method": http["method"]}));
    }
    shown
}
