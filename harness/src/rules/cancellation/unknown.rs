//! Detects a cancellation that names none of the client's requests.
//!
//! Over HTTP a cancellation can overtake its request. There it is judged only when the session ends.

use std::rc::Rc;

use super::{TARGET, target};
use crate::rules::prelude::*;

/// Cancellations that are remembered while their requests may still arrive.
const MOST_UNMATCHED: usize = 64;

/// The cancellations that came in no fixed order, and whose requests have not arrived.
#[derive(Default)]
pub struct Unmatched(Vec<Rc<Recorded>>);

impl State for Unmatched {
    fn after_checks(&mut self, fact: &Fact<'_>, view: &View<'_>, _: &mut Remarks) {
        match fact {
            Fact::Request(request) => self.0.retain(|cancellation| target(cancellation) != Some(request.id())),
            Fact::Notification(message) if !view.is_ordered() && self.0.len() < MOST_UNMATCHED => {
                // With no request open there is none that it could have meant. A client that is closing may drop one.
                let may_mean_another = !view.session.client_requests.open.is_empty();
                if may_mean_another && names_unknown_request(message, view) {
                    self.0.push(Rc::clone(message));
                }
            }
            _ => {}
        }
    }
}

pub fn on_arrival(message: &Value, context: &Context) -> RuleOutcome {
    let Some(target) = target(message) else { return NotTriggered };
    if context.session.client_requests.used.contains(&target) {
        return Kept;
    }
    if context.is_ordered() && names_unknown_request(message, context) {
        return Broken(names_no_request(message));
    }
    NotTriggered
}

pub fn at_end(context: &Context) -> RuleOutcome {
    let Some(cancellation) = context.state::<Unmatched>().0.first() else { return NotTriggered };
    Broken(names_no_request(cancellation).about(cancellation))
}

fn names_unknown_request(message: &Value, view: &View<'_>) -> bool {
    let used = &view.session.client_requests.used;
    let knows_every_request = view.sees_everything() && used.is_complete();
    knows_every_request && target(message).is_some_and(|target| !used.contains(&target))
}

fn names_no_request(cancellation: &Value) -> Breach {
    let named = brief(&cancellation.params()["requestId"]);
    breach(format!("it cancelled {named}, which is not the id of any of its requests")).at(TARGET)
}
