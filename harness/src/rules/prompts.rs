//! Prompts. Reading their list page by page is in `pagination`.

use super::prelude::*;

pub fn area() -> Area {
    let rules = [
        should("prompts/passed-on-whole", ALL, "server/prompts#getting-a-prompt")
            .says("A prompt's arguments go out as given, and its messages of every kind reach the application.")
            .check(ByStep),
        should("prompts/list-is-current", LEGACY, "server/prompts#list-changed-notification")
            .says("After `notifications/prompts/list_changed`, the application is not given the old list.")
            .check(ByStep),
        // With a handshake, `lifecycle/negotiated-capabilities-only` says the same.
        should("prompts/respects-capability", MODERN, "server/prompts#implementation-considerations")
            .says("A client that has discovered a server without prompts does not ask for any of its own accord.")
            .check(OnRequest(respects_capability)),
    ];
    Area::new(rules.map(|rule| rule.since(2)))
}

fn respects_capability(request: &Value, context: &Context) -> Outcome {
    let Some(capabilities) = &context.session.server_capabilities else { return NotMet };
    if capabilities.get("prompts").is_some() {
        return NotMet;
    }
    if !request.method().starts_with("prompts/") {
        return Kept;
    }
    if context.is_commanded {
        return NotMet;
    }
    Broken(breach(format!("it sent {}, although the server declared no prompts", request.method())).at("/method"))
}
