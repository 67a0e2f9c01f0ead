//! Cancellation.

use std::collections::VecDeque;

use super::prelude::*;
use crate::conversation::Position;

const BEHAVIOUR: &str = "basic/patterns/cancellation#behavior-requirements";
const BY_TRANSPORT: &str = "basic/patterns/cancellation#transport-specific-cancellation";
const TARGET: &str = "/params/requestId";

/// A cancellation that comes sooner than this after the answer has crossed with it.
const CROSSING_MS: u64 = 20;

/// A client has read an answer after this long, however busy it is.
const READING_MS: u64 = 1000;

/// No person and no time limit gives up on a request that is answered within this time.
const PROMPT_MS: u64 = 100;

/// Answered requests that are remembered.
const RECENT_ANSWERS: usize = 64;

pub fn area() -> Area {
    Area::new([
        must("cancellation/request-id-present", ALL, "schema#CancelledNotification")
            .says("A cancellation names its request in `requestId`.")
            .check(Shape { covers: is_target, is_present: |message| message.method == CANCELLED }),
        must("cancellation/never-initialize", LEGACY, "basic/utilities/cancellation#behavior-requirements")
            .says("`initialize` is never cancelled.")
            .check(OnNotification(never_initialize)),
        must("cancellation/names-own-request", ALL, BEHAVIOUR)
            .says("A cancellation names a request that this client sent.")
            .check(OnNotification(names_own_request)),
        must("cancellation/only-in-flight", ALL, BEHAVIOUR)
            .says("A request whose result the application already has is not cancelled.")
            .since(2)
            .check(ByStep)
            .check(OnNotification(only_in_flight)),
        should("cancellation/ignores-late-response", ALL, BEHAVIOUR).says(
            "A response that arrives after its request was cancelled is dropped, and the connection goes on working.",
        )
            .check(ByStep),
        must("cancellation/survives-races", ALL, "basic/patterns/cancellation#timing-considerations")
            .says("A cancellation that crosses with its response does no harm.")
            .check(ByStep),
        should("cancellation/ignores-invalid", ALL, "basic/patterns/cancellation#error-handling")
            .says("A cancellation that is malformed, or names an unknown request, has no effect.")
            .check(ByStep),
        // The MUST is only about how to cancel. Telling the server at all is a SHOULD, at the top of the page.
        should("cancellation/stdio-by-notification", MODERN, BY_TRANSPORT)
            .since(2)
            .says("On stdio, a request is cancelled with `notifications/cancelled` and its id.")
            .check(ByStep),
        should("cancellation/http-by-closing-stream", MODERN, BY_TRANSPORT)
            .also(should("cancellation/signals-abandonment", MODERN, "basic/patterns/cancellation"))
            .says("Over HTTP, the server is told that a request was given up by closing its response stream.")
            .check(ByStep),
    ])
    .state::<Answered>(Scope::Session)
}

/// The client's latest requests that the server has answered.
#[derive(Default)]
struct Answered {
    recent: VecDeque<AnsweredRequest>,
    /// One of them has been cancelled too late to have crossed with its answer.
    has_late_cancellation: bool,
}

struct AnsweredRequest {
    id: Id,
    answer: Position,
    was_prompt: bool,
}

impl Answered {
    /// The request that `message` cancels, and how long ago it was answered, unless the two may have crossed.
    fn cancelled_late(&self, message: &Value, view: &View<'_>) -> Option<(&AnsweredRequest, u64)> {
        let target = target(message)?;
        if view.session.client_requests.open.contains(&target) {
            return None;
        }
        let request = self.recent.iter().rfind(|request| request.id == target)?;
        let ms = view.ms_since(request.answer)?;
        if ms < CROSSING_MS { None } else { Some((request, ms)) }
    }
}

impl State for Answered {
    fn after_checks(&mut self, fact: &Fact<'_>, view: &View<'_>, _: &mut Remarks) {
        match fact {
            // A call goes on after `input_required` and after a task is made, so the client may think it is in progress.
            Fact::ServerResponse(exchange) if is_final(&exchange.response["result"]) => {
                if self.recent.len() == RECENT_ANSWERS {
                    self.recent.pop_front();
                }
                let was_prompt = view.ms_since(exchange.request.position).is_some_and(|ms| ms <= PROMPT_MS);
                self.recent.push_back(AnsweredRequest { id: exchange.request.id(), answer: view.position, was_prompt });
            }
            Fact::Notification(message) if self.cancelled_late(message, view).is_some() => {
                self.has_late_cancellation = true;
                self.recent.retain(|request| Some(&request.id) != target(message).as_ref());
            }
            _ => {}
        }
    }
}

fn is_final(result: &Value) -> bool {
    result.get("task").is_none() && result.get("resultType").is_none_or(|kind| kind == "complete")
}

/// Without an adapter, only the time shows that the client had the answer. Someone else's log has no exact times.
fn only_in_flight(message: &Value, context: &Context) -> Outcome {
    let Some(target) = target(message) else { return NotMet };
    if context.record.has_commands || context.record.may_be_partial {
        return NotMet;
    }
    // A probe that was slow to start may be given up, and `initialize` has a rule of its own.
    let is_initialize = context.session.handshake.request.as_ref().is_some_and(|request| request.id() == target);
    if is_initialize || context.session.revision.is_none() {
        return NotMet;
    }
    let answered = context.state::<Answered>();
    let Some((request, ms)) = answered.cancelled_late(message, context) else {
        return kept_if(context.session.client_requests.open.contains(&target));
    };
    let found = breach("it cancelled a request that the server had already answered").at(TARGET);
    if ms >= READING_MS || answered.has_late_cancellation {
        return Broken(found);
    }
    Broken(if request.was_prompt { found.warning() } else { found.note() })
}

/// Without `params`, a cancellation names no request.
fn is_target(place: &Place) -> bool {
    place.method == CANCELLED && (place.under(TARGET) || place.pointer == "/params")
}

fn never_initialize(message: &Value, context: &Context) -> Outcome {
    let Some(target) = target(message) else { return NotMet };
    let Some(initialize) = &context.session.handshake.request else { return NotMet };
    kept_unless(target == initialize.id(), || breach("it cancelled its initialize request").at(TARGET))
}

fn names_own_request(message: &Value, context: &Context) -> Outcome {
    let Some(target) = target(message) else { return NotMet };
    let requests = &context.session.client_requests;
    if requests.used.contains(&target) {
        return Kept;
    }
    // Over HTTP a cancellation can overtake its request, and a client that is closing may drop the request.
    let may_have_overtaken = !context.is_ordered() && requests.open.is_empty();
    if may_have_overtaken || !context.sees_everything() || !requests.used.is_complete() {
        return NotMet;
    }
    let named = brief(&message.params()["requestId"]);
    Broken(breach(format!("it cancelled {named}, which is not the id of any of its requests")).at(TARGET))
}

/// The request that `message` cancels, if it is a cancellation with a usable id.
fn target(message: &Value) -> Option<Id> {
    if message.method() != CANCELLED {
        return None;
    }
    message.params().get("requestId").map(Id::of).filter(Id::is_exact)
}
