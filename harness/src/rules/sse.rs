//! The HTTP+SSE transport of 2024-11-05, and falling back to it.
//!
//! A server on this transport speaks 2024-11-05, so the rules on falling back bind there, whichever revision
//! words them.

use super::prelude::*;
use crate::transcript::adapter::Server;

const OLDEST: Revisions = Revisions::only(V2024_11_05);
const TRANSPORT: &str = "basic/transports#http-with-sse";
const FALLBACK: &str = "basic/transports#backwards-compatibility";
const FALLBACK_MODERN: &str = "basic/transports/streamable-http#httpsse-transport-2024-11-05";

pub fn area() -> Area {
    let rules = [
        should("sse/stays-on-old-transport", Revisions::since(V2025_03_26), FALLBACK_MODERN)
            .for_any_server()
            .says("Once an `endpoint` event has come, a client uses the old transport for everything.")
            .check(OnHttp(stays_on_old_transport)),
        must("sse/posts-to-announced-endpoint", OLDEST, TRANSPORT)
            .says("Every message is POSTed to the URI in the `endpoint` event, its query included.")
            .check(OnHttp(posts_to_endpoint)),
        must("sse/reads-message-events", OLDEST, TRANSPORT)
            .says(
                "Server messages are read from `message` events by the SSE rules: any line ending, comments, several \
             `data` lines.",
            )
            .check(ByStep),
        should("sse/shutdown-closes-connection", OLDEST, "basic/lifecycle#http")
            .says("A client ends the session by closing its event stream.")
            .check(ByStep),
        should("sse/fallback-on-4xx", Revisions(V2025_03_26, V2025_06_18), FALLBACK)
            .also(should("sse/fallback-on-400-404-405", Revisions::only(V2025_11_25), FALLBACK))
            .for_any_server()
            .says("A client that supports old servers tries a GET when its first POST draws 400, 404 or 405.")
            .check(ByStep),
        should("sse/fallback-unless-modern-error", MODERN, FALLBACK_MODERN)
            .for_any_server()
            .says("A client does not fall back to the old transport when the 4xx has a modern error in its body.")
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

fn stays_on_old_transport(request: &EndpointRequest, context: &Context) -> Outcome {
    let Endpoint(Some(endpoint)) = context.state() else { return NotMet };
    if request.message.is_none() || !fell_back(context) {
        return NotMet;
    }
    kept_unless(request.head.path != *endpoint, || {
        let message = format!("{} went to the Streamable HTTP URL after the endpoint event", request.describe());
        breach(message).in_http(HttpPart::Path)
    })
}

fn posts_to_endpoint(request: &EndpointRequest, context: &Context) -> Outcome {
    let Endpoint(Some(endpoint)) = context.state() else { return NotMet };
    if request.message.is_none() || fell_back(context) {
        return NotMet;
    }
    let path = &request.head.path;
    kept_unless(path != endpoint, || {
        breach(format!("{} went to {path}, not to {endpoint}", request.describe())).in_http(HttpPart::Path)
    })
}

/// Whether the client was told to find out the transport for itself.
fn fell_back(context: &Context) -> bool {
    context.application.setup.as_ref().is_some_and(|setup| matches!(setup.server, Server::Auto { .. }))
}
