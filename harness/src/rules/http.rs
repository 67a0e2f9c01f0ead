//! Streamable HTTP: bodies, streams and sessions. `http_headers` has the rules on other headers.

use super::{lifecycle::failed_connect, prelude::*};
use crate::protocol::json::Unreadable;

pub const STREAMABLE: Revisions = Revisions::since(V2025_03_26);
pub const WITH_SESSIONS: Revisions = legacy_since(V2025_03_26);
pub const SENDING: &str = "basic/transports/streamable-http#sending-messages";
const SENDING_LEGACY: &str = "basic/transports#sending-messages-to-the-server";
pub const LISTENING: &str = "basic/transports#listening-for-messages-from-the-server";
const SESSIONS: &str = "basic/transports#session-management";
const WITH_POLLING: Revisions = Revisions::only(V2025_11_25);

/// One tick of the coarsest timer in common use, by which a timer that was set rightly can fire early.
const TIMER_TICK_MS: u64 = 16;

pub fn rules() -> Vec<Rule> {
    vec![
        must("http/one-post-per-message", STREAMABLE, SENDING)
            .says("Each message travels in a POST of its own.")
            .check(OnFrame(|frame, _| {
                (frame.read == Err(Unreadable::Trailing) && frame.begins_as_object)
                    .then(|| breach("a body holds more than one JSON value"))
            }))
            .check(OnHttp(|exchange, _| {
                let method = &exchange.request.method;
                (exchange.message.is_some() && method != "POST")
                    .then(|| breach(format!("it sent a message with {method}")))
            })),
        must("http/body-message-or-batch", Revisions::only(V2025_03_26), SENDING_LEGACY)
            .says("A batch holds either responses, or requests and notifications, but not both.")
            .check(OnFrame(|frame, _| {
                let batch = frame.read.as_ref().ok()?.value.as_array()?;
                let responses = batch.iter().filter(|message| message.kind() == Kind::Response).count();
                (0 < responses && responses < batch.len())
                    .then(|| breach("a batch mixes responses with other messages"))
            })),
        must("http/handles-json-reply", STREAMABLE, SENDING)
            .says("A client understands a reply that comes as `application/json`."),
        must("http/handles-sse-reply", STREAMABLE, SENDING)
            .says("A client understands a reply that comes on an event stream."),
        must("http/handles-202", WITH_SESSIONS, SENDING_LEGACY)
            .says("An empty 202 after a notification or a response counts as success.")
            .check(OnReturn(|returned, context| {
                let cause = failed_connect(returned).filter(|_| !context.application.has_bad_roots())?;
                (context.session.handshake.initialized && context.session.http.last_status == 202).then(|| {
                    breach(format!("connecting failed at the empty 202 for notifications/initialized: {cause}"))
                })
            })),
        must("http/handles-request-on-post-stream", WITH_SESSIONS, SENDING_LEGACY)
            .says("A request that arrives on a POST's stream, ahead of the response, is answered in a new POST."),
        must("http/handles-request-on-get-stream", WITH_SESSIONS, LISTENING)
            .says("A client that opened a GET stream answers the requests that arrive on it."),
        must("http/parses-event-stream", STREAMABLE, "basic/transports/streamable-http#receiving-messages").says(
            "Event streams are read by the SSE rules: any line ending, comments, several `data` lines, any chunking.",
        ),
        must("http/tolerates-priming-event", WITH_POLLING, SENDING_LEGACY)
            .says("An event with an id and empty data does not break a stream."),
        should("http/tolerates-get-405", WITH_SESSIONS, LISTENING)
            .says("A 405 for the GET stream leaves the session usable."),
        should("http/cancel-by-notification", WITH_SESSIONS, SENDING_LEGACY)
            .says("A request is cancelled with `notifications/cancelled`, not only by dropping the connection."),
        should("http/resume-with-last-event-id", WITH_SESSIONS, "basic/transports#resumability-and-redelivery")
            .says("A client that resumes a stream sends the last event id that it saw in `Last-Event-ID`.")
            .check(OnHttp(|exchange, context| {
                let (sent, primed) = (exchange.request.header("last-event-id")?, &context.session.http.primed);
                let (last, _) = primed.last().filter(|_| primed.iter().all(|(id, _)| id != sent))?;
                Some(breach(format!("it resumed from {sent:?}, but the last event id was {last:?}")))
            })),
        should("http/reconnects-after-server-close", WITH_POLLING, SENDING_LEGACY).says(
            "When the server closes an unfinished stream after giving an event id, a client resumes it with a GET.",
        ),
        must("http/honours-retry-delay", WITH_POLLING, SENDING_LEGACY)
            .says("A client waits for the stream's `retry` time before it reconnects.")
            .check(OnHttp(|exchange, context| {
                let sent = exchange.request.header("last-event-id")?;
                let (_, earliest) = context.session.http.primed.iter().find(|(id, _)| id == sent)?;
                (exchange.ms? + TIMER_TICK_MS < *earliest)
                    .then(|| breach("it reconnected before the stream's retry time had passed"))
            })),
        must("http/echoes-session-id", WITH_SESSIONS, SESSIONS)
            .says("Once the server has issued a session id, every request carries it.")
            .general()
            .check(OnHttp(|exchange, context| {
                let http = &context.session.http;
                let issued =
                    http.session_id.as_deref().filter(|_| !http.expired && !context.may_predate_handshake(exchange))?;
                match exchange.request.header(SESSION_ID) {
                    None => Some(breach(format!("{} has no Mcp-Session-Id header", exchange.describe()))),
                    Some(sent) => (sent != issued)
                        .then(|| breach(format!("{} has another Mcp-Session-Id than was issued", exchange.describe()))),
                }
            }))
            // A client whose GET was merely overtaken opens another once it has the id.
            .check(OnEnd(|context| {
                let http = &context.session.http;
                let get = http.anonymous_get.as_ref().filter(|_| !http.identified_get)?;
                Some(breach("the GET has no Mcp-Session-Id header").about(get))
            })),
        must("http/reinitialize-after-404", WITH_SESSIONS, SESSIONS)
            .says("After a 404 for its session id, a client starts again with an `initialize` that carries none.")
            .check(OnHttp(|exchange, context| {
                let message = exchange.message.as_ref().filter(|message| message.kind() == Kind::Request)?;
                let has_id = exchange.request.header(SESSION_ID).is_some();
                match message.method() {
                    "initialize" => has_id.then(|| breach("its new initialize still carries the old session id")),
                    // Only a request that the application made after the 404 cannot have crossed with it.
                    "tools/call" if context.session.http.expired && context.mode == crate::transcript::Mode::Driven => {
                        Some(match has_id {
                            true => breach("it went on using its session id after a 404"),
                            // It has noticed, and may have told the application to make a new client.
                            false => {
                                breach("it dropped its session id after a 404, but went on without a new initialize")
                                    .warning()
                            }
                        })
                    }
                    _ => None,
                }
            })),
        should("http/delete-ends-session", WITH_SESSIONS, SESSIONS)
            .says("A client that is done with a session ends it with a DELETE."),
        should("http/tolerates-delete-405", WITH_SESSIONS, SESSIONS).says("A 405 for that DELETE is not a failure."),
        // Only the changelog says MUST, and the transport's own page does not, so it warns.
        should("http/reissue-after-broken-stream", MODERN, "changelog#major-changes").says(
            "A request whose stream broke is sent again under a new id, or fails so that the application can send it \
             again.",
        ),
        should(
            "http/no-legacy-mechanisms",
            MODERN,
            "basic/transports/streamable-http#earlier-streamable-http-revisions",
        )
        .says("A server that is known to be modern is sent no GET, DELETE, session id or `Last-Event-ID`.")
        .check(OnHttp(|exchange, context| {
            let request = Some(&exchange.request).filter(|_| context.session.revision.is_some())?;
            let header = [SESSION_ID, "last-event-id"].into_iter().find(|name| request.header(name).is_some());
            let method = matches!(&*request.method, "GET" | "DELETE").then(|| format!("a {}", request.method));
            let what = method.or(header.map(|name| format!("the header {name}")))?;
            Some(breach(format!("it sent {what}, which {} does not have", context.revision)))
        })),
    ]
}
