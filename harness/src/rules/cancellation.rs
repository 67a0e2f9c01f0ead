//! Cancellation.

use super::prelude::*;

const BEHAVIOUR: &str = "basic/patterns/cancellation#behavior-requirements";
const BY_TRANSPORT: &str = "basic/patterns/cancellation#transport-specific-cancellation";
const TARGET: &str = "/params/requestId";

pub fn rules() -> Vec<Rule> {
    vec![
        must("cancellation/request-id-present", ALL, "schema#CancelledNotification")
            .says("A cancellation names its request in `requestId`.")
            .check(Shape(|place| place.method == CANCELLED && (place.under(TARGET) || place.pointer == "/params"))),
        must("cancellation/never-initialize", LEGACY, "basic/utilities/cancellation#behavior-requirements")
            .says("`initialize` is never cancelled.")
            .check(OnNotification(|message, context| {
                (target(message)? == Id::of(&context.session.handshake.request.as_ref()?["id"]))
                    .then(|| breach("it cancelled its initialize request").at(TARGET))
            })),
        must("cancellation/names-own-request", ALL, BEHAVIOUR)
            .says("A cancellation names a request that this client sent.")
            .check(OnNotification(|message, context| {
                // Over HTTP a cancellation can overtake its request, and a client that is closing may drop the request.
                let overtook = !context.is_ordered() && context.session.calls.is_empty();
                (!context.session.used.contains(&target(message)?) && context.sees_everything() && !overtook).then(
                    || {
                        breach(format!(
                            "it cancelled {}, which is not the id of any of its requests",
                            brief(&message.params()["requestId"])
                        ))
                        .at(TARGET)
                    },
                )
            })),
        must("cancellation/only-in-flight", ALL, BEHAVIOUR)
            .says("A request whose result the application already has is not cancelled."),
        should("cancellation/ignores-late-response", ALL, BEHAVIOUR).says(
            "A response that arrives after its request was cancelled is dropped, and the connection goes on working.",
        ),
        must("cancellation/survives-races", ALL, "basic/patterns/cancellation#timing-considerations")
            .says("A cancellation that crosses with its response does no harm."),
        should("cancellation/ignores-invalid", ALL, "basic/patterns/cancellation#error-handling")
            .says("A cancellation that is malformed, or names an unknown request, has no effect."),
        must("cancellation/stdio-by-notification", MODERN, BY_TRANSPORT)
            .says("On stdio, a request is cancelled with `notifications/cancelled` and its id."),
        should("cancellation/http-by-closing-stream", MODERN, BY_TRANSPORT)
            .also(should("cancellation/signals-abandonment", MODERN, "basic/patterns/cancellation"))
            .says("Over HTTP, the server is told that a request was given up by closing its response stream."),
    ]
}

fn target(message: &Value) -> Option<Id> {
    message.params().get("requestId").filter(|_| message.method() == CANCELLED).map(Id::of).filter(Id::is_exact)
}
