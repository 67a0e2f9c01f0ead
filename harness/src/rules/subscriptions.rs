//! Subscriptions, which carry the server's notifications from 2026-07-28.

use super::prelude::*;

const LISTEN: &str = "subscriptions/listen";

pub fn area() -> Area {
    let rules = [
        must("subscriptions/listen-shape", MODERN, "schema#SubscriptionsListenRequestParams")
            .says("`subscriptions/listen` has a `notifications` filter of flags and resource URIs.")
            .check(Shape {
                covers: |place| place.method == LISTEN && place.under("/params/notifications"),
                is_present: |message| message.method == LISTEN,
            }),
        should("subscriptions/checks-acknowledgement", MODERN, "basic/patterns/subscriptions#acknowledgment")
            .says("A client goes on working when the server grants less than it asked for, and does not claim more.")
            .check(ByStep),
        must("subscriptions/routes-by-id", MODERN, "basic/patterns/subscriptions#receiving-notifications")
            .only_on(Transport::Stdio)
            .says("A notification goes to the subscription that its `subscriptionId` names.")
            .check(ByStep),
        must("subscriptions/relisten-after-reconnect", MODERN, "basic/patterns/subscriptions#graceful-closure")
            .only_on(Transport::Stdio)
            .says("A client that starts its server again sends `subscriptions/listen` again.")
            .check(ByStep),
        must("subscriptions/no-removed-methods", MODERN, "schema#ClientRequest")
            .says("`resources/subscribe` and `resources/unsubscribe` no longer exist, and are not sent.")
            .check(OnRequest(no_removed_methods)),
    ];
    Area::new(rules.map(|rule| rule.since(2)))
}

fn no_removed_methods(request: &Value, context: &Context) -> Outcome {
    let method = request.method();
    if matches!(method, "resources/subscribe" | "resources/unsubscribe") && !context.is_commanded {
        return Broken(
            breach(format!("it sent {method}, which {} replaced by {LISTEN}", context.revision)).at("/method"),
        );
    }
    kept_if(method == LISTEN && request.params()["notifications"].get("resourceSubscriptions").is_some())
}
