//! Streamable HTTP: the headers that describe a request.

use base64::{Engine, prelude::BASE64_STANDARD};

use super::{
    http::{LISTENING, SENDING, STREAMABLE, WITH_SESSIONS},
    prelude::*,
};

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
            .check(OnHttp(|exchange, context| {
                // 2026-07-28 has no header rules for notifications.
                let exempt = context.revision.is_modern() && modern_request(exchange).is_none();
                unaccepted(exchange, "POST", &["application/json", "text/event-stream"]).filter(|_| !exempt)
            })),
        must("http/get-accepts-event-stream", WITH_SESSIONS, LISTENING)
            .says("A GET's `Accept` header lists `text/event-stream`.")
            .check(OnHttp(|exchange, _| unaccepted(exchange, "GET", &["text/event-stream"]))),
        advice("http/post-content-type", STREAMABLE, SENDING)
            .says("A POST is labelled `application/json`. No clause demands it, but most servers do.")
            .check(OnHttp(|exchange, _| {
                let label = exchange.request.header("content-type");
                (exchange.message.is_some() && !label.is_some_and(|label| lists(label, "application/json")))
                    .then(|| breach(format!("{} has {}", exchange.describe(), shown("Content-Type", label))))
            })),
        must("http/version-header-after-initialize", WITH_VERSION_HEADER, VERSION_LEGACY)
            .says("Every request after `initialize` has an `MCP-Protocol-Version` header.")
            .check(OnHttp(|exchange, context| {
                // A client that turns the server's version down has none to name when it ends the session.
                let agreed = context.session.handshake.initialized || exchange.message.is_some();
                let is_due = context.session.revision.is_some() && agreed && !context.may_predate_handshake(exchange);
                (is_due && exchange.request.header(VERSION).is_none())
                    .then(|| breach(format!("{} has no MCP-Protocol-Version header", exchange.describe())))
            })),
        should("http/version-header-is-negotiated", WITH_VERSION_HEADER, VERSION_LEGACY)
            .says("The `MCP-Protocol-Version` header names the version that the handshake settled on.")
            .check(OnHttp(|exchange, context| {
                let (sent, agreed) = (exchange.request.header(VERSION)?, context.session.revision?);
                (sent != agreed.as_str() && !context.may_predate_handshake(exchange)).then(|| {
                    breach(format!(
                        "{} has MCP-Protocol-Version {sent:?}, but {agreed} was agreed",
                        exchange.describe()
                    ))
                })
            })),
        must("http/version-header-on-every-post", MODERN, VERSION_MODERN)
            .says("Every request, the first included, has an `MCP-Protocol-Version` header.")
            .check(OnHttp(|exchange, _| {
                (modern_request(exchange).is_some() && exchange.request.header(VERSION).is_none())
                    .then(|| breach(format!("{} has no MCP-Protocol-Version header", exchange.describe())))
            })),
        must("http/version-header-matches-meta", MODERN, VERSION_MODERN)
            .says("The `MCP-Protocol-Version` header equals the version in the body's `_meta`.")
            .check(OnHttp(|exchange, _| {
                let (sent, body) =
                    (exchange.request.header(VERSION)?, modern_request(exchange)?.meta()[VERSION_KEY].as_str()?);
                (sent != body).then(|| breach(format!("MCP-Protocol-Version is {sent:?}, but the body says {body:?}")))
            })),
        must("http/method-header", MODERN, STANDARD)
            .says("Every request has an `Mcp-Method` header equal to its method.")
            .check(OnHttp(|exchange, _| {
                let (sent, method) =
                    (exchange.request.header("mcp-method"), modern_request(exchange)?["method"].as_str()?);
                (sent != Some(method))
                    .then(|| breach(format!("{method} has {}", shown("Mcp-Method", sent))).at("/method"))
            })),
        must("http/name-header", MODERN, STANDARD)
            .says(
                "`tools/call`, `prompts/get` and `resources/read` have an `Mcp-Name` header equal to their name or \
                 URI.",
            )
            .check(OnHttp(|exchange, _| {
                let request = modern_request(exchange).filter(|request| CALLS.contains(&request.method()))?;
                let (sent, name) = (exchange.request.header("mcp-name"), request.target().as_str()?);
                (sent.and_then(decode).as_deref() != Some(name) && !sent.is_some_and(has_miscased_markers))
                    .then(|| breach(format!("{} of {name:?} has {}", request.method(), shown("Mcp-Name", sent))))
            })),
        must("http/base64-markers-exact", MODERN, ENCODING)
            .says("An encoded header value stands between exactly `=?base64?` and `?=`.")
            .check(OnHttp(|exchange, _| {
                let request = modern_request(exchange)?;
                let is_literal = |value: &str| request.params().to_string().contains(value);
                let (name, value) = exchange
                    .request
                    .headers
                    .iter()
                    .find(|(_, value)| has_miscased_markers(value) && !is_literal(value))?;
                Some(breach(format!("the header {name} is {value:?}, whose marker is not in lower case")))
            })),
        must(
            "http/param-headers-mirrored",
            MODERN,
            "basic/transports/streamable-http#custom-headers-from-tool-parameters",
        )
        .says("Each argument whose schema has `x-mcp-header` is copied into its `Mcp-Param-` header."),
        must(
            "http/param-header-omitted",
            MODERN,
            "basic/transports/streamable-http#server-behavior-for-custom-headers",
        )
        .says("An argument that is null or absent gives no `Mcp-Param-` header."),
        must("http/param-header-conversion", MODERN, ENCODING)
            .says("In headers, integers are decimal and booleans are lower case."),
        must("http/unsafe-value-is-base64", MODERN, ENCODING)
            .says("A header value with non-ASCII or control characters, or with spaces at an end, is sent as Base64."),
        must("http/marker-lookalike-is-encoded", MODERN, ENCODING)
            .says("A plain value that looks as if it were encoded is encoded too."),
        must("http/drops-tool-with-bad-header", MODERN, "basic/transports/streamable-http#schema-extension")
            .says("A tool with an invalid `x-mcp-header` is left out of the listing, and the others stay."),
        should("http/relist-after-header-mismatch", MODERN, "basic/transports/streamable-http#client-behavior")
            .says("After -32020 for its `Mcp-Param-` headers, a client lists the tools again and repeats the call."),
        must("http/header-names-ignore-case", MODERN, "basic/transports/streamable-http#case-sensitivity")
            .also(must("http/header-names-ignore-case-legacy", WITH_SESSIONS, "basic/transports#session-management"))
            .says("A client recognises response headers in any letter case."),
    ]
}

fn modern_request(exchange: &Exchange) -> Option<&Value> {
    exchange.message.as_deref().map(|said| &said.value).filter(|message| message.kind() == Kind::Request)
}

fn shown(name: &str, value: Option<&str>) -> String {
    value.map_or_else(|| format!("no {name} header"), |value| format!("{name} {value:?}"))
}

fn lists(header: &str, media_type: &str) -> bool {
    header.split(',').any(|entry| entry.split(';').next().unwrap_or_default().trim().eq_ignore_ascii_case(media_type))
}

fn unaccepted(exchange: &Exchange, method: &str, media_types: &[&str]) -> Option<Breach> {
    let accept = exchange.request.header("accept");
    let missing = media_types.iter().find(|wanted| !accept.is_some_and(|accept| lists(accept, wanted)))?;
    (exchange.request.method == method).then(|| {
        breach(format!("{} has {}, and so does not list {missing}", exchange.describe(), shown("Accept", accept)))
    })
}

fn decode(value: &str) -> Option<String> {
    match value.strip_prefix("=?base64?").and_then(|rest| rest.strip_suffix("?=")) {
        Some(encoded) => String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?).ok(),
        None => Some(value.to_owned()),
    }
}

fn has_miscased_markers(value: &str) -> bool {
    value.ends_with("?=")
        && value.get(..9).is_some_and(|start| start.eq_ignore_ascii_case("=?base64?") && start != "=?base64?")
}
