//! Streamable HTTP: the headers that describe a request.

use base64::{Engine, prelude::BASE64_STANDARD};

use super::{
    LISTENING, SENDING, STREAMABLE, WITH_SESSIONS,
    session::{has_dropped_session, may_predate_handshake},
};
use crate::rules::prelude::*;

const VERSION: &str = "mcp-protocol-version";
const WITH_VERSION_HEADER: Revisions = legacy_since(V2025_06_18);
const VERSION_LEGACY: &str = "basic/transports#protocol-version-header";
const VERSION_MODERN: &str = "basic/transports/streamable-http#protocol-version-header";
const STANDARD: &str = "basic/transports/streamable-http#standard-request-headers";
const ENCODING: &str = "basic/transports/streamable-http#value-encoding";

pub fn rules() -> Vec<Rule> {
    vec![
        must("http/post-accepts-both", STREAMABLE, SENDING)
            .says("The client lists `application/json` and `text/event-stream` in the `Accept` header of every POST.")
            .incidental()
            .check(OnHttp(post_accepts_both)),
        must("http/get-accepts-event-stream", WITH_SESSIONS, LISTENING)
            .says("The client lists `text/event-stream` in the `Accept` header of every GET.")
            .incidental()
            .check(OnHttp(|request, _| accepts(request, "GET", &["text/event-stream"]))),
        advice("http/post-content-type", STREAMABLE, SENDING)
            .says("The client sends `Content-Type: application/json` with every POST. Most servers demand it.")
            .incidental()
            .check(OnHttp(post_content_type)),
        must("http/version-header-after-initialize", WITH_VERSION_HEADER, VERSION_LEGACY)
            .says("The client sends `MCP-Protocol-Version` with every HTTP request after `initialize`.")
            .incidental()
            .check(OnHttp(version_after_initialize)),
        should("http/version-header-is-negotiated", WITH_VERSION_HEADER, VERSION_LEGACY)
            .says("The client's `MCP-Protocol-Version` header has the version from the server's `initialize` result.")
            .incidental()
            .check(OnHttp(version_is_negotiated)),
        must("http/version-header-on-every-post", MODERN, VERSION_MODERN)
            .says("The client sends `MCP-Protocol-Version` with every request, the first included.")
            .incidental()
            .check(OnHttp(version_on_every_post)),
        must("http/version-header-matches-meta", MODERN, VERSION_MODERN)
            .says("The client's `MCP-Protocol-Version` header equals the protocol version in the request's `_meta`.")
            .incidental()
            .check(OnHttp(version_matches_meta)),
        must("http/method-header", MODERN, STANDARD)
            .says("The client sends an `Mcp-Method` header with every request, equal to the request's `method`.")
            .incidental()
            .check(OnHttp(method_header)),
        must("http/name-header", MODERN, STANDARD)
            .says(
                "The client sends an `Mcp-Name` header with `tools/call`, `prompts/get` and `resources/read`, equal \
                 to the request's `name` or `uri`.",
            )
            .incidental()
            .check(OnHttp(name_header)),
        must("http/base64-markers-exact", MODERN, ENCODING)
            .says("The client writes a Base64 header value as `=?base64?VALUE?=`, with the marker in lower case.")
            .check(OnHttp(markers_are_exact)),
        must(
            "http/param-headers-mirrored",
            MODERN,
            "basic/transports/streamable-http#custom-headers-from-tool-parameters",
        )
        .says("The client copies each tool argument whose schema has `x-mcp-header` into an `Mcp-Param-*` header.")
        .check(ByStep),
        must(
            "http/param-header-omitted",
            MODERN,
            "basic/transports/streamable-http#server-behavior-for-custom-headers",
        )
        .says("The client sends no `Mcp-Param-*` header for a tool argument that is null or absent.")
        .check(ByStep),
        must("http/param-header-conversion", MODERN, ENCODING)
            .says("In `Mcp-Param-*` headers, the client writes integers in decimal, and booleans as `true` or `false`.")
            .check(ByStep),
        must("http/unsafe-value-is-base64", MODERN, ENCODING)
            .says(
                "The client sends a header value as `=?base64?VALUE?=` if it has non-ASCII or control characters, or \
                 a space at either end.",
            )
            .check(ByStep),
        must("http/marker-lookalike-is-encoded", MODERN, ENCODING)
            .says("The client Base64-encodes a plain header value that itself has the form `=?base64?VALUE?=`.")
            .check(ByStep),
        must("http/drops-tool-with-bad-header", MODERN, "basic/transports/streamable-http#schema-extension")
            .says("The client leaves a tool with an invalid `x-mcp-header` out of the list, and keeps the other tools.")
            .check(ByStep),
        should("http/relist-after-header-mismatch", MODERN, "basic/transports/streamable-http#client-behavior")
            .says("After error -32020 (header mismatch), the client sends `tools/list` and then repeats the call.")
            .check(ByStep),
        must("http/header-names-ignore-case", MODERN, "basic/transports/streamable-http#case-sensitivity")
            .also(
                must("http/header-names-ignore-case-legacy", WITH_SESSIONS, "basic/transports#session-management")
                    .instance_of("http/echoes-session-id"),
            )
            .says("The client recognises the names of response headers in any letter case.")
            .check(ByStep),
    ]
}

fn post_accepts_both(request: &EndpointRequest, context: &Context) -> RuleOutcome {
    // The revisions without sessions have no header rules for notifications.
    if !context.revision.has_sessions() && request_in(request).is_none() {
        return NotTriggered;
    }
    accepts(request, "POST", &["application/json", "text/event-stream"])
}

fn accepts(request: &EndpointRequest, method: &str, media_types: &[&str]) -> RuleOutcome {
    if request.head.method != method {
        return NotTriggered;
    }
    let accept = request.header("accept");
    let is_listed = |wanted: &str| accept.is_some_and(|accept| lists(accept, wanted));
    let Some(missing) = media_types.iter().find(|wanted| !is_listed(wanted)) else { return Kept };
    let message = format!("{} has {}, and so does not list {missing}", request.describe(), shown("Accept", accept));
    Broken(breach(message).in_header("accept"))
}

fn post_content_type(request: &EndpointRequest, _: &Context) -> RuleOutcome {
    if request.message.is_none() {
        return NotTriggered;
    }
    let label = request.header("content-type");
    if label.is_some_and(|label| lists(label, "application/json")) {
        return Kept;
    }
    Broken(breach(format!("{} has {}", request.describe(), shown("Content-Type", label))).in_header("content-type"))
}

fn version_after_initialize(request: &EndpointRequest, context: &Context) -> RuleOutcome {
    // A client that turns the server's version down has none to name when it ends the session.
    let has_agreed = context.session.handshake.initialized || request.message.is_some();
    if context.session.revision.is_none() || !has_agreed || may_predate_handshake(request, context) {
        return NotTriggered;
    }
    // The client dropped the version along with its expired session. `http/reinitialize-after-404` reports that.
    if has_dropped_session(request, context) {
        return NotTriggered;
    }
    has_version(request)
}

fn version_on_every_post(request: &EndpointRequest, _: &Context) -> RuleOutcome {
    if request_in(request).is_none() {
        return NotTriggered;
    }
    has_version(request)
}

fn has_version(request: &EndpointRequest) -> RuleOutcome {
    require(request.header(VERSION).is_some(), || {
        breach(format!("{} has no MCP-Protocol-Version header", request.describe())).in_header(VERSION)
    })
}

fn version_is_negotiated(request: &EndpointRequest, context: &Context) -> RuleOutcome {
    let Some(sent) = request.header(VERSION) else { return NotTriggered };
    let Some(agreed) = context.session.revision else { return NotTriggered };
    // A client that ends the session without accepting the answer to `initialize` has agreed to nothing.
    let has_refused_handshake = request.head.method == "DELETE" && !context.session.handshake.initialized;
    // A client of two eras probes again before it starts a new session.
    let is_new_probe = request.header("mcp-session-id").is_none()
        && request_in(request).is_some_and(|message| message.method() == crate::protocol::message::DISCOVER);
    if has_refused_handshake || is_new_probe || may_predate_handshake(request, context) {
        return NotTriggered;
    }
    require(sent == agreed.as_str(), || {
        let message = format!("{} has MCP-Protocol-Version {sent:?}, but {agreed} was agreed", request.describe());
        breach(message).in_header(VERSION)
    })
}

fn version_matches_meta(request: &EndpointRequest, _: &Context) -> RuleOutcome {
    let Some(sent) = request.header(VERSION) else { return NotTriggered };
    let Some(body) = request_in(request).and_then(|message| message.meta()[VERSION_KEY].as_str()) else {
        return NotTriggered;
    };
    require(sent == body, || {
        breach(format!("MCP-Protocol-Version is {sent:?}, but the body says {body:?}")).in_header(VERSION)
    })
}

fn method_header(request: &EndpointRequest, _: &Context) -> RuleOutcome {
    let Some(method) = request_in(request).and_then(|message| message["method"].as_str()) else { return NotTriggered };
    let sent = request.header("mcp-method");
    require(sent == Some(method), || {
        breach(format!("{method} has {}", shown("Mcp-Method", sent))).at("/method").in_header("mcp-method")
    })
}

fn name_header(request: &EndpointRequest, _: &Context) -> RuleOutcome {
    match request_in(request).filter(|message| CALLS.contains(&message.method())) {
        Some(call) => has_name_header(request, call.method(), call.target()),
        None => NotTriggered,
    }
}

/// For a request with this method, whose `Mcp-Name` has to be `name`.
pub fn has_name_header(request: &EndpointRequest, method: &str, name: &Value) -> RuleOutcome {
    let Some(name) = name.as_str() else { return NotTriggered };
    let sent = request.header("mcp-name");
    if sent.and_then(decode).as_deref() == Some(name) {
        return Kept;
    }
    // `http/base64-markers-exact` reports this.
    if sent.is_some_and(has_miscased_markers) {
        return NotTriggered;
    }
    Broken(breach(format!("{method} of {name:?} has {}", shown("Mcp-Name", sent))).in_header("mcp-name"))
}

fn markers_are_exact(request: &EndpointRequest, _: &Context) -> RuleOutcome {
    let Some(message) = request_in(request) else { return NotTriggered };
    let headers = &request.head.headers;
    let is_literal = |value: &str| message.params().to_string().contains(value);
    if let Some((name, value)) = headers.iter().find(|(_, value)| has_miscased_markers(value) && !is_literal(value)) {
        let found = breach(format!("the header {name} is {value:?}, whose marker is not in lower case"));
        return Broken(found.in_header(name));
    }
    kept_if(headers.values().any(|value| between_markers(value).is_some()))
}

/// The JSON-RPC request in the body, if that is what it holds.
fn request_in<'a>(request: &EndpointRequest<'a>) -> Option<&'a Value> {
    request.message.map(|message| &message.value).filter(|message| message.kind() == Kind::Request)
}

fn shown(name: &str, value: Option<&str>) -> String {
    value.map_or_else(|| format!("no {name} header"), |value| format!("{name} {value:?}"))
}

fn lists(header: &str, media_type: &str) -> bool {
    header.split(',').any(|entry| entry.split(';').next().unwrap_or_default().trim().eq_ignore_ascii_case(media_type))
}

fn between_markers(value: &str) -> Option<&str> {
    value.strip_prefix("=?base64?")?.strip_suffix("?=")
}

fn decode(value: &str) -> Option<String> {
    match between_markers(value) {
        Some(encoded) => String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?).ok(),
        None => Some(value.to_owned()),
    }
}

fn has_miscased_markers(value: &str) -> bool {
    value.ends_with("?=")
        && value.get(..9).is_some_and(|start| start.eq_ignore_ascii_case("=?base64?") && start != "=?base64?")
}
