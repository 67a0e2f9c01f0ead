//! Cancellation.

mod late;
mod unknown;

use super::prelude::*;

const BEHAVIOUR: &str = "basic/patterns/cancellation#behavior-requirements";
const BY_TRANSPORT: &str = "basic/patterns/cancellation#transport-specific-cancellation";
const TARGET: &str = "/params/requestId";

pub fn area() -> Area {
    Area::new([
        must("cancellation/request-id-present", ALL, "schema#CancelledNotification")
            .says("The client's `notifications/cancelled` names a request in `requestId`.")
            .check(Shape { covers: is_target, is_present: |message| message.method == CANCELLED }),
        must("cancellation/never-initialize", LEGACY, "basic/utilities/cancellation#behavior-requirements")
            .says("The client never sends `notifications/cancelled` for its `initialize` request.")
            .check(OnNotification(never_initialize)),
        must("cancellation/names-own-request", ALL, BEHAVIOUR)
            .says("The `requestId` in the client's `notifications/cancelled` is the id of a request that it sent.")
            .check(OnNotification(unknown::on_arrival))
            .check(OnEnd(unknown::at_end)),
        must("cancellation/only-in-flight", ALL, BEHAVIOUR)
            .says("The client does not send `notifications/cancelled` for a request whose response it already has.")
            .since(2)
            .check(ByStep)
            .check(OnNotification(late::only_in_flight))
            .check(OnEvent(late::result_of_cancelled_call)),
        should("cancellation/ignores-late-response", ALL, BEHAVIOUR)
            .says("The client ignores a response to a request that it has cancelled, and keeps working.")
            .check(ByStep),
        interoperability(
            "cancellation/needs-no-response",
            ALL,
            BEHAVIOUR,
            "Every call after a cancellation hangs, since a correct server sends no response.",
        )
        .since(3)
        .says(
            "The client keeps working although the server never answers a request that was cancelled or has timed out.",
        )
        .check(ByStep),
        must("cancellation/survives-races", ALL, "basic/patterns/cancellation#timing-considerations")
            .says("The client keeps working when the server cancels a request that the client has just answered.")
            .check(ByStep),
        should("cancellation/ignores-invalid", ALL, "basic/patterns/cancellation#error-handling")
            .says("The client ignores a `notifications/cancelled` that is malformed or names an unknown request.")
            .check(ByStep),
        // This only warns: the MUST says how to cancel, and telling the server at all is a SHOULD.
        doubtful_must("cancellation/stdio-by-notification", MODERN, BY_TRANSPORT)
            .since(2)
            .says("On stdio, the client cancels a request by sending `notifications/cancelled` with its id.")
            .check(ByStep),
        should("cancellation/http-by-closing-stream", MODERN, "basic/patterns/cancellation")
            .also(should("cancellation/signals-abandonment", MODERN, "basic/patterns/cancellation"))
            .says("Over HTTP, the client cancels a request by closing its response stream.")
            .check(ByStep),
    ])
    .state::<late::Answered>(Scope::Session)
    .state::<late::Host>(Scope::Client)
    .state::<unknown::Unmatched>(Scope::Session)
}

/// Without `params`, a cancellation names no request.
fn is_target(place: &Place) -> bool {
    place.method == CANCELLED && (place.under(TARGET) || place.pointer == "/params")
}

fn never_initialize(message: &Value, context: &Context) -> RuleOutcome {
    let Some(target) = target(message) else { return NotTriggered };
    let Some(initialize) = &context.session.handshake.request else { return NotTriggered };
    require(target != initialize.id(), || breach("it cancelled its initialize request").at(TARGET))
}

/// The request that `message` cancels, if it is a cancellation with a usable id.
fn target(message: &Value) -> Option<Id> {
    if message.method() != CANCELLED {
        return None;
    }
    message.params().get("requestId").map(Id::of).filter(Id::is_exact)
}
