//! Proxies: what goes in at one end comes out at the other.
//!
//! The specification sets no requirements for proxies. Losing messages of a feature that the proxy declares breaks an
//! interoperability rule, and not declaring the feature is a note.

use serde_json::json;

use super::{listed_tools::ListedTools, prelude::*, shared::capabilities_at};
use crate::transcript::adapter::Connect;

const CAPABILITIES: &str = "architecture/index#capability-negotiation";
const ISOLATION: &str = "architecture/index#design-principles";
const RESPONSES: &str = "basic/index#responses";
const PROGRESS: &str = "basic/patterns/progress#progress-flow";

pub fn area() -> Area {
    let rules = [
        advice("proxy/passes-client-capabilities", ALL, CAPABILITIES)
            .says("The proxy declares to the server the capabilities that its own client declared.")
            .check(OnRequest(client_capabilities)),
        advice("proxy/passes-server-capabilities", ALL, CAPABILITIES)
            .says("The proxy declares to its client the capabilities that the server declared.")
            .check(OnReturn(server_capabilities)),
        advice("proxy/passes-instructions", ALL, "schema#DiscoverResult")
            .says("The proxy gives its client the server's `instructions`.")
            .check(ByStep),
        interoperability(
            "proxy/passes-results",
            ALL,
            RESPONSES,
            "The client behind the proxy loses part of what the server returned.",
        )
        .says("The proxy gives its client every member of the server's result.")
        .check(ByStep),
        interoperability(
            "proxy/passes-errors",
            ALL,
            RESPONSES,
            "The client behind the proxy cannot tell why a request failed, or that it did.",
        )
        .says(
            "The proxy gives its client a JSON-RPC error from the server as an error, with its `code`, `message` and \
             `data`.",
        )
        .check(ByStep),
        interoperability(
            "proxy/passes-server-requests",
            ALL,
            CAPABILITIES,
            "Tools that need roots, sampling or elicitation fail behind the proxy.",
        )
        .says(
            "A proxy that declares roots, sampling or elicitation passes those requests to its client, and the \
             answers back.",
        )
        .check(ByStep),
        interoperability(
            "proxy/passes-cancellation",
            LEGACY,
            "basic/patterns/cancellation#cancellation-flow",
            "The server goes on with work that the user has cancelled.",
        )
        .says("The proxy sends the server `notifications/cancelled` when its client cancels a request.")
        .check(ByStep),
        advice("proxy/asks-for-progress", ALL, PROGRESS)
            .says("The proxy sends the server a `progressToken` when its client's request has one.")
            .check(ByStep),
        interoperability(
            "proxy/passes-progress",
            ALL,
            PROGRESS,
            "Long calls look stuck, and clients that extend a time limit on progress give up.",
        )
        .says("A proxy that sends a `progressToken` gives its client the server's `notifications/progress`.")
        .check(ByStep),
        interoperability(
            "proxy/passes-logs",
            LEGACY,
            "server/utilities/logging#capabilities",
            "Users do not see the server's warnings and errors.",
        )
        .says("A proxy that declares `logging` gives its client the server's `notifications/message`.")
        .check(ByStep),
        interoperability(
            "proxy/passes-list-changes",
            LEGACY,
            "server/tools#list-changed-notification",
            "The client behind the proxy keeps an outdated list.",
        )
        .says("A proxy that declares `listChanged` gives its client the server's `list_changed` notifications.")
        .check(ByStep),
        interoperability(
            "proxy/passes-meta",
            ALL,
            "schema#Request",
            "Tracing and extensions stop working behind the proxy.",
        )
        .says("The proxy passes on the `_meta` of requests and results.")
        .check(ByStep),
        interoperability(
            "proxy/passes-large-messages",
            ALL,
            "basic/index#messages",
            "Calls that carry a file or an image fail behind the proxy.",
        )
        .says("The proxy passes on a large message whole, in both directions.")
        .check(ByStep),
        interoperability(
            "proxy/passes-client-end",
            ALL,
            "basic/transports/stdio#shutdown",
            "The server keeps sessions and work that nobody waits for.",
        )
        .says("When its client disconnects, the proxy cancels the open calls or disconnects from the server.")
        .check(ByStep),
        interoperability(
            "proxy/passes-server-end",
            ALL,
            RESPONSES,
            "The client behind the proxy waits for a response that will never come.",
        )
        .only_on(Transport::Stdio)
        // The server may still be there, and a proxy may leave the time limit to its client.
        .also(advice("proxy/passes-stream-end", ALL, RESPONSES))
        .says("When the server disconnects, the proxy fails its client's open calls or disconnects too.")
        .check(ByStep),
    ];
    Area::new(rules.into_iter().map(|rule| rule.since(2)).chain(of_gateways().map(|rule| rule.since(3))))
}

/// For a proxy with several servers behind it, or several clients before it.
fn of_gateways() -> [Rule; 5] {
    [
        interoperability(
            "proxy/keeps-servers-apart",
            ALL,
            ISOLATION,
            "A server gets the arguments or the answers that were meant for another.",
        )
        .says("A gateway sends each call to the server whose tool it names, and each answer to the side that asked.")
        .check(ByStep),
        interoperability("proxy/offers-every-tool", ALL, "server/tools#tool", "One of the tools cannot be called.")
            .says("A gateway lists every tool of each of its servers, under a name that no other tool has.")
            .check(OnReturn(offers_every_tool)),
        interoperability(
            "proxy/lost-server-spares-others",
            ALL,
            ISOLATION,
            "One server's outage takes the tools of all the others away.",
        )
        .says("When one of its servers is down or has ended, a gateway still lists and calls the tools of the others.")
        .check(ByStep),
        interoperability(
            "proxy/keeps-clients-apart",
            LEGACY,
            ISOLATION,
            "One user gets the results or the roots of another, or loses a call to what another does.",
        )
        .says(
            "A proxy gives each of its clients only its own results, progress and requests, and one client's \
             cancellation or end does not affect another.",
        )
        .check(ByStep),
        // A plain reverse proxy is no MCP server, so the specification's MUST NOT may not be meant for it.
        interoperability(
            "proxy/token-not-passed-through",
            Revisions::since(V2025_06_18),
            "basic/authorization/security-considerations#access-token-privilege-restriction",
            "The server gets a token that was issued for the proxy, and can use it there as that user.",
        )
        .says("The proxy does not send a server the access token that it got from its own client.")
        .check(ByStep),
    ]
}

fn offers_every_tool(returned: &Returned, context: &Context) -> RuleOutcome {
    let (listed, servers) = (context.state::<ListedTools>(), &context.record.begin.case.servers);
    let is_gateway = setup(context).is_some() && !servers.is_empty() && !listed.has_lost_server;
    let Some(offered) = returned.result().filter(|_| is_gateway).and_then(|result| result["tools"].as_array()) else {
        return NotTriggered;
    };
    let is_repeated = |at: &usize| offered[..*at].iter().any(|earlier| earlier["name"] == offered[*at]["name"]);
    if let Some(at) = (0..offered.len()).find(is_repeated) {
        let found = breach(format!("it lists two tools as {}", brief(&offered[at]["name"])));
        return Broken(found.at(format!("/ok/tools/{at}/name")));
    }
    // Each offered tool stands for one of the servers' tools. Its description says which, or else its name.
    let mut unmatched: Vec<_> = offered.iter().collect();
    let mut lost: Vec<_> = listed.tools().collect();
    for member in ["description", "name"] {
        lost.retain(|(.., tool)| {
            let holds = |other: &&Value| {
                other[member].as_str().zip(tool[member].as_str()).is_some_and(|(text, own)| text.contains(own))
            };
            unmatched.iter().position(holds).map(|at| unmatched.remove(at)).is_none()
        });
    }
    let Some((server, page, place, tool)) = lost.first() else { return Kept };
    let name = servers.get(server.0).map_or("", String::as_str);
    let found = breach(format!("its list lacks the tool {} of the server {name}", brief(&tool["name"])));
    Broken(found.about(page).at(format!("{place}/name")))
}

/// How the application set its client up, in a case that compares the two ends.
fn setup<'a>(context: &'a Context) -> Option<&'a Connect> {
    context.application.setup.as_deref().filter(|setup| setup.proxy)
}

/// Only a request that the application made is checked, since a proxy's trial connections may declare less.
fn client_capabilities(request: &Value, context: &Context) -> RuleOutcome {
    let Some(setup) = setup(context).filter(|_| context.is_commanded) else { return NotTriggered };
    let handshake = context.session.handshake.request.as_ref();
    let Some(passed) = handshake.map_or(request, |handshake| handshake).capabilities() else { return NotTriggered };
    let declared = declared_downstream(setup, context.revision);
    if declared == json!({}) {
        return NotTriggered;
    }
    let missing = missing_capabilities(&declared, passed);
    require(missing.is_empty(), || {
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

fn server_capabilities(returned: &Returned, context: &Context) -> RuleOutcome {
    if !returned.is_connect() || setup(context).is_none() {
        return NotTriggered;
    }
    let (Some(declared), Some(result)) = (&context.session.server_capabilities, returned.result()) else {
        return NotTriggered;
    };
    let missing = missing_capabilities(declared, &result["capabilities"]);
    require(missing.is_empty(), || {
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
