//! Cancellation.

mod late;

use super::prelude::*;

const BEHAVIOUR: &str = "basic/patterns/cancellation#behavior-requirements";
const BY_TRANSPORT: &str = "basic/patterns/cancellation#transport-specific-cancellation";
const TARGET: &str = "/params/requestId";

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
            .check(OnNotification(late::only_in_flight))
            .check(OnEvent(late::result_of_cancelled_call)),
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
    .state::<late::Answered>(Scope::Session)
    .state::<late::Host>(Scope::Client)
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
