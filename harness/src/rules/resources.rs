//! Resources and their templates. Subscriptions from 2026-07-28 are an area of their own.

use super::prelude::*;

const CAPABILITIES: &str = "server/resources#capabilities";

pub fn area() -> Area {
    let rules = [
        should("resources/accepts-legal-definitions", ALL, "server/resources#resource")
            .says("Every legal resource and template reaches the application, whatever its URI scheme.")
            .check(ByStep),
        should("resources/list-is-current", LEGACY, "server/resources#list-changed-notification")
            .says("After `notifications/resources/list_changed`, the application is not given the old list.")
            .check(ByStep),
        should("resources/uri-sent-unchanged", ALL, "server/resources#reading-resources")
            .says("A resource is asked for by its URI as the server spelt it.")
            .check(ByStep),
        should("resources/text-and-blob", ALL, "server/resources#resource-contents")
            .says("Text and binary contents, one item or several, all reach the application.")
            .check(ByStep),
        must("resources/subscribe-needs-flag", legacy_since(V2025_06_18), CAPABILITIES)
            .also(should("resources/subscribe-needs-flag-should", Revisions(V2024_11_05, V2025_03_26), CAPABILITIES))
            .says("A client subscribes of its own accord only if the server declared `resources.subscribe`.")
            .check(OnRequest(subscribe_needs_flag)),
        should("resources/update-for-sub-resource", ALL, "schema#ResourceUpdatedNotification")
            .says("An update reaches the application even if its `uri` lies below the one subscribed to.")
            .check(ByStep),
    ];
    Area::new(rules.map(|rule| rule.since(2)))
}

fn subscribe_needs_flag(request: &Value, context: &Context) -> Outcome {
    let Some(capabilities) = &context.session.server_capabilities else { return NotMet };
    // Without any `resources`, the rule on negotiated capabilities speaks.
    let Some(resources) = capabilities.get("resources") else { return NotMet };
    let is_offered = resources["subscribe"] == true;
    match request.method() {
        "resources/subscribe" if is_offered => Kept,
        "resources/subscribe" if !context.is_commanded => {
            Broken(breach("it subscribed, although the server did not declare resources.subscribe").at("/method"))
        }
        "resources/read" => kept_if(!is_offered),
        _ => NotMet,
    }
}
