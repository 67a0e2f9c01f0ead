//! Recording what became of a step, and whether the steps go on.

use super::{Context, Player, Progress};
use crate::{
    case::Step,
    transcript::{
        Event,
        step::{Miss, Skip, StepOutcome, StepResult},
    },
};

impl Player {
    /// Records that a step was met, if it has a rule that this is evidence for.
    pub(super) fn met(&self, step: &Step, context: &mut Context) -> Progress {
        if step.rule.is_some() || step.closing.is_some() {
            record(step, StepResult::new(StepOutcome::Met), context);
        }
        Progress::Done
    }

    /// Records that a step was missed. Unless the result `goes_on`, that ends the steps.
    pub(super) fn miss(&mut self, step: &Step, mut result: StepResult, context: &mut Context) -> Progress {
        if let Some(skip) = self.unknown_scenario(context) {
            return self.skip(skip, context);
        }
        let gave_up = is_allowed_to_give_up(step, &result);
        self.evidence.gave_up |= gave_up;
        if self.concerns_only_this_case(step, &result, context) {
            // A timeout would have the cases that build on this one skipped.
            self.timed_out = false;
        } else if !gave_up {
            self.missed = true;
        }
        self.stopped |= !result.goes_on;
        // A case that holds the client's opening is about how the client deals with a disagreement.
        if self.case.server.hold.is_empty() {
            result.disagreement = context.server(0).disagreement();
        }
        record(step, result, context);
        Progress::Done
    }

    /// Ends the steps, for a reason that is no fault of the client's.
    pub(super) fn skip(&mut self, skip: Skip, context: &mut Context) -> Progress {
        context.out.event(0, Event::Skipped(skip));
        self.stopped = true;
        Progress::Done
    }

    /// A client that was written for the official suite exits at once if it does not know the scenario.
    fn unknown_scenario(&self, context: &Context) -> Option<Skip> {
        let official = self.case.official.as_ref()?;
        if !context.has_exited || self.has_observed {
            return None;
        }
        Some(Skip::NotApplicable { reason: format!("the client does nothing in the scenario {}", official.scenario) })
    }

    /// Whether cases that build on this one may work in spite of the miss.
    fn concerns_only_this_case(&self, step: &Step, result: &StepResult, context: &Context) -> bool {
        match result.miss() {
            Some(Miss::CalledAfresh | Miss::Unsupported { .. }) => true,
            // A client that makes no call can still be asked in other ways.
            Some(Miss::NoCall { .. }) => self.case.is_control() && context.server(0).has_connected(),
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
    let result = StepResult { rule: step.rule.clone(), optional: step.optional, closing: step.closing, ..result };
    context.out.event(step.client(), result);
}
