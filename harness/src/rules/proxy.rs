//! Proxies: what goes in at one end comes out at the other. The specification does not speak of proxies, so losing
//! what was passed on as supported only warns, and leaving a capability out openly is a note.

use serde_json::json;

use super::{prelude::*, shared::capabilities_at};
use crate::transcript::adapter::Connect;

const CAPABILITIES: &str = "architecture/index#capability-negotiation";
const RESPONSES: &str = "basic/index#responses";
const PROGRESS: &str = "basic/patterns/progress#progress-flow";

pub fn area() -> Area {
    let rules = [
        advice("proxy/passes-client-capabilities", ALL, CAPABILITIES)
            .says("A proxy declares to the server what its own client has declared.")
            .check(OnRequest(client_capabilities)),
        advice("proxy/passes-server-capabilities", ALL, CAPABILITIES)
            .says("A proxy declares to its client what the server has declared.")
            .check(OnReturn(server_capabilities)),
        advice("proxy/passes-instructions", ALL, "schema#InitializeResult")
            .says("A proxy gives its client the server's `instructions`.")
            .check(ByStep),
        should("proxy/passes-results", ALL, RESPONSES)
            .says("A proxy gives its client the whole result of a request.")
            .check(ByStep),
        should("proxy/passes-errors", ALL, RESPONSES)
            .says("A proxy gives its client the server's error as an error, with its code, message and data.")
            .check(ByStep),
        should("proxy/passes-server-requests", ALL, CAPABILITIES)
            .says("A proxy that declares a capability gives the server its own client's answers.")
            .check(ByStep),
        should("proxy/passes-cancellation", LEGACY, "basic/patterns/cancellation#cancellation-flow")
            .says("A proxy tells the server that its client has cancelled a request.")
            .check(ByStep),
        advice("proxy/asks-for-progress", ALL, PROGRESS)
            .says("A proxy asks the server for progress when its client does.")
            .check(ByStep),
        should("proxy/passes-progress", ALL, PROGRESS)
            .says("A proxy that asks for progress gives it to its client.")
            .check(ByStep),
        should("proxy/passes-logs", LEGACY, "server/utilities/logging#capabilities")
            .says("A proxy that declares `logging` gives its client the server's log messages.")
            .check(ByStep),
        should("proxy/passes-list-changes", LEGACY, "server/tools#list-changed-notification")
            .says("A proxy that declares `listChanged` tells its client when the server's list has changed.")
            .check(ByStep),
        should("proxy/passes-meta", ALL, "schema#Request")
            .says("A proxy keeps the `_meta` of requests and results.")
            .check(ByStep),
        should("proxy/passes-large-messages", ALL, "basic/index#messages")
            .says("A proxy passes a large message on whole, in each direction.")
            .check(ByStep),
        should("proxy/passes-client-end", ALL, "basic/transports/stdio#shutdown")
            .says("When its client leaves, a proxy cancels the open calls or ends its connection to the server.")
            .check(ByStep),
        should("proxy/passes-server-end", ALL, RESPONSES)
            .only_on(Transport::Stdio)
            // The server may still be there, and a proxy may leave the time limit to its client.
            .also(advice("proxy/passes-stream-end", ALL, RESPONSES))
            .says("When the server goes, a proxy does not leave its client waiting for a response.")
            .check(ByStep),
    ];
    Area::new(rules.map(|rule| rule.since(2)))
}

/// How the application set its client up, in a case that compares the two ends.
fn setup<'a>(context: &'a Context) -> Option<&'a Connect> {
    context.application.setup.as_deref().filter(|setup| setup.proxy)
}

/// It looks at the application's own request, which is never on a trial connection.
fn client_capabilities(request: &Value, context: &Context) -> Outcome {
    let Some(setup) = setup(context).filter(|_| context.is_commanded) else { return NotMet };
    let handshake = context.session.handshake.request.as_ref();
    let Some(passed) = handshake.map_or(request, |handshake| handshake).capabilities() else { return NotMet };
    let declared = declared_downstream(setup, context.revision);
    if declared == json!({}) {
        return NotMet;
    }
    let missing = missing_capabilities(&declared, passed);
    kept_unless(!missing.is_empty(), || {
        let found = breach(format!("it does not declare {} to the server", missing.join(", ")));
        match handshake {
            Some(handshake) => found.about(handshake).at("/params/capabilities"),
            None => found.at(capabilities_at("")),
        }
    })
}

fn declared_downstream(setup: &Connect, revision: Revision) -> Value {
    let mut declared = json!({});
    if setup.roots.is_some() {
        declared["roots"] = json!({"listChanged": setup.list_changed && revision.has_handshake()});
    }
    if setup.sampling.is_some() {
        declared["sampling"] = json!({});
    }
    if setup.elicitation.is_some() && revision >= V2025_06_18 {
        declared["elicitation"] = json!({});
    }
    declared
}

fn server_capabilities(returned: &Returned, context: &Context) -> Outcome {
    if !returned.is_connect() || setup(context).is_none() {
        return NotMet;
    }
    let (Some(declared), Some(result)) = (&context.session.server_capabilities, returned.result()) else {
        return NotMet;
    };
    let missing = missing_capabilities(declared, &result["capabilities"]);
    kept_unless(!missing.is_empty(), || {
        breach(format!("it does not declare {} to its client", missing.join(", "))).at("/ok/capabilities")
    })
}

/// The capabilities, and the flags in them, that are `declared` and not `passed`.
fn missing_capabilities(declared: &Value, passed: &Value) -> Vec<String> {
    let mut missing = Vec::new();
    for (name, capability) in declared.as_object().into_iter().flatten() {
        if passed[name].is_null() {
            missing.push(name.clone());
            continue;
        }
        for (flag, value) in capability.as_object().into_iter().flatten() {
            if *value == true && passed[name][flag] != true {
                missing.push(format!("{name}.{flag}"));
            }
        }
    }
    missing
}
