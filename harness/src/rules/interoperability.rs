//! Things that the specification takes for granted, and that shipped clients have got wrong.
//!
//! Most have no MUST or SHOULD behind them. Such a rule warns if the client stops working, and otherwise gives a note.

use super::prelude::*;
use crate::{
    outcome::DESPITE_DEVIATION,
    transcript::adapter::{Command, Server},
};

const SENDING: &str = "basic/transports/streamable-http#sending-messages";
const NOTIFICATIONS: &str = "basic/index#notifications";
const STREAMABLE: Revisions = Revisions::since(V2025_03_26);

const MEDIA_TYPE_HARM: &str = "Servers whose framework adds `charset` or changes the letter case cannot be used.";
const NEEDLESS_HEADER_HARM: &str = "Servers behind a framework or gateway that adds headers cannot be used.";
const MISSING_HEADER_HARM: &str = "A server that needs an API key refuses the requests that lack it.";

/// The endpoint's path, as a transcript has it.
const ENDPOINT: &str = "/mcp";

/// A client is retrying in a loop if it sends this many GETs within [`STORM_MS`] after a 405.
const STORM_GETS: usize = 3;
const STORM_MS: u64 = 1000;

pub fn area() -> Area {
    let rules = [
        must("versioning/offers-real-version", LEGACY, "basic/lifecycle#version-negotiation")
            .instance_of("versioning/offers-supported-version")
            .says("The client's `protocolVersion` in `initialize` is a published revision of MCP, or a later date.")
            .check(OnRequest(offers_real_version)),
        advice("lifecycle/initialize-once", LEGACY, "basic/lifecycle#initialization")
            .says("The client sends `initialize` only once on a connection. Many servers refuse a second.")
            .check(OnRequest(initializes_once))
            .check(OnHttp(opens_one_session)),
        interoperability(
            "jsonrpc/notification-is-not-response",
            ALL,
            NOTIFICATIONS,
            "A call that logs or reports progress returns a wrong result.",
        )
        .says("The client keeps waiting for a call's response when a notification arrives first.")
        .check(ByStep),
        interoperability(
            "jsonrpc/survives-stray-notification",
            ALL,
            NOTIFICATIONS,
            "A notification that arrives a moment late ends the connection.",
        )
        .says("The client ignores a notification that it has no use for, such as progress for an unknown token.")
        .check(ByStep),
        interoperability(
            "jsonrpc/reads-large-messages",
            ALL,
            "basic/index#messages",
            "Calls that return a file or an image fail.",
        )
        .says("The client reads a message of 200 kB whole.")
        .check(ByStep),
        should(
            "elicitation/fills-required-fields",
            Revisions::since(V2025_06_18),
            "client/elicitation#form-mode-security",
        )
        .instance_of("elicitation/validates-content")
        .says("The client accepts a form only if `content` has every `required` field of the `requestedSchema`.")
        .check(OnAnswer(ELICITATION, fills_required_fields)),
        interoperability(
            "stdio/shutdown-reaches-server",
            ALL,
            "basic/transports/stdio#shutdown",
            "Server processes pile up after the client has closed.",
        )
        .only_on(Transport::Stdio)
        .says(
            "When the client closes, it ends a server that does not exit, even one started through a launcher such as \
             `npx`.",
        )
        .check(ByStep),
        interoperability("http/reads-media-types", STREAMABLE, SENDING, MEDIA_TYPE_HARM)
            .only_on(Transport::Http)
            .also(on_old_transport("sse/reads-media-types", MEDIA_TYPE_HARM))
            .says("The client accepts a `Content-Type` in any letter case, and with parameters such as `charset`.")
            .check(ByStep),
        interoperability("http/ignores-needless-headers", STREAMABLE, SENDING, NEEDLESS_HEADER_HARM)
            .only_on(Transport::Http)
            .also(on_old_transport("sse/ignores-needless-headers", NEEDLESS_HEADER_HARM))
            .says("The client ignores response headers that it does not need, such as `Content-Type` on an empty 202.")
            .check(ByStep),
        interoperability(
            "http/reply-needs-no-stream-end",
            STREAMABLE,
            SENDING,
            "Calls hang with servers that keep the stream open.",
        )
        .only_on(Transport::Http)
        .says(
            "The client takes a response as soon as its SSE event arrives, even if the server leaves the stream open.",
        )
        .check(ByStep),
        interoperability(
            "http/follows-redirect",
            STREAMABLE,
            SENDING,
            "Servers whose framework redirects `/mcp` to `/mcp/` cannot be reached.",
        )
        .only_on(Transport::Http)
        .says("The client follows an HTTP 307 or 308 redirect within the same origin.")
        .check(ByStep),
        interoperability(
            "http/error-ends-call",
            STREAMABLE,
            SENDING,
            "An error page from a gateway leaves the application waiting for ever.",
        )
        .only_on(Transport::Http)
        .says("The client fails a call whose HTTP response has no JSON-RPC response to it, such as an error page.")
        .check(ByStep),
        advice(
            "http/get-405-is-final",
            legacy_since(V2025_03_26),
            "basic/transports#listening-for-messages-from-the-server",
        )
        .only_on(Transport::Http)
        .says("The client stops asking for a GET stream once the server has answered with HTTP 405.")
        .check(OnEvent(takes_405_as_final))
        .check(OnRequest(|_, context| kept_if(context.state::<Responses>().has_405))),
        interoperability(
            "http/url-as-given",
            STREAMABLE,
            SENDING,
            "Servers that route by the exact path, or take a key in the query, refuse the requests.",
        )
        .only_on(Transport::Http)
        .says("The client uses the server's URL as it was given: it keeps the query, and adds or removes no slash.")
        .check(OnHttp(url_is_as_given)),
        interoperability("http/application-headers", STREAMABLE, SENDING, MISSING_HEADER_HARM)
            .only_on(Transport::Http)
            .also(on_old_transport("sse/application-headers", MISSING_HEADER_HARM))
            .says("The client sends the headers that the application set for a server with every HTTP request to it.")
            .check(OnHttp(has_application_headers)),
        interoperability(
            "jsonrpc/keeps-defined-members",
            ALL,
            "basic/index#messages",
            "The application never learns of something that the server said.",
        )
        .since(3)
        .says("The client gives the application every member of a result or notification that the revision defines.")
        .check(ByStep),
        advice(DESPITE_DEVIATION, ALL, "basic/index")
            .since(3)
            .says(
                "The client works with a real server in spite of that server's deviation, unless the specification has \
                 it refuse. The server is at fault here, and not the client.",
            )
            .check(ByStep),
    ];
    Area::new(rules.map(|rule| rule.since(2))).state::<History>(Scope::Connection).state::<Responses>(Scope::Server)
}

fn on_old_transport(id: &'static str, harm: &'static str) -> Rule {
    interoperability(id, Revisions::only(V2024_11_05), "basic/transports#http-with-sse", harm).only_on(Transport::Sse)
}

/// Whether the event is a GET for a new stream. `OnHttp` checks see such a GET only if a case waits for it.
fn opens_stream(event: &Event) -> bool {
    let Event::HttpRequest { request, link, .. } = event else { return false };
    EndpointRequest { head: request, link: *link, message: None }.opens_stream()
}

/// What has happened on one connection.
#[derive(Default)]
struct History {
    has_shaken_hands: bool,
    /// When each of the latest GETs came.
    gets: Vec<Option<u64>>,
}

impl State for History {
    fn after_checks(&mut self, fact: &Fact<'_>, view: &View<'_>, _: &mut Remarks) {
        match fact {
            Fact::Handshake => self.has_shaken_hands = view.session.handshake.is_accepted(),
            Fact::Event(event) if opens_stream(event) => {
                if self.gets.len() == STORM_GETS - 1 {
                    self.gets.remove(0);
                }
                self.gets.push(view.position.ms);
            }
            // Some clients take each 202 as an occasion to open the stream.
            Fact::ClientMessage(message) if message.kind() != Kind::Request => self.gets.clear(),
            _ => {}
        }
    }
}

/// What the client has been answered, on any connection.
#[derive(Default)]
struct Responses {
    has_accepted_handshake: bool,
    has_405: bool,
    has_redirected: bool,
    /// A response has given the client a reason to think that its session is over.
    has_refused: bool,
    /// The client has ended a session with a DELETE.
    has_deleted: bool,
}

impl State for Responses {
    fn after_checks(&mut self, fact: &Fact<'_>, view: &View<'_>, _: &mut Remarks) {
        let status = match fact {
            Fact::Handshake => return self.has_accepted_handshake |= view.session.handshake.is_accepted(),
            Fact::Event(Event::HttpRequest { request, .. }) => return self.has_deleted |= request.method == "DELETE",
            // After a restart of either side, the client needs a new session.
            Fact::Event(Event::ServerRestarted {} | Event::Command { command: Command::Restart, .. }) => {
                return self.has_accepted_handshake = false;
            }
            Fact::Event(Event::HttpResponse { status, .. }) => *status,
            Fact::Event(Event::Exchange(exchange)) => exchange.response.status,
            _ => return,
        };
        self.has_405 |= status == 405;
        self.has_redirected |= (300..400).contains(&status);
        self.has_refused |= status >= 400 && status != 405;
    }
}

fn offers_real_version(request: &Value, _: &Context) -> RuleOutcome {
    if request.method() != "initialize" {
        return NotTriggered;
    }
    let Some(offered) = request.params()["protocolVersion"].as_str() else { return NotTriggered };
    let is_date = humantime::parse_rfc3339(&format!("{offered}T00:00:00Z")).is_ok();
    let is_later = Revision::ALL.iter().all(|revision| revision.as_str() < offered);
    if Revision::named(offered).is_some() || is_date && is_later {
        return Kept;
    }
    let found = breach(format!("it offered {offered:?}, which is no revision of MCP")).at("/params/protocolVersion");
    // Drafts have gone by dates that were never published, and by names.
    let may_be_draft = is_date || offered.to_ascii_lowercase().contains("draft");
    Broken(if may_be_draft { found.warning() } else { found })
}

fn second_initialize() -> RuleOutcome {
    Broken(breach("it sent initialize again on a connection whose handshake had succeeded").at("/method"))
}

fn initializes_once(request: &Value, context: &Context) -> RuleOutcome {
    if !context.state::<History>().has_shaken_hands {
        return NotTriggered;
    }
    if request.method() != "initialize" {
        return Kept;
    }
    // Someone else's log may hold several connections with nothing between them.
    if context.record.transport == Transport::Http || context.record.may_be_partial {
        return NotTriggered;
    }
    second_initialize()
}

/// Over HTTP a second `initialize` opens a new session. Only an adapter shows that the application asked for just one.
fn opens_one_session(request: &EndpointRequest, context: &Context) -> RuleOutcome {
    let is_initialize = request.message.is_some_and(|message| message.method() == "initialize");
    let responses = context.state::<Responses>();
    let has_live_session = responses.has_accepted_handshake && !responses.has_refused && !responses.has_deleted;
    if is_initialize
        && has_live_session
        && context.record.shows_application
        && context.record.transport == Transport::Http
    {
        return second_initialize();
    }
    NotTriggered
}

fn fills_required_fields(answer: &Answer, context: &Context) -> RuleOutcome {
    let Some(result) = answer.result() else { return NotTriggered };
    let Some(required) = answer.params()["requestedSchema"]["required"].as_array() else { return NotTriggered };
    if result["action"] != "accept" {
        return NotTriggered;
    }
    let entered = context.application.setup.as_ref().and_then(|setup| setup.elicitation.as_ref());
    let mut outcome = NotTriggered;
    for name in required.iter().filter_map(Value::as_str) {
        if result["content"].get(name).is_some() {
            outcome = Kept;
        } else if entered.is_none_or(|entered| entered.content.contains_key(name)) {
            let message = format!("it accepted the form without the required field {name:?}");
            return Broken(breach(message).at(answer.at("/content")));
        }
    }
    outcome
}

fn takes_405_as_final(event: &Event, context: &Context) -> RuleOutcome {
    if !opens_stream(event) || !context.state::<Responses>().has_405 {
        return NotTriggered;
    }
    let earlier = &context.state::<History>().gets;
    let (Some(Some(first)), Some(now)) = (earlier.first(), context.position.ms) else { return NotTriggered };
    if earlier.len() + 1 < STORM_GETS || now > first.saturating_add(STORM_MS) {
        return NotTriggered;
    }
    Broken(breach(format!("it sent the GET {STORM_GETS} times within a second, although the answer was 405")))
}

/// The path and the query that the client was given, from the endpoint's name on.
fn given_target<'a>(context: &Context<'a>) -> Option<&'a str> {
    let application: &'a Application = context.application;
    match application.setup.as_ref().map(|setup| &setup.server) {
        Some(Server::Http { url } | Server::Auto { url }) => {
            let path = url.split('?').next()?;
            Some(&url[path.rfind(ENDPOINT)?..])
        }
        None if context.record.is_one_run && !context.record.shows_application => Some(ENDPOINT),
        _ => None,
    }
}

fn url_is_as_given(request: &EndpointRequest, context: &Context) -> RuleOutcome {
    let Some(given) = given_target(context) else { return NotTriggered };
    if context.state::<Responses>().has_redirected {
        return NotTriggered;
    }
    let (path, query) = given.split_once('?').unwrap_or((given, ""));
    let head = request.head;
    if head.bare_path() != path {
        let found = breach(format!("it sent its requests to {}, but was given {path}", head.bare_path()));
        return Broken(found.in_http(HttpPart::Path));
    }
    // Only names are compared, since a record hides the values, which may be secrets.
    let sent: Vec<_> = form_urlencoded::parse(head.query.as_bytes()).map(|(name, _)| name).collect();
    match form_urlencoded::parse(query.as_bytes()).find(|(name, _)| !sent.contains(name)) {
        Some((name, _)) => Broken(breach(format!("it lost the URL's parameter {name:?}")).in_http(HttpPart::Path)),
        None => Kept,
    }
}

fn has_application_headers(request: &EndpointRequest, context: &Context) -> RuleOutcome {
    let Some(setup) = &context.application.setup else { return NotTriggered };
    // Behind a proxy, the application's headers are for the proxy.
    if setup.headers.is_empty() || setup.proxy {
        return NotTriggered;
    }
    // Only their presence is compared, since a record hides the values that may be secrets.
    match setup.headers.keys().find(|name| request.header(&name.to_ascii_lowercase()).is_none()) {
        Some(name) => {
            let message = format!("{} lacks the application's header {name}", request.describe());
            Broken(breach(message).in_header(name))
        }
        None => Kept,
    }
}
