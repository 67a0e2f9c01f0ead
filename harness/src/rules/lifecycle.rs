//! The handshake, time limits, and staying alive.

use super::prelude::*;
use crate::{outcome::NO_CRASH, transcript::adapter::Command};

/// Broken by a client that cannot do an ordinary thing, when no other rule says why.
pub const BASE_PROTOCOL: &str = "lifecycle/base-protocol-supported";
pub const STAYS_USABLE: &str = "lifecycle/stays-usable";
const INITIALIZATION: &str = "basic/lifecycle#initialization";
const OPERATION: &str = "basic/lifecycle#operation";
const ERRORS: &str = "basic/lifecycle#error-handling";
const TIMEOUTS: &str = "basic/patterns/cancellation#timeouts";
const WHILE_SHOULD: Revisions = Revisions(V2024_11_05, V2025_03_26);

pub fn area() -> Area {
    Area::new([
        must(BASE_PROTOCOL, LEGACY, "basic/index")
            .also(must("lifecycle/base-protocol-supported-modern", MODERN, "basic/index"))
            .says("The client connects to a correct server, and gives the application the result of an ordinary call.")
            .last_resort()
            .check(ByJudge)
            .check(OnReturn(hands_over_result)),
        base_protocol(STAYS_USABLE, ALL)
            .says("After any valid message from the server, the client finishes its open calls and can make another.")
            .since(2)
            .last_resort()
            .check(ByJudge),
        base_protocol(NO_CRASH, ALL)
            .says("The client's process does not crash while it is connected.")
            .check(ByJudge)
            .check(OnEnd(|context| kept_if(context.record.is_one_run && context.session.revision.is_some()))),
        must("lifecycle/initialize-first", LEGACY, INITIALIZATION)
            .says(
                "The client sends `initialize` first, and announces no change before it has sent \
                 `notifications/initialized`.",
            )
            .check(OnNotification(no_announcement_in_handshake))
            .check(OnRequest(initialize_first))
            .check(OnNotification(initialize_first)),
        must("lifecycle/initialize-params", LEGACY, INITIALIZATION)
            .says(
                "The client's `initialize` has a `protocolVersion`, a `capabilities` object, and a `clientInfo` with \
                 `name` and `version`.",
            )
            .check(Shape {
                covers: |place| place.method == "initialize" && !place.under("/params/_meta"),
                is_present: |message| message.method == "initialize",
            }),
        must("lifecycle/initialize-not-batched", Revisions::only(V2025_03_26), INITIALIZATION)
            .says("The client does not send `initialize` inside a JSON-RPC batch.")
            .check(OnFrame(initialize_not_batched)),
        must("lifecycle/sends-initialized", LEGACY, INITIALIZATION)
            .says("The client sends `notifications/initialized` once it has accepted the result of `initialize`.")
            .check(OnEnd(sends_initialized)),
        interoperability(
            "lifecycle/initialized-only-after-success",
            LEGACY,
            INITIALIZATION,
            "The server takes a session for ready that was never agreed.",
        )
        .since(3)
        .says("The client sends `notifications/initialized` only after `initialize` has succeeded.")
        .check(OnHandshake(initialized_after_response))
        .check(OnNotification(initialized_after_success)),
        must("lifecycle/initialized-removed", MODERN, "schema#ClientNotification")
            .says("The client does not send `notifications/initialized`, which 2026-07-28 removed.")
            .since(2)
            .check(OnNotification(initialized_is_not_sent))
            .check(OnEnd(|context| kept_if(context.session.revision.is_some()))),
        should("lifecycle/only-ping-before-result", LEGACY, INITIALIZATION)
            .says("Until the server has answered `initialize`, the client sends no other request but `ping`.")
            .check(OnHandshake(only_ping_before_result)),
        must("lifecycle/keeps-to-version", legacy_since(V2025_06_18), OPERATION)
            .also(should("lifecycle/keeps-to-version-should", WHILE_SHOULD, OPERATION))
            .says("After `initialize`, the client uses only the protocol version that was agreed, and its methods.")
            .check(OnRequest(keeps_to_version)),
        must("lifecycle/negotiated-capabilities-only", legacy_since(V2025_06_18), OPERATION)
            .also(should("lifecycle/negotiated-capabilities-only-should", WHILE_SHOULD, OPERATION))
            .also(must("completion/needs-capability", legacy_since(V2025_06_18), OPERATION))
            .also(should("completion/needs-capability-should", Revisions::only(V2025_03_26), OPERATION))
            .also(must("logging/set-level-needs-capability", legacy_since(V2025_06_18), OPERATION))
            .also(should("logging/set-level-needs-capability-should", WHILE_SHOULD, OPERATION))
            .says(
                "Unless the application tells it to, the client sends no request for a capability that the server did \
                 not declare.",
            )
            .check(OnRequest(negotiated_capabilities_only)),
        should("lifecycle/request-timeouts", ALL, TIMEOUTS)
            .also(should("tools/call-timeout", ALL, "server/tools#security-considerations"))
            .says("The client fails a request that the server has not answered within the request's timeout.")
            .check(ByStep),
        should("lifecycle/cancel-on-timeout", legacy_since(V2025_03_26), "basic/lifecycle#timeouts")
            .also(should("cancellation/cancel-on-timeout", MODERN, TIMEOUTS))
            .says(
                "When a request times out, the client cancels it: with `notifications/cancelled`, or over HTTP from \
                 2026-07-28 by closing its stream.",
            )
            .check(ByStep),
        should("lifecycle/survives-version-mismatch", LEGACY, ERRORS)
            .says(
                "When the server refuses the protocol version in `initialize`, the client reports an error and does \
                 not hang.",
            )
            .check(ByStep),
        should("lifecycle/survives-missing-capability", LEGACY, ERRORS)
            .says("When the server lacks the capability for a request, the client reports an error and does not hang.")
            .check(ByStep),
        should("lifecycle/survives-initialize-timeout", LEGACY, ERRORS)
            .says("When the server does not answer `initialize` within the timeout, the client reports an error.")
            .check(ByStep),
        should("lifecycle/survives-shutdown-timeout", Revisions::only(V2024_11_05), ERRORS)
            .says("The client finishes closing even if the server's process does not exit.")
            .check(ByStep),
    ])
    .state::<Handshakes>(Scope::Client)
}

#[derive(Default)]
struct Handshakes {
    /// The client has sent `notifications/initialized` in one of its sessions.
    has_completed_one: bool,
}

impl State for Handshakes {
    fn after_checks(&mut self, fact: &Fact<'_>, _: &View<'_>, _: &mut Remarks) {
        if let Fact::Notification(message) = fact {
            self.has_completed_one |= message.method() == INITIALIZED;
        }
    }
}

fn hands_over_result(returned: &Returned, _: &Context) -> RuleOutcome {
    kept_if(matches!(returned.command, Command::Request(_)) && returned.result().is_some())
}

fn no_announcement_in_handshake(message: &Value, context: &Context) -> RuleOutcome {
    let handshake = &context.session.handshake;
    if message.method() != LIST_CHANGED || handshake.request.is_none() || handshake.initialized {
        return NotTriggered;
    }
    // Over HTTP it may have overtaken `notifications/initialized`, but it cannot have overtaken the server's answer.
    let is_unanswered = handshake.response.is_none() && !context.record.may_be_partial;
    if !context.is_ordered() && !is_unanswered {
        return NotTriggered;
    }
    // The handshake must come first, but no clause forbids a notification in the middle of it outright.
    Broken(breach("it announced a change of roots before the handshake was over").at("/method").warning())
}

fn initialize_first(message: &Value, context: &Context) -> RuleOutcome {
    let session = context.session;
    if session.handshake.request.is_some() || session.is_garbled {
        return NotTriggered;
    }
    let early = |method: &str| breach(format!("it sent {method} before initialize")).at("/method");
    // Someone else's log may begin in mid-conversation, so there it shows only once `initialize` follows.
    let may_be_partial = context.record.may_be_partial;
    let is_from_beginning = !session.server_has_spoken || session.handshake.follows_probe;
    match (message.method(), &session.handshake.before_request) {
        ("initialize", None) => Kept,
        ("initialize", Some(first)) if first.method() == CANCELLED && !context.is_ordered() => NotTriggered,
        ("initialize", Some(first)) if may_be_partial && is_from_beginning => {
            Broken(early(first.method()).about(first))
        }
        ("initialize" | "ping", _) => NotTriggered,
        // A probe for a newer revision may be given up, and over HTTP its cancellation may overtake it.
        (CANCELLED, _) if session.cancels_request(message) || !context.is_ordered() => NotTriggered,
        _ if may_be_partial => NotTriggered,
        (method, _) => Broken(early(method)),
    }
}

fn initialize_not_batched(frame: &ClientFrame, _: &Context) -> RuleOutcome {
    let is_initialize = |message: &Value| message.method() == "initialize";
    if frame.batch().is_some_and(|batch| batch.iter().any(is_initialize)) {
        return Broken(breach("initialize came in a batch"));
    }
    kept_if(frame.read.as_ref().is_ok_and(|document| is_initialize(&document.value)))
}

fn sends_initialized(context: &Context) -> RuleOutcome {
    let session = context.session;
    let Some(response) = &session.handshake.response else { return NotTriggered };
    if session.revision.is_none() || response.get("result").is_none() {
        return NotTriggered;
    }
    if session.handshake.initialized {
        return Kept;
    }
    // In a record that may be cut short, it could still be on its way in a POST of its own.
    let would_have_come = context.is_ordered() || context.record.has_own_server;
    // A proxy may tell its application that it is connected before it has spoken to the server.
    let is_connected = context.application.is_connected && !context.record.begin.proxy;
    // A client may abandon a trial session, and connect on another.
    let is_connected_here = is_connected && !context.state::<Handshakes>().has_completed_one;
    let went_on = session.handshake.has_later_request || is_connected_here;
    if session.is_garbled || !would_have_come || !went_on {
        return NotTriggered;
    }
    Broken(breach("it went on without sending notifications/initialized").about(response))
}

fn initialized_after_response(context: &Context) -> RuleOutcome {
    match context.session.handshake.before_response.iter().find(|message| message.method() == INITIALIZED) {
        Some(early) => Broken(breach("it sent notifications/initialized before initialize was answered").about(early)),
        None => NotTriggered,
    }
}

fn initialized_after_success(message: &Value, context: &Context) -> RuleOutcome {
    let handshake = &context.session.handshake;
    if message.method() != INITIALIZED || handshake.response.is_none() {
        return NotTriggered;
    }
    require(handshake.is_accepted(), || breach("it sent notifications/initialized although initialize had failed"))
}

fn initialized_is_not_sent(message: &Value, context: &Context) -> RuleOutcome {
    // Until the server has agreed to this revision, the client may be speaking an earlier one.
    if message.method() != INITIALIZED || context.session.revision.is_none() {
        return NotTriggered;
    }
    shared::sent_removed_method(message, context)
}

fn only_ping_before_result(context: &Context) -> RuleOutcome {
    let sent = &context.session.handshake.before_response;
    let Some(early) = sent.iter().find(|message| message.kind() == Kind::Request) else { return Kept };
    Broken(breach(format!("it sent {} before initialize was answered", early.method())).about(early).at("/method"))
}

fn keeps_to_version(request: &Value, context: &Context) -> RuleOutcome {
    let Some(revision) = context.session.revision else { return NotTriggered };
    let method = request.method();
    if let Some(version) = request.meta()[VERSION_KEY].as_str()
        && version != revision.as_str()
        && method != DISCOVER
    {
        let found = breach(format!("it agreed to {revision}, then sent a request marked {version:?}"));
        return Broken(found.at(format!("/params/_meta{}", json::pointer_step(VERSION_KEY))));
    }
    let is_newer = match method {
        LISTEN => true,
        "tasks/get" | "tasks/result" | "tasks/list" | "tasks/cancel" => revision < V2025_11_25,
        _ => false,
    };
    require(!is_newer, || breach(format!("{method} does not exist in {revision}")).at("/method"))
}

fn negotiated_capabilities_only(request: &Value, context: &Context) -> RuleOutcome {
    let method = request.method();
    let capability = match method.split_once('/') {
        Some((area @ ("tools" | "prompts" | "resources" | "logging"), _)) => area,
        Some(("completion", _)) if context.revision > V2024_11_05 => "completions",
        _ => return NotTriggered,
    };
    let Some(declared) = &context.session.server_capabilities else { return NotTriggered };
    if declared.get(capability).is_some() {
        return Kept;
    }
    // Libraries list tools to check the result of a call that the application chose to make.
    let follows_command = capability == "tools" && context.record.shows_application;
    if context.is_commanded || follows_command {
        return NotTriggered;
    }
    Broken(breach(format!("it sent {method}, although the server declared no {capability}")).at("/method"))
}
