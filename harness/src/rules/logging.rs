//! The server's log messages.

use super::prelude::*;

const MESSAGES: &str = "server/utilities/logging#log-message-notifications";

pub fn area() -> Area {
    let rules = [
        interoperability("logging/accepts-any-data", ALL, MESSAGES, "One structured log message ends the connection.")
            .says("The client keeps working after a `notifications/message` of any level, with any JSON as its `data`.")
            .check(ByStep),
        interoperability(
            "logging/reaches-application",
            ALL,
            MESSAGES,
            "Users do not see the server's warnings and errors.",
        )
        .says(
            "The client gives the `level` and `data` of each `notifications/message` to an application that listens \
             for them.",
        )
        .check(ByStep),
        must("logging/set-level-removed", MODERN, "schema#ClientRequest")
            .says("The client does not send `logging/setLevel`, which 2026-07-28 replaced by a log level in `_meta`.")
            .check(OnRequest(set_level_is_not_sent)),
    ];
    Area::new(rules.map(|rule| rule.since(2)))
}

fn set_level_is_not_sent(request: &Value, context: &Context) -> RuleOutcome {
    if request.method() != "logging/setLevel" {
        let capabilities = context.session.server_capabilities.as_ref();
        return kept_if(capabilities.is_some_and(|declared| declared.get("logging").is_some()));
    }
    shared::sent_removed_method(request, context)
}
