//! The handshake, time limits, and staying alive.

use super::prelude::*;
use crate::transcript::{
    Mode,
    adapter::{Command, Outcome},
};

/// Broken by a client that cannot do an ordinary thing, when no other rule says why.
pub const BASE_PROTOCOL: &str = "lifecycle/base-protocol-supported";
pub const NO_CRASH: &str = "lifecycle/no-crash";

const INITIALIZATION: &str = "basic/lifecycle#initialization";
const OPERATION: &str = "basic/lifecycle#operation";
const ERRORS: &str = "basic/lifecycle#error-handling";
const TIMEOUTS: &str = "basic/patterns/cancellation#timeouts";
const WHILE_SHOULD: Revisions = Revisions(V2024_11_05, V2025_03_26);

pub fn rules() -> Vec<Rule> {
    vec![
        must(BASE_PROTOCOL, LEGACY, "basic/index")
            .also(must("lifecycle/base-protocol-supported-modern", MODERN, "basic/index"))
            .says(
                "A client connects to a well-behaved server, and hands the result of an ordinary call to the \
                 application.",
            )
            .last_resort(),
        must(NO_CRASH, ALL, "basic/index").says("A client does not crash in mid-conversation."),
        must("lifecycle/initialize-first", LEGACY, INITIALIZATION)
            .says(
                "A client opens the conversation with `initialize`, and announces nothing until the handshake is over.",
            )
            .check(OnNotification(|message, context| {
                let handshake = &context.session.handshake;
                let unanswered = handshake.response.is_none() && context.mode != Mode::Recorded;
                let unfinished = !handshake.initialized && (context.is_ordered() || unanswered);
                // The handshake must come first, but no clause forbids a notification in the middle of it outright.
                (message.method() == LIST_CHANGED && handshake.request.is_some() && unfinished).then(|| {
                    breach("it announced a change of roots before the handshake was over").at("/method").warning()
                })
            }))
            .check(OnRequest(before_initialize))
            .check(OnNotification(before_initialize)),
        must("lifecycle/initialize-params", LEGACY, INITIALIZATION)
            .says(
                "`initialize` has a `protocolVersion`, a `capabilities` object, and a `clientInfo` with a name and a \
                 version.",
            )
            .check(Shape(|place| place.method == "initialize" && !place.under("/params/_meta"))),
        must("lifecycle/initialize-not-batched", Revisions::only(V2025_03_26), INITIALIZATION)
            .says("`initialize` is not part of a batch.")
            .check(OnFrame(|frame, _| {
                let batch = frame.read.as_ref().ok()?.value.as_array()?;
                batch
                    .iter()
                    .any(|message| message.method() == "initialize")
                    .then(|| breach("initialize came in a batch"))
            })),
        must("lifecycle/sends-initialized", LEGACY, INITIALIZATION)
            .says("A client that accepts the result of `initialize` sends `notifications/initialized`.")
            .check(OnEnd(|context| {
                let handshake = &context.session.handshake;
                // In a record that may be cut short, it could still be on its way in a POST of its own.
                let conclusive = context.is_ordered() || context.mode.is_scripted();
                let went_on = conclusive && (handshake.went_on || context.application.connected);
                let missing = !handshake.initialized && !context.session.garbled && context.session.revision.is_some();
                (missing && went_on).then_some(
                    breach("it went on without sending notifications/initialized").about(handshake.response.as_ref()?),
                )
            })),
        must("lifecycle/initialized-only-after-success", LEGACY, INITIALIZATION)
            .says("`notifications/initialized` comes only after a successful answer to `initialize`.")
            .check(OnHandshake(|context| {
                let early =
                    context.session.handshake.before_response.iter().find(|said| said.method() == INITIALIZED)?;
                Some(breach("it sent notifications/initialized before initialize was answered").about(early))
            }))
            .check(OnNotification(|message, context| {
                let handshake = &context.session.handshake;
                (message.method() == INITIALIZED && handshake.response.is_some() && !handshake.accepted())
                    .then(|| breach("it sent notifications/initialized although initialize had failed"))
            })),
        should("lifecycle/only-ping-before-result", LEGACY, INITIALIZATION)
            .says("While `initialize` is unanswered, a client sends no request but `ping`.")
            .check(OnHandshake(|context| {
                let mut early = context.session.handshake.before_response.iter();
                let early = early.find(|said| said.kind() == Kind::Request)?;
                Some(
                    breach(format!("it sent {} before initialize was answered", early.method()))
                        .about(early)
                        .at("/method"),
                )
            })),
        must("lifecycle/keeps-to-version", legacy_since(V2025_06_18), OPERATION)
            .also(should("lifecycle/keeps-to-version-should", WHILE_SHOULD, OPERATION))
            .says("After the handshake, a client uses only what the agreed revision has.")
            .check(OnRequest(|request, context| {
                let revision = context.session.revision?;
                let newer = match request.method() {
                    "subscriptions/listen" => true,
                    "tasks/get" | "tasks/result" | "tasks/list" | "tasks/cancel" => revision < V2025_11_25,
                    _ => false,
                };
                let claimed = request.meta()[VERSION_KEY].as_str().filter(|version| *version != revision.as_str());
                match claimed.filter(|_| request.method() != DISCOVER) {
                    Some(version) => Some(
                        breach(format!("it agreed to {revision}, then sent a request marked {version:?}"))
                            .at(format!("/params/_meta{}", json::pointer_step(VERSION_KEY))),
                    ),
                    None => newer
                        .then(|| breach(format!("{} does not exist in {revision}", request.method())).at("/method")),
                }
            })),
        must("lifecycle/negotiated-capabilities-only", legacy_since(V2025_06_18), OPERATION)
            .also(should("lifecycle/negotiated-capabilities-only-should", WHILE_SHOULD, OPERATION))
            .says("A client does not, of its own accord, use a feature that the server did not declare.")
            .check(OnRequest(|request, context| {
                let capability = match request.method().split_once('/')?.0 {
                    area @ ("tools" | "prompts" | "resources" | "logging") => area,
                    "completion" if context.revision > V2024_11_05 => "completions",
                    _ => return None,
                };
                // Libraries list tools to check the result of a call that the application chose to make.
                let follows_command = capability == "tools" && context.mode == Mode::Driven;
                let declared = context.session.server_capabilities.as_ref()?.get(capability).is_some();
                (!declared && !context.commanded && !follows_command).then(|| {
                    breach(format!("it sent {}, although the server declared no {capability}", request.method()))
                        .at("/method")
                })
            })),
        should("lifecycle/request-timeouts", ALL, TIMEOUTS)
            .says("A request that is never answered ends when its time limit does."),
        should("lifecycle/cancel-on-timeout", legacy_since(V2025_03_26), "basic/lifecycle#timeouts")
            .also(should("cancellation/cancel-on-timeout", MODERN, TIMEOUTS))
            .says("A client cancels a request that has timed out, in its transport's way."),
        should("lifecycle/survives-version-mismatch", LEGACY, ERRORS)
            .says("A server that refuses the offered version makes connecting fail with an error, not hang."),
        should("lifecycle/survives-missing-capability", LEGACY, ERRORS)
            .says("A call on a server that lacks the feature fails with an error, not a hang."),
        should("lifecycle/survives-initialize-timeout", LEGACY, ERRORS)
            .says("An `initialize` that is never answered makes connecting fail when its time limit ends."),
        should("lifecycle/survives-shutdown-timeout", Revisions::only(V2024_11_05), ERRORS)
            .says("A server that will not exit does not hang the client's shutdown."),
    ]
}

fn before_initialize(message: &Value, context: &Context) -> Option<Breach> {
    let handshake = &context.session.handshake;
    let early = |method: &str| breach(format!("it sent {method} before initialize")).at("/method");
    match (context.mode, message.method()) {
        _ if handshake.request.is_some() || context.session.garbled => None,
        // Someone else's log may begin in mid-conversation, so there it shows only once `initialize` follows.
        (Mode::Recorded, "initialize") if !context.session.heard_server => {
            handshake.before_request.as_ref().map(|first| early(first.method()).about(first))
        }
        (Mode::Recorded, _) | (_, "initialize" | "ping") => None,
        // A probe for a newer revision may be given up.
        (_, CANCELLED) => None,
        (_, method) => Some(early(method)),
    }
}

/// The error with which connecting failed, if this is that.
pub fn failed_connect(returned: &Returned) -> Option<&str> {
    match (&returned.command, &returned.outcome) {
        (Command::Connect(_), Outcome::Error(failure)) => Some(&failure.message),
        _ => None,
    }
}
