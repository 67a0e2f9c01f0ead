//! What a client does when a call fails, a stream ends or the application closes it.
//!
//! The specification says little of this, but an application cannot work with a client that hangs, or loses an error.

use super::prelude::*;

const ERRORS: &str = "basic/index#responses";
const SENDING: &str = "basic/transports/streamable-http#sending-messages";
const LISTENING: &str = "basic/transports#listening-for-messages-from-the-server";
const RESUMING: &str = "basic/transports#resumability-and-redelivery";
const WITH_SESSIONS: Revisions = legacy_since(V2025_03_26);

/// A client that is refused this often in a row, within [`STORM_MS`], neither gives up nor backs off.
const STORM_REFUSALS: usize = 12;
const STORM_MS: u64 = 5000;

pub fn area() -> Area {
    let rules = [
        interoperability(
            "lifecycle/lost-call-ends",
            ALL,
            ERRORS,
            "The application waits for an answer that cannot come.",
        )
        .says(
            "When a request can no longer be answered, because the server has exited or the request's stream is \
                 gone, the client fails it or sends it again.",
        )
        .check(ByStep),
        interoperability(
            "jsonrpc/error-message-reaches-application",
            ALL,
            ERRORS,
            "The user is not told why a request failed.",
        )
        .says("The client gives the application the `message` of a JSON-RPC error, whatever the HTTP status.")
        .check(ByStep),
        interoperability(
            "jsonrpc/error-code-and-data-reach-application",
            ALL,
            ERRORS,
            "The application cannot tell one error from another, or act on its details.",
        )
        .says("The client gives the application the `code` and `data` of a JSON-RPC error, whatever the HTTP status.")
        .check(ByStep),
        interoperability(
            "jsonrpc/failure-spares-other-calls",
            ALL,
            ERRORS,
            "One bad call takes unrelated work down with it.",
        )
        .says("When one request fails, is cancelled or times out, the client's other requests, open or later, still work.")
        .check(ByStep),
        interoperability(
            "jsonrpc/invalid-message-hangs-nothing",
            ALL,
            ERRORS,
            "A slip of the server's leaves the application waiting for ever.",
        )
        .says("When the server sends something invalid, the client's requests still end, with a result or an error.")
        .check(ByStep),
        interoperability(
            "http/stream-end-spares-calls",
            WITH_SESSIONS,
            LISTENING,
            "The client stops working when a gateway closes an idle stream.",
        )
        .only_on(Transport::Http)
        .says("The client keeps working when its GET stream ends, breaks or is refused.")
        .check(ByStep),
        interoperability(
            "http/reconnections-end",
            WITH_SESSIONS,
            LISTENING,
            "A server that is in trouble is flooded with requests.",
        )
        .only_on(Transport::Http)
        .says("When the server keeps refusing the GET for a stream, the client waits longer each time, or gives up.")
        .check(OnEvent(reconnections_end)),
        interoperability(
            "http/no-needless-resumption",
            WITH_SESSIONS,
            RESUMING,
            "Each such GET holds a connection at the server, on which nothing will come.",
        )
        .only_on(Transport::Http)
        .says("The client does not resume a stream that has brought its response, be that a result or an error.")
        .check(ByStep),
        interoperability(
            "http/silent-after-close",
            Revisions::since(V2025_03_26),
            SENDING,
            "A closed client keeps its process alive, and holds connections at the server.",
        )
        .only_on(Transport::Http)
        .says("Once `close` has returned, the client has no stream open, and sends no further request.")
        .check(ByStep),
    ];
    Area::new(rules.map(|rule| rule.since(3))).state::<RefusedGets>(Scope::Connection)
}

/// The latest GETs that the server has refused, with none in between that it accepted.
#[derive(Default)]
struct RefusedGets {
    /// The link of a GET that has no response yet.
    open: Option<crate::transcript::Link>,
    /// When each was refused.
    times: Vec<Option<u64>>,
}

impl State for RefusedGets {
    fn after_checks(&mut self, fact: &Fact<'_>, view: &View<'_>, _: &mut Remarks) {
        match fact {
            Fact::Event(Event::HttpRequest { link, request, .. }) if request.method == "GET" => self.open = Some(*link),
            // A 405 is no trouble of the server's, and has a rule of its own.
            Fact::Event(Event::HttpResponse { link, status, .. }) if self.open == Some(*link) => match status {
                ..400 | 405 => self.times.clear(),
                _ => {
                    if self.times.len() == STORM_REFUSALS {
                        self.times.remove(0);
                    }
                    self.times.push(view.position.ms);
                }
            },
            _ => {}
        }
    }
}

fn reconnections_end(event: &Event, context: &Context) -> RuleOutcome {
    let refused = &context.state::<RefusedGets>().times;
    let is_get = matches!(event, Event::HttpRequest { request, .. } if request.method == "GET");
    if !is_get {
        return kept_if(matches!(event, Event::ClosingCheck {}) && !refused.is_empty());
    }
    let (Some(Some(first)), Some(now)) = (refused.first(), context.position.ms) else { return NotTriggered };
    if refused.len() < STORM_REFUSALS || now > first.saturating_add(STORM_MS) {
        return NotTriggered;
    }
    let seconds = STORM_MS / 1000;
    Broken(breach(format!("it sent the GET again after {STORM_REFUSALS} refusals within {seconds} s")))
}
