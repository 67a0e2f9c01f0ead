//! The HTTP+SSE transport of 2024-11-05, and falling back to it.
//!
//! A server on this transport speaks 2024-11-05, so the rules on falling back bind there, whichever revision words them.

use super::prelude::*;

const OLDEST: Revisions = Revisions::only(V2024_11_05);
const TRANSPORT: &str = "basic/transports#http-with-sse";
const FALLBACK: &str = "basic/transports#backwards-compatibility";
const FALLBACK_MODERN: &str = "basic/transports/streamable-http#httpsse-transport-2024-11-05";

pub fn rules() -> Vec<Rule> {
    vec![
        should("sse/stays-on-old-transport", Revisions::since(V2025_03_26), FALLBACK_MODERN)
            .for_any_server()
            .says("Once an `endpoint` event has come, a client uses the old transport for everything.")
            .check(OnHttp(|exchange, context| {
                (is_misdirected(exchange, context) && fell_back(context)).then(|| {
                    breach(format!("{} went to the Streamable HTTP URL after the endpoint event", exchange.describe()))
                })
            })),
        must("sse/posts-to-announced-endpoint", OLDEST, TRANSPORT)
            .says("Every message is POSTed to the URI in the `endpoint` event, its query included.")
            .check(OnHttp(|exchange, context| {
                let endpoint = context.session.http.endpoint.as_ref()?;
                (is_misdirected(exchange, context) && !fell_back(context)).then(|| {
                    breach(format!("{} went to {}, not to {endpoint}", exchange.describe(), exchange.request.path))
                })
            })),
        must("sse/reads-message-events", OLDEST, TRANSPORT).says(
            "Server messages are read from `message` events by the SSE rules: any line ending, comments, several \
             `data` lines.",
        ),
        should("sse/shutdown-closes-connection", OLDEST, "basic/lifecycle#http")
            .says("A client ends the session by closing its event stream."),
        should("sse/fallback-on-4xx", Revisions(V2025_03_26, V2025_06_18), FALLBACK)
            .also(should("sse/fallback-on-400-404-405", Revisions::only(V2025_11_25), FALLBACK))
            .for_any_server()
            .says("A client that supports old servers tries a GET when its first POST draws 400, 404 or 405."),
        should("sse/fallback-unless-modern-error", MODERN, FALLBACK_MODERN)
            .for_any_server()
            .says("A client does not fall back to the old transport when the 4xx has a modern error in its body."),
    ]
}

fn is_misdirected(exchange: &Exchange, context: &Context) -> bool {
    exchange.message.is_some()
        && context.session.http.endpoint.as_ref().is_some_and(|endpoint| *endpoint != exchange.request.path)
}

fn fell_back(context: &Context) -> bool {
    let server = context.application.setup.as_ref().map(|setup| &setup.server);
    matches!(server, Some(crate::transcript::adapter::Server::Auto { .. }))
}
