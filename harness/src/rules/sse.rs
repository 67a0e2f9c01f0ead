//! The HTTP+SSE transport of 2024-11-05, and falling back to it.
//!
//! A server on this transport speaks 2024-11-05. So the rules on falling back apply to runs of that revision, although
//! their clauses are in later ones.

use super::prelude::*;
use crate::transcript::adapter::Server;

const OLDEST: Revisions = Revisions::only(V2024_11_05);
const TRANSPORT: &str = "basic/transports#http-with-sse";
const FALLBACK: &str = "basic/transports#backwards-compatibility";
const FALLBACK_MODERN: &str = "basic/transports/streamable-http#httpsse-transport-2024-11-05";

const NO_FALLBACK: &str = "The client cannot connect to servers that only have the HTTP+SSE transport.";

pub fn area() -> Area {
    let rules = [
        interoperability(
            "sse/stays-on-old-transport",
            Revisions::since(V2025_03_26),
            FALLBACK_MODERN,
            "An HTTP+SSE server refuses messages at any other URL, so they are lost.",
        )
        .for_any_server()
        .says(
            "After it has fallen back to HTTP+SSE, the client sends every message to the URL in the `endpoint` event, \
             and none to the server's first URL.",
        )
        .check(OnHttp(stays_on_old_transport)),
        must("sse/posts-to-announced-endpoint", OLDEST, TRANSPORT)
            .says("The client POSTs every message to the URL in the server's `endpoint` event, including its query.")
            .check(OnHttp(posts_to_endpoint)),
        base_protocol("sse/reads-message-events", OLDEST)
            .says(
                "The client reads every valid `message` event on an HTTP+SSE stream: with any line ending, with comments, \
                 with several `data` lines, and in any number of pieces.",
            )
            .check(ByStep),
        interoperability(
            "sse/shutdown-closes-connection",
            OLDEST,
            "basic/lifecycle#http",
            "The server keeps the session and its connection for as long as the client's process lives.",
        )
        .says("When the application closes the client, the client closes its HTTP+SSE event stream.")
        .check(ByStep),
        interoperability("sse/fallback-on-4xx", Revisions(V2025_03_26, V2025_06_18), FALLBACK, NO_FALLBACK)
            .also(interoperability("sse/fallback-on-400-404-405", Revisions::only(V2025_11_25), FALLBACK, NO_FALLBACK))
            .for_any_server()
            .says(
                "When its first POST is answered with 400, 404 or 405, a client that supports HTTP+SSE servers sends a \
                 GET to the same URL.",
            )
            .check(ByStep),
        should("sse/fallback-unless-modern-error", MODERN, "basic/transports/streamable-http#backward-compatibility")
            .for_any_server()
            .says(
                "The client does not fall back to HTTP+SSE when the body of the 400 response is an error of 2026-07-28, \
                 such as -32022 (unsupported protocol version).",
            )
            .check(ByStep),
    ];
    Area::new(rules).state::<Endpoint>(Scope::Connection).only_on(Transport::Sse)
}

/// The path that the server has named for the client's messages.
#[derive(Default)]
struct Endpoint(Option<String>);

impl State for Endpoint {
    fn after_checks(&mut self, fact: &Fact<'_>, _: &View<'_>, _: &mut Remarks) {
        if let Fact::Event(Event::Endpoint { path, .. }) = fact {
            self.0 = Some(path.clone());
        }
    }
}

fn stays_on_old_transport(request: &EndpointRequest, context: &Context) -> RuleOutcome {
    let Endpoint(Some(endpoint)) = context.state() else { return NotTriggered };
    if request.message.is_none() || !fell_back(context) {
        return NotTriggered;
    }
    require(request.head.path == *endpoint, || {
        let message = format!("{} went to the Streamable HTTP URL after the endpoint event", request.describe());
        breach(message).in_http(HttpPart::Path)
    })
}

fn posts_to_endpoint(request: &EndpointRequest, context: &Context) -> RuleOutcome {
    let Endpoint(Some(endpoint)) = context.state() else { return NotTriggered };
    if request.message.is_none() || fell_back(context) {
        return NotTriggered;
    }
    let path = &request.head.path;
    require(path == endpoint, || {
        breach(format!("{} went to {path}, not to {endpoint}", request.describe())).in_http(HttpPart::Path)
    })
}

/// Whether the client was told to find out the transport for itself.
fn fell_back(context: &Context) -> bool {
    context.application.setup.as_ref().is_some_and(|setup| matches!(setup.server, Server::Auto { .. }))
}
