//! Streamable HTTP: bodies, streams and sessions. `headers` has the rules on other headers.

mod headers;
mod session;

use self::session::{Expiry, HttpSession, LAST_EVENT_ID, SESSION_ID};
use super::prelude::*;

const STREAMABLE: Revisions = Revisions::since(V2025_03_26);
const WITH_SESSIONS: Revisions = legacy_since(V2025_03_26);
const WITH_POLLING: Revisions = Revisions::only(V2025_11_25);
const SENDING: &str = "basic/transports/streamable-http#sending-messages";
const SENDING_LEGACY: &str = "basic/transports#sending-messages-to-the-server";
const LISTENING: &str = "basic/transports#listening-for-messages-from-the-server";
const SESSIONS: &str = "basic/transports#session-management";

pub fn area() -> Area {
    Area::new(rules().into_iter().chain(headers::rules()))
        .state::<HttpSession>(Scope::Session)
        .state::<Expiry>(Scope::Client)
        .only_on(Transport::Http)
}

fn rules() -> Vec<Rule> {
    vec![
        must("http/one-post-per-message", STREAMABLE, SENDING)
            .says("Each message travels in a POST of its own.")
            .check(OnFrame(one_value_per_body))
            .check(OnHttp(message_is_posted)),
        must("http/body-message-or-batch", Revisions::only(V2025_03_26), SENDING_LEGACY)
            .says("A batch holds either responses, or requests and notifications, but not both.")
            .check(OnFrame(batch_is_unmixed)),
        must("http/handles-json-reply", STREAMABLE, SENDING)
            .says("A client understands a reply that comes as `application/json`.")
            .check(ByStep),
        must("http/handles-sse-reply", STREAMABLE, SENDING)
            .says("A client understands a reply that comes on an event stream.")
            .check(ByStep),
        must("http/handles-202", WITH_SESSIONS, SENDING_LEGACY)
            .says("An empty 202 after a notification or a response counts as success.")
            .check(OnReturn(handles_202)),
        must("http/handles-request-on-post-stream", WITH_SESSIONS, SENDING_LEGACY)
            .says("A request that arrives on a POST's stream, ahead of the response, is answered in a new POST.")
            .check(ByStep),
        must("http/handles-request-on-get-stream", WITH_SESSIONS, LISTENING)
            .says("A client that opened a GET stream answers the requests that arrive on it.")
            .check(ByStep),
        must("http/parses-event-stream", STREAMABLE, "basic/transports/streamable-http#receiving-messages").says(
            "Event streams are read by the SSE rules: any line ending, comments, several `data` lines, any chunking.",
        )
            .check(ByStep),
        must("http/tolerates-priming-event", WITH_POLLING, SENDING_LEGACY)
            .says("An event with an id and empty data does not break a stream.")
            .check(ByStep),
        should("http/tolerates-get-405", WITH_SESSIONS, LISTENING)
            .says("A 405 for the GET stream leaves the session usable.")
            .check(ByStep),
        should("http/cancel-by-notification", WITH_SESSIONS, SENDING_LEGACY)
            .says("A request is cancelled with `notifications/cancelled`, not only by dropping the connection.")
            .check(ByStep),
        should("http/resume-with-last-event-id", WITH_SESSIONS, "basic/transports#resumability-and-redelivery")
            .says("A client that resumes a stream sends the last event id that it saw in `Last-Event-ID`.")
            .check(OnHttp(session::resumes_from_event_id)),
        should("http/reconnects-after-server-close", WITH_POLLING, SENDING_LEGACY).says(
            "When the server closes an unfinished stream after giving an event id, a client resumes it with a GET.",
        )
            .check(ByStep),
        must("http/honours-retry-delay", WITH_POLLING, SENDING_LEGACY)
            .says("A client waits for the stream's `retry` time before it reconnects.")
            .check(OnHttp(session::honours_retry_delay)),
        must("http/echoes-session-id", WITH_SESSIONS, SESSIONS)
            .says("Once the server has issued a session id, every request carries it.")
            .general()
            .incidental()
            .check(OnHttp(session::echoes_session_id))
            .check(OnEnd(session::stream_has_session_id)),
        must("http/reinitialize-after-404", WITH_SESSIONS, SESSIONS)
            .says("After a 404 for its session id, a client starts again with an `initialize` that carries none.")
            .check(OnHttp(session::reinitializes_after_404)),
        should("http/delete-ends-session", WITH_SESSIONS, SESSIONS)
            .says("A client that is done with a session ends it with a DELETE.")
            .since(2)
            .check(ByStep)
            .check(OnEnd(session::is_deleted_at_exit)),
        should("http/tolerates-delete-405", WITH_SESSIONS, SESSIONS).says("A 405 for that DELETE is not a failure.")
            .check(ByStep),
        // Only the changelog says MUST, and the transport's own page does not, so it warns.
        should("http/reissue-after-broken-stream", MODERN, "changelog#major-changes").says(
            "A request whose stream broke is sent again under a new id, or fails so that the application can send it \
             again.",
        )
            .check(ByStep),
        should(
            "http/no-legacy-mechanisms",
            MODERN,
            "basic/transports/streamable-http#earlier-streamable-http-revisions",
        )
        .says("A server that is known to be modern is sent no GET, DELETE, session id or `Last-Event-ID`.")
            .check(OnHttp(no_legacy_mechanisms)),
    ]
}

fn one_value_per_body(frame: &ClientFrame, _: &Context) -> Outcome {
    if frame.read == Err(Unreadable::Trailing) && frame.begins_as_object {
        return Broken(breach("a body holds more than one JSON value"));
    }
    NotMet
}

fn message_is_posted(request: &EndpointRequest, _: &Context) -> Outcome {
    if request.message.is_none() {
        return NotMet;
    }
    let method = &request.head.method;
    kept_unless(method != "POST", || breach(format!("it sent a message with {method}")).in_http(HttpPart::Method))
}

fn batch_is_unmixed(frame: &ClientFrame, _: &Context) -> Outcome {
    let Some(batch) = frame.batch() else { return NotMet };
    let responses = batch.iter().filter(|message| message.kind() == Kind::Response).count();
    kept_unless(0 < responses && responses < batch.len(), || breach("a batch mixes responses with other messages"))
}

fn handles_202(returned: &Returned, context: &Context) -> Outcome {
    let http = context.state::<HttpSession>();
    if !returned.is_connect() || !context.session.handshake.initialized {
        return NotMet;
    }
    let Some(cause) = returned.error() else { return kept_if(http.has_sent_202) };
    if http.last_status != 202 || shared::has_bad_roots(context.application) {
        return NotMet;
    }
    Broken(breach(format!("connecting failed at the empty 202 for notifications/initialized: {cause}")))
}

fn no_legacy_mechanisms(request: &EndpointRequest, context: &Context) -> Outcome {
    if context.session.revision.is_none() {
        return NotMet;
    }
    // A client that has fallen back names the earlier revision, and its GET may overtake its `initialize`.
    if request.header("mcp-protocol-version").and_then(Revision::named).is_some_and(Revision::has_sessions) {
        return NotMet;
    }
    let sent = |what: String| breach(format!("it sent {what}, which {} does not have", context.revision));
    let method = request.head.method.as_str();
    if matches!(method, "GET" | "DELETE") {
        return Broken(sent(format!("a {method}")).in_http(HttpPart::Method));
    }
    match [SESSION_ID, LAST_EVENT_ID].into_iter().find(|name| request.header(name).is_some()) {
        Some(name) => Broken(sent(format!("the header {name}")).in_header(name)),
        None => Kept,
    }
}
