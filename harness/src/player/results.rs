//! Recording what became of a step, and whether the steps go on.

use super::{Context, Player, Progress};
use crate::{
    case::Step,
    protocol::Message,
    transcript::{
        Event, Peers,
        step::{Miss, Skip, StepOutcome, StepResult},
    },
};

impl Player {
    /// Records that a step was met, if that can be evidence for a rule.
    pub(super) fn met(&self, step: &Step, context: &mut Context) -> Progress {
        if step.rule.is_some() || step.closing.is_some() || step.lists_tools {
            record(step, StepResult::new(StepOutcome::Met), context);
        }
        Progress::Done
    }

    /// Records that a step was missed. Unless the result `goes_on`, that ends the steps.
    pub(super) fn miss(&mut self, step: &Step, mut result: StepResult, context: &mut Context) -> Progress {
        if let Some(skip) = self.unknown_scenario(&result, context).or_else(|| self.unused_extension(&result, context))
        {
            self.lacks_extension = !self.case.client.extensions.is_empty();
            return self.skip(skip, context);
        }
        let gave_up = is_allowed_to_give_up(step, &result);
        self.evidence.gave_up |= gave_up;
        self.evidence.missed_precondition = !self.missed && !gave_up && self.is_precondition(step, &result);
        if self.concerns_only_this_case(step, &result, context) {
            // A timeout would have the cases that build on this one skipped.
            self.timed_out = false;
        } else if !gave_up {
            self.missed = true;
        }
        self.stopped |= !result.goes_on;
        // A case that holds the client's opening is about how the client deals with a disagreement.
        if self.case.server.hold.is_empty() {
            result.disagreement = context.server(Peers::MAIN).disagreement();
        }
        record(step, result, context);
        Progress::Done
    }

    /// Ends the steps, for a reason that is no fault of the client's.
    pub(super) fn skip(&mut self, skip: Skip, context: &mut Context) -> Progress {
        context.out.event(Peers::MAIN, Event::Skipped(skip));
        self.stopped = true;
        Progress::Done
    }

    /// A client that was written for the official suite exits at once if it does not know the scenario. Any other client
    /// makes its usual call, and none of those that the scenario names.
    fn unknown_scenario(&self, result: &StepResult, context: &Context) -> Option<Skip> {
        let official = self.case.official.as_ref().filter(|_| !context.abilities.has_only_model)?;
        let exited_at_once = context.has_exited() && !self.has_observed;
        let has_called = context.server(Peers::MAIN).contact().methods.iter().any(|method| method == "tools/call");
        // An operation's message has an id once the request has arrived.
        let made_named_call = self.operations.iter().any(|it| it.has_target && it.message.get("id").is_some());
        let lacks_a_call = matches!(result.miss(), Some(Miss::NoCall { .. })) && self.case.names_its_requests();
        let made_usual_call = lacks_a_call && has_called && !made_named_call;
        (exited_at_once || made_usual_call).then(|| Skip::UnknownScenario { scenario: official.scenario.clone() })
    }

    /// A client that sets itself up may not have the extension whose first request a step has waited for.
    fn unused_extension(&self, result: &StepResult, context: &Context) -> Option<Skip> {
        let Some(Miss::NeverCame { pattern, .. }) = result.miss() else { return None };
        let extension = self.case.client.extensions.iter().find(|extension| extension.has_method(pattern.method()))?;
        let server = context.server(Peers::MAIN);
        let has_used_it = server.contact().methods.iter().any(|method| extension.has_method(method));
        let is_unused = server.has_connected() && !has_used_it && !context.abilities.sets_client_up();
        is_unused.then(|| Skip::ExtensionUnused { id: extension.id().to_owned() })
    }

    /// Whether the miss only shows that the client never came to what the case is about.
    fn is_precondition(&self, step: &Step, result: &StepResult) -> bool {
        let has_no_rule = match result.miss() {
            Some(Miss::NeverCame { .. } | Miss::CallDidNotFit { .. }) => step.rule.is_none(),
            Some(Miss::CannotSend { .. } | Miss::NotRetried { .. } | Miss::CalledAfresh) => true,
            _ => false,
        };
        has_no_rule && !result.goes_on && step.closing.is_none() && self.case.breaks.is_none()
    }

    /// Whether cases that build on this one may work in spite of the miss.
    fn concerns_only_this_case(&self, step: &Step, result: &StepResult, context: &Context) -> bool {
        match result.miss() {
            Some(Miss::CalledAfresh | Miss::Unsupported { .. }) => true,
            // A client that makes no call can still be asked in other ways.
            Some(Miss::NoCall { .. }) => self.case.is_control() && context.server(Peers::MAIN).has_connected(),
            _ => step.closing.is_some_and(|closing| !closing.has_control),
        }
    }
}

fn is_allowed_to_give_up(step: &Step, result: &StepResult) -> bool {
    match result.miss() {
        Some(Miss::NotRetried { undeclared: true, .. }) => step.closing.is_none(),
        Some(miss) => step.optional && miss.is_giving_up(),
        None => false,
    }
}

pub fn record(step: &Step, result: StepResult, context: &mut Context) {
    let result = StepResult {
        rule: step.rule.clone(),
        optional: step.optional,
        closing: step.closing,
        lists_tools: step.lists_tools,
        ..result
    };
    context.out.event(step.peers, result);
}
