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
            .says("Every POST's `Accept` header lists `application/json` and `text/event-stream`.")
            .incidental()
            .check(OnHttp(post_accepts_both)),
        must("http/get-accepts-event-stream", WITH_SESSIONS, LISTENING)
            .says("A GET's `Accept` header lists `text/event-stream`.")
            .incidental()
            .check(OnHttp(|request, _| accepts(request, "GET", &["text/event-stream"]))),
        advice("http/post-content-type", STREAMABLE, SENDING)
            .says("A POST is labelled `application/json`. No clause demands it, but most servers do.")
            .incidental()
            .check(OnHttp(post_content_type)),
        must("http/version-header-after-initialize", WITH_VERSION_HEADER, VERSION_LEGACY)
            .says("Every request after `initialize` has an `MCP-Protocol-Version` header.")
            .incidental()
            .check(OnHttp(version_after_initialize)),
        should("http/version-header-is-negotiated", WITH_VERSION_HEADER, VERSION_LEGACY)
            .says("The `MCP-Protocol-Version` header names the version that the handshake settled on.")
            .incidental()
            .check(OnHttp(version_is_negotiated)),
        must("http/version-header-on-every-post", MODERN, VERSION_MODERN)
            .says("Every request, the first included, has an `MCP-Protocol-Version` header.")
            .incidental()
            .check(OnHttp(version_on_every_post)),
        must("http/version-header-matches-meta", MODERN, VERSION_MODERN)
            .says("The `MCP-Protocol-Version` header equals the version in the body's `_meta`.")
            .incidental()
            .check(OnHttp(version_matches_meta)),
        must("http/method-header", MODERN, STANDARD)
            .says("Every request has an `Mcp-Method` header equal to its method.")
            .incidental()
            .check(OnHttp(method_header)),
        must("http/name-header", MODERN, STANDARD)
            .says(
                "`tools/call`, `prompts/get` and `resources/read` have an `Mcp-Name` header equal to their name or \
                 URI.",
            )
            .incidental()
            .check(OnHttp(name_header)),
        must("http/base64-markers-exact", MODERN, ENCODING)
            .says("An encoded header value stands between exactly `=?base64?` and `?=`.")
            .check(OnHttp(markers_are_exact)),
        must(
            "http/param-headers-mirrored",
            MODERN,
            "basic/transports/streamable-http#custom-headers-from-tool-parameters",
        )
        .says("Each argument whose schema has `x-mcp-header` is copied into its `Mcp-Param-` header.")
        .check(ByStep),
        must(
            "http/param-header-omitted",
            MODERN,
            "basic/transports/streamable-http#server-behavior-for-custom-headers",
        )
        .says("An argument that is null or absent gives no `Mcp-Param-` header.")
        .check(ByStep),
        must("http/param-header-conversion", MODERN, ENCODING)
            .says("In headers, integers are decimal and booleans are lower case.")
            .check(ByStep),
        must("http/unsafe-value-is-base64", MODERN, ENCODING)
            .says("A header value with non-ASCII or control characters, or with spaces at an end, is sent as Base64.")
            .check(ByStep),
        must("http/marker-lookalike-is-encoded", MODERN, ENCODING)
            .says("A plain value that looks as if it were encoded is encoded too.")
            .check(ByStep),
        must("http/drops-tool-with-bad-header", MODERN, "basic/transports/streamable-http#schema-extension")
            .says("A tool with an invalid `x-mcp-header` is left out of the listing, and the others stay.")
            .check(ByStep),
        should("http/relist-after-header-mismatch", MODERN, "basic/transports/streamable-http#client-behavior")
            .says("After -32020 for its `Mcp-Param-` headers, a client lists the tools again and repeats the call.")
            .check(ByStep),
        must("http/header-names-ignore-case", MODERN, "basic/transports/streamable-http#case-sensitivity")
            .also(must("http/header-names-ignore-case-legacy", WITH_SESSIONS, "basic/transports#session-management"))
            .says("A client recognises response headers in any letter case.")
            .check(ByStep),
    ]
}

fn post_accepts_both(request: &EndpointRequest, context: &Context) -> Outcome {
    // The revisions without sessions have no header rules for notifications.
    if !context.revision.has_sessions() && request_in(request).is_none() {
        return NotMet;
    }
    accepts(request, "POST", &["application/json", "text/event-stream"])
}

fn accepts(request: &EndpointRequest, method: &str, media_types: &[&str]) -> Outcome {
    if request.head.method != method {
        return NotMet;
    }
    let accept = request.header("accept");
    let is_listed = |wanted: &str| accept.is_some_and(|accept| lists(accept, wanted));
    let Some(missing) = media_types.iter().find(|wanted| !is_listed(wanted)) else { return Kept };
    let message = format!("{} has {}, and so does not list {missing}", request.describe(), shown("Accept", accept));
    Broken(breach(message).in_header("accept"))
}

fn post_content_type(request: &EndpointRequest, _: &Context) -> Outcome {
    if request.message.is_none() {
        return NotMet;
    }
    let label = request.header("content-type");
    if label.is_some_and(|label| lists(label, "application/json")) {
        return Kept;
    }
    Broken(breach(format!("{} has {}", request.describe(), shown("Content-Type", label))).in_header("content-type"))
}

fn version_after_initialize(request: &EndpointRequest, context: &Context) -> Outcome {
    // A client that turns the server's version down has none to name when it ends the session.
    let has_agreed = context.session.handshake.initialized || request.message.is_some();
    if context.session.revision.is_none() || !has_agreed || may_predate_handshake(request, context) {
        return NotMet;
    }
    // It has dropped the version along with the session, and going on without a new one has a rule of its own.
    if has_dropped_session(request, context) {
        return NotMet;
    }
    has_version(request)
}

fn version_on_every_post(request: &EndpointRequest, _: &Context) -> Outcome {
    if request_in(request).is_none() {
        return NotMet;
    }
    has_version(request)
}

fn has_version(request: &EndpointRequest) -> Outcome {
    kept_unless(request.header(VERSION).is_none(), || {
        breach(format!("{} has no MCP-Protocol-Version header", request.describe())).in_header(VERSION)
    })
}

fn version_is_negotiated(request: &EndpointRequest, context: &Context) -> Outcome {
    let Some(sent) = request.header(VERSION) else { return NotMet };
    let Some(agreed) = context.session.revision else { return NotMet };
    // A client that ends the session without accepting the answer to `initialize` has agreed to nothing.
    let has_refused_handshake = request.head.method == "DELETE" && !context.session.handshake.initialized;
    if has_refused_handshake || may_predate_handshake(request, context) {
        return NotMet;
    }
    kept_unless(sent != agreed.as_str(), || {
        let message = format!("{} has MCP-Protocol-Version {sent:?}, but {agreed} was agreed", request.describe());
        breach(message).in_header(VERSION)
    })
}

fn version_matches_meta(request: &EndpointRequest, _: &Context) -> Outcome {
    let Some(sent) = request.header(VERSION) else { return NotMet };
    let Some(body) = request_in(request).and_then(|message| message.meta()[VERSION_KEY].as_str()) else {
        return NotMet;
    };
    kept_unless(sent != body, || {
        breach(format!("MCP-Protocol-Version is {sent:?}, but the body says {body:?}")).in_header(VERSION)
    })
}

fn method_header(request: &EndpointRequest, _: &Context) -> Outcome {
    let Some(method) = request_in(request).and_then(|message| message["method"].as_str()) else { return NotMet };
    let sent = request.header("mcp-method");
    kept_unless(sent != Some(method), || {
        breach(format!("{method} has {}", shown("Mcp-Method", sent))).at("/method").in_header("mcp-method")
    })
}

fn name_header(request: &EndpointRequest, _: &Context) -> Outcome {
    let Some(call) = request_in(request).filter(|message| CALLS.contains(&message.method())) else { return NotMet };
    let Some(name) = call.target().as_str() else { return NotMet };
    let sent = request.header("mcp-name");
    if sent.and_then(decode).as_deref() == Some(name) {
        return Kept;
    }
    // Markers have a rule of their own.
    if sent.is_some_and(has_miscased_markers) {
        return NotMet;
    }
    Broken(breach(format!("{} of {name:?} has {}", call.method(), shown("Mcp-Name", sent))).in_header("mcp-name"))
}

fn markers_are_exact(request: &EndpointRequest, _: &Context) -> Outcome {
    let Some(message) = request_in(request) else { return NotMet };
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
