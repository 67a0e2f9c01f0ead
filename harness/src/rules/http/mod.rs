//! Streamable HTTP: bodies, streams and sessions. `headers` has the rules on other headers.

mod headers;
mod session;

pub use self::headers::has_name_header;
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
        .state::<Expiry>(Scope::Server)
        .only_on(Transport::Http)
}

fn rules() -> Vec<Rule> {
    vec![
        must("http/one-post-per-message", STREAMABLE, SENDING)
            .says("The client sends each JSON-RPC message in an HTTP POST of its own.")
            .check(OnFrame(one_value_per_body))
            .check(OnHttp(message_is_posted)),
        must("http/body-message-or-batch", Revisions::only(V2025_03_26), SENDING_LEGACY)
            .says("The client does not mix responses with requests or notifications in one batch.")
            .check(OnFrame(batch_is_unmixed)),
        must("http/handles-json-reply", STREAMABLE, SENDING)
            .says("The client reads a response that the server sends as `application/json`.")
            .check(ByStep),
        must("http/handles-sse-reply", STREAMABLE, SENDING)
            .says("The client reads a response that the server sends as `text/event-stream`.")
            .check(ByStep),
        base_protocol("http/handles-202", WITH_SESSIONS)
            .says("The client takes an empty HTTP 202 as success when it has POSTed a notification or a response.")
            .check(OnReturn(handles_202)),
        must("http/handles-request-on-post-stream", WITH_SESSIONS, SENDING_LEGACY)
            .instance_of("http/handles-sse-reply")
            .says("The client answers a request that the server sends on the event stream of an open POST.")
            .check(ByStep),
        must("http/handles-request-on-get-stream", WITH_SESSIONS, "basic/index#messages")
            .instance_of("jsonrpc/answers-every-request")
            .says("A client that opens a GET stream answers the requests that the server sends on it.")
            .check(ByStep),
        must("http/parses-event-stream", STREAMABLE, SENDING)
            .instance_of("http/handles-sse-reply")
            .says(
                "The client reads any valid SSE stream: with CR, LF or CRLF, comments, unknown fields and several \
                 `data` lines, however the bytes are split.",
            )
            .check(ByStep),
        must("http/tolerates-priming-event", WITH_POLLING, SENDING_LEGACY)
            .instance_of("http/handles-sse-reply")
            .says("The client keeps reading a stream after an SSE event that has an `id` and empty `data`.")
            .check(ByStep),
        interoperability(
            "http/tolerates-get-405",
            WITH_SESSIONS,
            LISTENING,
            "Servers that offer no GET stream cannot be used.",
        )
        .says("The client keeps working when the server answers its GET for an event stream with HTTP 405.")
        .check(ByStep),
        should("http/cancel-by-notification", WITH_SESSIONS, SENDING_LEGACY)
            .says(
                "The client cancels a request with `notifications/cancelled`, and not just by closing the connection.",
            )
            .check(ByStep),
        should("http/resume-with-last-event-id", WITH_SESSIONS, "basic/transports#resumability-and-redelivery")
            .says(
                "When the client resumes an event stream, it sends the last event `id` that it got in `Last-Event-ID`.",
            )
            .check(OnHttp(session::resumes_from_event_id)),
        should("http/reconnects-after-server-close", WITH_POLLING, SENDING_LEGACY)
            .says(
                "When the server closes a stream after an event with an `id` and before the response, the client \
                 resumes it with a GET.",
            )
            .check(ByStep),
        must("http/honours-retry-delay", WITH_POLLING, SENDING_LEGACY)
            .says("The client waits for the time in an event stream's `retry` field before it reconnects.")
            .check(OnHttp(session::honours_retry_delay)),
        must("http/echoes-session-id", WITH_SESSIONS, SESSIONS)
            .says("Once the server has sent an `Mcp-Session-Id`, the client sends that header with every HTTP request.")
            .general()
            .incidental()
            .check(OnHttp(session::echoes_session_id))
            .check(OnEnd(session::stream_has_session_id)),
        must("http/reinitialize-after-404", WITH_SESSIONS, SESSIONS)
            .says(
                "When a request with `Mcp-Session-Id` gets HTTP 404, the client sends a new `initialize` without that \
                 header.",
            )
            .check(OnHttp(session::reinitializes_after_404)),
        should("http/delete-ends-session", WITH_SESSIONS, SESSIONS)
            .says("The client sends an HTTP DELETE with its `Mcp-Session-Id` when it is done with a session.")
            .since(2)
            .check(ByStep)
            .check(OnEnd(session::is_deleted_at_exit)),
        interoperability(
            "http/tolerates-delete-405",
            WITH_SESSIONS,
            SESSIONS,
            "Closing fails with every server that does not let clients end sessions.",
        )
        .says("The client closes without an error when the server answers its session's DELETE with HTTP 405.")
        .check(ByStep),
        // This only warns: the MUST is in the changelog, and not on the transport's own page.
        doubtful_must("http/reissue-after-broken-stream", MODERN, "changelog#major-changes")
            .says(
                "When a response stream breaks, the client sends the request again with a new id, or fails it so that \
                 the application can.",
            )
            .check(ByStep),
        interoperability(
            "http/no-legacy-mechanisms",
            MODERN,
            "basic/transports/streamable-http#earlier-streamable-http-revisions",
            "The server refuses or ignores them, so whatever relies on them does not work.",
        )
        .says(
            "The client sends no GET, DELETE, `Mcp-Session-Id` or `Last-Event-ID` to a server of 2026-07-28 or later.",
        )
        .check(OnHttp(no_legacy_mechanisms)),
    ]
}

fn one_value_per_body(frame: &ClientFrame, _: &Context) -> RuleOutcome {
    if frame.read == Err(Unreadable::Trailing) && frame.begins_as_object {
        return Broken(breach("a body holds more than one JSON value"));
    }
    NotTriggered
}

fn message_is_posted(request: &EndpointRequest, _: &Context) -> RuleOutcome {
    if request.message.is_none() {
        return NotTriggered;
    }
    let method = &request.head.method;
    require(method == "POST", || breach(format!("it sent a message with {method}")).in_http(HttpPart::Method))
}

fn batch_is_unmixed(frame: &ClientFrame, _: &Context) -> RuleOutcome {
    let Some(batch) = frame.batch() else { return NotTriggered };
    let responses = batch.iter().filter(|message| message.kind() == Kind::Response).count();
    require(responses == 0 || responses >= batch.len(), || breach("a batch mixes responses with other messages"))
}

fn handles_202(returned: &Returned, context: &Context) -> RuleOutcome {
    let http = context.state::<HttpSession>();
    if !returned.is_connect() || !context.session.handshake.initialized {
        return NotTriggered;
    }
    let Some(cause) = returned.error() else { return kept_if(http.has_sent_202) };
    if http.last_status != 202 || shared::has_bad_roots(context.application) {
        return NotTriggered;
    }
    Broken(breach(format!("connecting failed at the empty 202 for notifications/initialized: {cause}")))
}

fn no_legacy_mechanisms(request: &EndpointRequest, context: &Context) -> RuleOutcome {
    if context.session.revision.is_none() {
        return NotTriggered;
    }
    // A client that has fallen back names the earlier revision, and its GET may overtake its `initialize`.
    if request.header("mcp-protocol-version").and_then(Revision::named).is_some_and(Revision::has_sessions) {
        return NotTriggered;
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
