//! Prompts. Reading their list page by page is in `pagination`.

use super::prelude::*;

pub fn area() -> Area {
    let rules = [
        interoperability(
            "prompts/passed-on-whole",
            ALL,
            "server/prompts#getting-a-prompt",
            "The model gets another prompt than the server wrote, or none.",
        )
        .says(
            "For `prompts/get`, the client sends the application's arguments unchanged, and gives it every message of \
             the result.",
        )
        .check(ByStep),
        interoperability(
            "prompts/list-is-current",
            LEGACY,
            "server/prompts#list-changed-notification",
            "Users are offered prompts that are gone, and miss new ones.",
        )
        .says("After `notifications/prompts/list_changed`, the client gives the application the new list of prompts.")
        .check(ByStep),
        // With a handshake, `lifecycle/negotiated-capabilities-only` says the same.
        should("prompts/respects-capability", MODERN, "server/prompts#implementation-considerations")
            .says(
                "Unless the application tells it to, the client sends no `prompts/*` request to a server that did not \
                 declare `prompts`.",
            )
            .check(OnRequest(respects_capability)),
    ];
    Area::new(rules.map(|rule| rule.since(2)))
}

fn respects_capability(request: &Value, context: &Context) -> RuleOutcome {
    let Some(capabilities) = &context.session.server_capabilities else { return NotTriggered };
    if capabilities.get("prompts").is_some() {
        return NotTriggered;
    }
    if !request.method().starts_with("prompts/") {
        return Kept;
    }
    if context.is_commanded {
        return NotTriggered;
    }
    Broken(breach(format!("it sent {}, although the server declared no prompts", request.method())).at("/method"))
}
