//! The server's log messages.

use super::prelude::*;

const MESSAGES: &str = "server/utilities/logging#log-message-notifications";

pub fn area() -> Area {
    let rules = [
        should("logging/accepts-any-data", ALL, MESSAGES)
            .says("A log message of any level, with any JSON as its `data`, leaves the client working.")
            .check(ByStep),
        should("logging/reaches-application", ALL, MESSAGES)
            .says("An application that listens for log messages gets them, with their level and their data.")
            .check(ByStep),
        must("logging/set-level-removed", MODERN, "schema#ClientRequest")
            .says("`logging/setLevel` no longer exists, and is not sent.")
            .check(OnRequest(set_level_is_not_sent)),
    ];
    Area::new(rules.map(|rule| rule.since(2)))
}

fn set_level_is_not_sent(request: &Value, context: &Context) -> Outcome {
    if request.method() != "logging/setLevel" {
        let capabilities = context.session.server_capabilities.as_ref();
        return kept_if(capabilities.is_some_and(|declared| declared.get("logging").is_some()));
    }
    if context.is_commanded {
        return NotMet;
    }
    Broken(breach(format!("it sent a request that {} removed", context.revision)).at("/method"))
}
