//! Resources and their templates. Subscriptions from 2026-07-28 are an area of their own.

use super::prelude::*;

const OPERATION: &str = "basic/lifecycle#operation";

pub fn area() -> Area {
    let rules = [
        interoperability(
            "resources/accepts-legal-definitions",
            ALL,
            "server/resources#resource",
            "One unusual resource hides itself, or the whole list, from the user.",
        )
        .says(
            "The client gives the application every valid resource and template that is listed, whatever its URI \
             scheme.",
        )
        .check(ByStep),
        interoperability(
            "resources/list-is-current",
            LEGACY,
            "server/resources#list-changed-notification",
            "Users are offered resources that are gone, and miss new ones.",
        )
        .says(
            "After `notifications/resources/list_changed`, the client gives the application the new list of resources.",
        )
        .check(ByStep),
        interoperability(
            "resources/uri-sent-unchanged",
            ALL,
            "server/resources#reading-resources",
            "Servers compare URIs as text, so the resource is not found.",
        )
        .says("In `resources/read`, the client sends the `uri` exactly as the server listed it.")
        .check(ByStep),
        interoperability(
            "resources/text-and-blob",
            ALL,
            "server/resources#resource-contents",
            "Part of a resource is lost without an error.",
        )
        .says("The client gives the application every item of a `resources/read` result, whether `text` or `blob`.")
        .check(ByStep),
        must("resources/subscribe-needs-flag", legacy_since(V2025_06_18), OPERATION)
            .also(should("resources/subscribe-needs-flag-should", Revisions(V2024_11_05, V2025_03_26), OPERATION))
            .instance_of("lifecycle/negotiated-capabilities-only")
            .says(
                "Unless the application tells it to, the client sends `resources/subscribe` only to a server that \
                 declared `resources.subscribe`.",
            )
            .check(OnRequest(subscribe_needs_flag)),
        interoperability(
            "resources/update-for-sub-resource",
            ALL,
            "schema#ResourceUpdatedNotification",
            "The application misses changes to the files in a directory that it watches.",
        )
        .says(
            "The client passes on `notifications/resources/updated` even if its `uri` lies below the one subscribed \
             to.",
        )
        .check(ByStep),
    ];
    Area::new(rules.map(|rule| rule.since(2)))
}

fn subscribe_needs_flag(request: &Value, context: &Context) -> RuleOutcome {
    let Some(capabilities) = &context.session.server_capabilities else { return NotTriggered };
    // `lifecycle/negotiated-capabilities-only` covers a server without `resources`.
    let Some(resources) = capabilities.get("resources") else { return NotTriggered };
    let is_offered = resources["subscribe"] == true;
    match request.method() {
        "resources/subscribe" if is_offered => Kept,
        "resources/subscribe" if !context.is_commanded => {
            Broken(breach("it subscribed, although the server did not declare resources.subscribe").at("/method"))
        }
        "resources/read" => kept_if(!is_offered),
        _ => NotTriggered,
    }
}
