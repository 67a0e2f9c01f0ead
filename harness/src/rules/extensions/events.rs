//! Events, by poll and by push. Webhooks are left out, since the harness calls no URL that a client names.

use std::collections::HashMap;

use super::is_declared;
use crate::{
    conversation::Position,
    protocol::extension::{Extension, LIST_EVENTS, POLL_EVENTS},
    rules::{
        coverage::{Unjudged, unjudged},
        http,
        prelude::*,
    },
};

macro_rules! page {
    ($anchor:literal) => {
        concat!(
            "https://github.com/modelcontextprotocol/ext-events/blob/main/specification/beta/events/events.mdx#",
            $anchor
        )
    };
}

const HEADERS: &str = page!("custom-headers-from-subscription-arguments");
const CURSORS: &str = page!("cursor-lifecycle");
const POLL: &str = page!("poll-based-delivery");
const LIFECYCLE: &str = page!("lifecycle");
const LOSS: &str = "The application misses events.";

/// A client's floor can be configured, so only a shorter wait than this shows that it has none.
const LEAST_FLOOR_MS: u64 = 100;

/// The share of `nextPollMs` that a client must wait, in percent. Timers may be a little early.
const LEAST_SHARE: u64 = 90;

pub const UNJUDGED: [Unjudged; 2] = [
    unjudged("events/webhooks", MODERN, "The harness calls no URL that a client names."),
    unjudged("events/reconnects-with-jitter", MODERN, "Any one wait may have been drawn at random."),
];

pub fn rules() -> Vec<Rule> {
    [requests(), delivery(), poll(), push()].into_iter().flatten().collect()
}

fn requests() -> Vec<Rule> {
    vec![
        must("events/only-if-declared", MODERN, page!("capability-negotiation"))
            .says("The client sends `events/*` requests only to a server that has declared the extension.")
            .check(OnRequest(only_if_declared)),
        interoperability("events/request-shape", MODERN, POLL, "The server refuses the request with -32602.")
            .says(
                "A request for events has a string as its `name`, an object as any `arguments`, and a string or \
                 null as any `cursor`.",
            )
            .check(OnRequest(request_shape)),
        interoperability(
            "events/uses-offered-delivery",
            MODERN,
            page!("listing-available-events"),
            "The server refuses the request with -32026.",
        )
        .says("The client subscribes in a mode that the event type's `delivery` lists.")
        .check(ByStep),
        must("events/name-header", MODERN, page!("streamable-http-routing-headers"))
            .only_on(Transport::Http)
            .says(
                "The client sends an `Mcp-Name` header with each request for events, equal to the event type's \
                 `name`.",
            )
            .incidental()
            .check(OnHttp(name_header)),
        must("events/param-headers-mirrored", MODERN, HEADERS)
            .only_on(Transport::Http)
            .says(
                "The client copies each subscription argument whose schema has `x-mcp-header` into an \
                 `Mcp-Param-*` header.",
            )
            .check(ByStep),
        must("events/drops-type-with-bad-header", MODERN, HEADERS)
            .only_on(Transport::Http)
            .says(
                "The client leaves an event type with an invalid `x-mcp-header` out of the list, and keeps the \
                 others.",
            )
            .check(ByStep),
        should("events/relist-after-header-mismatch", MODERN, HEADERS)
            .only_on(Transport::Http)
            .says(
                "After error -32020, the client sends `events/list`, and repeats the request with the headers \
                 that it calls for.",
            )
            .check(ByStep),
        should("events/list-is-current", MODERN, page!("dynamic-event-types"))
            .says(
                "After the server's event types have changed, the client lists them again, and can subscribe to a \
                 new one.",
            )
            .check(ByStep),
    ]
}

/// What holds in both modes.
fn delivery() -> Vec<Rule> {
    vec![
        interoperability("events/reach-application", MODERN, page!("event-occurrences"), LOSS)
            .says(
                "The client gives the application each event of a subscription, in order and with its `data` \
                 unchanged.",
            )
            .check(ByStep),
        interoperability("events/subscriptions-stay-apart", MODERN, page!("event-occurrences"), LOSS)
            .says(
                "The client gives each event to the subscription that it came for, even if another has had the \
                 same `eventId`.",
            )
            .check(ByStep),
        interoperability("events/sends-latest-cursor", MODERN, CURSORS, "Events are lost, or are delivered again.")
            .says(
                "The client polls and reconnects with the latest `cursor`, even one from an empty result or a \
                 heartbeat.",
            )
            .check(ByStep),
        must("events/absent-cursor-is-null", MODERN, CURSORS)
            .says("The client takes a missing `cursor` for null, and goes on.")
            .check(ByStep),
        must("events/no-replay-from-null", MODERN, CURSORS)
            .says("After a `cursor` of null, the client sends a `cursor` of null, or none.")
            .check(ByStep),
        should("events/keeps-cursor-after-gap", MODERN, CURSORS)
            .says("After `truncated: true`, the client goes on from the `cursor` that came with it.")
            .check(ByStep),
        should("events/gap-reaches-application", MODERN, CURSORS)
            .says(
                "The client tells the application that events may have been skipped when the server says \
                 `truncated: true`.",
            )
            .check(ByStep),
        should("events/end-reaches-application", MODERN, page!("subscription-termination"))
            .says(
                "When the server revokes a subscription, the client tells the application, and does not ask for \
                 it again.",
            )
            .check(ByStep),
        interoperability("events/stops-when-cancelled", MODERN, LIFECYCLE, "The server goes on working for nobody.")
            .says("When the application ends a subscription, the client stops polling, or cancels `events/stream`.")
            .check(ByStep),
    ]
}

fn poll() -> Vec<Rule> {
    vec![
        should("events/polls-at-once-for-more", MODERN, POLL)
            .says("After `hasMore: true`, the client polls again at once, whatever `nextPollMs` says.")
            .check(ByStep),
        should("events/poll-interval-has-floor", MODERN, POLL)
            .says("The client waits between two polls, by default for a second, however small `nextPollMs` is.")
            .check(OnRequest(has_floor)),
        interoperability(
            "events/waits-between-polls",
            MODERN,
            POLL,
            "A server that asks for fewer polls cannot shed its load.",
        )
        .says("After a result without `hasMore: true`, the client waits `nextPollMs` before it polls again.")
        .check(OnRequest(waits_between_polls)),
    ]
}

fn push() -> Vec<Rule> {
    vec![
        interoperability("events/error-is-not-final", MODERN, page!("event-delivery"), LOSS)
            .says("The client goes on delivering events after `notifications/events/error`.")
            .check(ByStep),
        must("events/needs-no-closing-result", MODERN, LIFECYCLE)
            .says("A subscription that the application cancels ends, although `events/stream` gets no result.")
            .check(ByStep),
        interoperability("events/reconnects", MODERN, LIFECYCLE, LOSS)
            .only_on(Transport::Http)
            .says("When the stream of `events/stream` ends without a result, the client opens a new one.")
            .check(ByStep),
        should("events/reconnects-after-silence", MODERN, LIFECYCLE)
            .only_on(Transport::Http)
            .says("The client opens a new `events/stream` when nothing has come for three times `heartbeatMs`.")
            .check(ByStep),
        should("events/no-request-timeout", MODERN, LIFECYCLE)
            .says(
                "The client keeps `events/stream` open for as long as heartbeats come, whatever its time limit \
                 for requests.",
            )
            .check(ByStep),
    ]
}

/// The server's latest answer to a poll, by the cursor in it, until that cursor is sent back.
#[derive(Default)]
pub struct Polls(HashMap<String, Answered>);

struct Answered {
    position: Position,
    next_poll_ms: u64,
}

/// The subscription that `poll` is for, and this position in it. Without a cursor, a poll may begin a new subscription.
fn key_of(poll: &Value, cursor: &Value) -> Option<String> {
    Some(format!("{} {} {}", poll.params()["name"], poll.params()["arguments"], cursor.as_str()?))
}

impl State for Polls {
    fn after_checks(&mut self, fact: &Fact<'_>, view: &View<'_>, _: &mut Remarks) {
        // In someone else's log, two subscriptions may be alike.
        if !view.record.is_one_run {
            return;
        }
        match fact {
            Fact::Request(poll) if poll.method() == POLL_EVENTS => {
                key_of(poll, &poll.params()["cursor"]).and_then(|key| self.0.remove(&key));
            }
            Fact::ServerResponse(exchange) if exchange.request.method() == POLL_EVENTS => {
                let result = &exchange.response["result"];
                if result["hasMore"] != true
                    && let Some(key) = key_of(&exchange.request, &result["cursor"])
                    && let Some(next_poll_ms) = result["nextPollMs"].as_u64()
                {
                    self.0.insert(key, Answered { position: view.position, next_poll_ms });
                }
            }
            _ => {}
        }
    }
}

/// How long the client has waited before this poll, and how long it was told to.
fn wait_before(request: &Value, context: &Context) -> Option<(u64, u64)> {
    if request.method() != POLL_EVENTS {
        return None;
    }
    let earlier = context.state::<Polls>().0.get(&key_of(request, &request.params()["cursor"])?)?;
    Some((context.ms_since(earlier.position)?, earlier.next_poll_ms))
}

fn has_floor(request: &Value, context: &Context) -> RuleOutcome {
    let Some((waited, ..LEAST_FLOOR_MS)) = wait_before(request, context) else { return NotTriggered };
    require(waited >= LEAST_FLOOR_MS, || breach(format!("it polled again within {LEAST_FLOOR_MS} ms")))
}

fn waits_between_polls(request: &Value, context: &Context) -> RuleOutcome {
    let Some((waited, told @ LEAST_FLOOR_MS..)) = wait_before(request, context) else { return NotTriggered };
    require(waited >= told / 100 * LEAST_SHARE, || {
        breach(format!("it polled again before the {told} ms of nextPollMs"))
    })
}

/// Whether it is about one subscription, in any mode.
fn names_event_type(request: &Value) -> bool {
    Extension::Events.has_method(request.method()) && request.method() != LIST_EVENTS
}

fn only_if_declared(request: &Value, context: &Context) -> RuleOutcome {
    if !Extension::Events.has_method(request.method()) {
        return NotTriggered;
    }
    is_declared(request, Extension::Events, None, context)
}

fn request_shape(request: &Value, _: &Context) -> RuleOutcome {
    if !names_event_type(request) {
        return NotTriggered;
    }
    let params = request.params();
    let members = [
        ("name", params["name"].is_string()),
        ("arguments", params.get("arguments").is_none_or(Value::is_object)),
        ("cursor", params["cursor"].is_string() || params["cursor"].is_null()),
    ];
    let Some((name, _)) = members.into_iter().find(|(_, is_valid)| !is_valid) else { return Kept };
    let found = breach(format!("{} has {} as its {name}", request.method(), brief(&params[name])));
    Broken(found.at(format!("/params/{name}")))
}

fn name_header(request: &EndpointRequest, _: &Context) -> RuleOutcome {
    match request.message.filter(|message| names_event_type(message)) {
        Some(message) => http::has_name_header(request, message.method(), &message.params()["name"]),
        None => NotTriggered,
    }
}
