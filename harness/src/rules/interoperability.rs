//! What the specification takes for granted, and shipped clients have got wrong all the same.
//!
//! Where no clause has a keyword for it, a fault is a warning if the client stops working, and otherwise a note.

use super::prelude::*;
use crate::transcript::adapter::Server;

const SENDING: &str = "basic/transports/streamable-http#sending-messages";
const NOTIFICATIONS: &str = "basic/index#notifications";
const STREAMABLE: Revisions = Revisions::since(V2025_03_26);

/// The endpoint's path, as a transcript has it.
const ENDPOINT: &str = "/mcp";

/// So many GETs that draw 405, are a storm if they come within [`STORM_MS`].
const STORM_GETS: usize = 3;
const STORM_MS: u64 = 1000;

pub fn area() -> Area {
    let rules = [
        must("versioning/offers-real-version", LEGACY, "basic/lifecycle#version-negotiation")
            .says("The version in `initialize` is a published revision, or the date of a later one.")
            .check(OnRequest(offers_real_version)),
        advice("lifecycle/initialize-once", LEGACY, "basic/lifecycle#initialization")
            .says("A client does not send a second `initialize` on a live connection, which many servers refuse.")
            .check(OnRequest(initializes_once))
            .check(OnHttp(opens_one_session)),
        should("jsonrpc/notification-is-not-response", ALL, NOTIFICATIONS)
            .says("A notification that comes during a call does not end the call.")
            .check(ByStep),
        should("jsonrpc/survives-stray-notification", ALL, NOTIFICATIONS)
            .says("A notification about something that the client does not know, or no longer knows, is ignored.")
            .check(ByStep),
        should("jsonrpc/reads-large-messages", ALL, "basic/index#messages")
            .says("A message of 200 kB is read whole, since no transport limits the size.")
            .check(ByStep),
        should(
            "elicitation/fills-required-fields",
            Revisions::since(V2025_06_18),
            "client/elicitation#response-actions",
        )
        .says("A form is accepted only with all its required fields. Otherwise it is declined.")
        .check(OnAnswer(ELICITATION, fills_required_fields)),
        should("stdio/shutdown-reaches-server", ALL, "basic/transports/stdio#shutdown")
            .only_on(Transport::Stdio)
            .says("Shutdown ends a lingering server even if a launcher, such as `npx`, stands between.")
            .check(ByStep),
        should("http/reads-media-types", STREAMABLE, SENDING)
            .only_on(Transport::Http)
            .also(on_old_transport("sse/reads-media-types"))
            .says("A `Content-Type` is read as a media type, whatever its case and its parameters, such as `charset`.")
            .check(ByStep),
        should("http/ignores-needless-headers", STREAMABLE, SENDING)
            .only_on(Transport::Http)
            .also(on_old_transport("sse/ignores-needless-headers"))
            .says("Headers that say nothing to it, on an empty 202 or from another revision, do not stop a client.")
            .check(ByStep),
        should("http/reply-needs-no-stream-end", STREAMABLE, SENDING)
            .only_on(Transport::Http)
            .says("A response is taken as soon as its event has come, whether or not the server then ends the stream.")
            .check(ByStep),
        should("http/follows-redirect", STREAMABLE, SENDING)
            .only_on(Transport::Http)
            .says("A 307 within the origin is followed. Many web frameworks answer so to add a slash.")
            .check(ByStep),
        should("http/error-ends-call", STREAMABLE, SENDING)
            .only_on(Transport::Http)
            .says("A call whose HTTP response holds no answer to it ends with an error, and does not hang.")
            .check(ByStep),
        advice(
            "http/get-405-is-final",
            legacy_since(V2025_03_26),
            "basic/transports#listening-for-messages-from-the-server",
        )
        .only_on(Transport::Http)
        .says("A client that gets 405 for its GET does not keep asking.")
        .check(OnEvent(takes_405_as_final))
        .check(OnRequest(|_, context| kept_if(context.state::<Responses>().has_405))),
        should("http/url-as-given", STREAMABLE, SENDING)
            .only_on(Transport::Http)
            .says(
                "Requests go to the endpoint's URL as it was given, with no slash added or taken, and its query kept.",
            )
            .check(OnHttp(url_is_as_given)),
        should("http/application-headers", STREAMABLE, SENDING)
            .only_on(Transport::Http)
            .also(on_old_transport("sse/application-headers"))
            .says("The headers that the application sets for a server are on every request to it.")
            .check(OnHttp(has_application_headers)),
    ];
    Area::new(rules.map(|rule| rule.since(2))).state::<History>(Scope::Connection).state::<Responses>(Scope::Client)
}

fn on_old_transport(id: &'static str) -> Rule {
    should(id, Revisions::only(V2024_11_05), "basic/transports#http-with-sse").only_on(Transport::Sse)
}

/// Whether it asks for a new GET stream. Such a request is no fact of its own unless a case waits for it.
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
}

impl State for Responses {
    fn after_checks(&mut self, fact: &Fact<'_>, view: &View<'_>, _: &mut Remarks) {
        let status = match fact {
            Fact::Handshake => return self.has_accepted_handshake |= view.session.handshake.is_accepted(),
            Fact::Event(Event::HttpResponse { status, .. }) => *status,
            Fact::Event(Event::Exchange(exchange)) => exchange.response.status,
            _ => return,
        };
        self.has_405 |= status == 405;
        self.has_redirected |= (300..400).contains(&status);
        self.has_refused |= status >= 400 && status != 405;
    }
}

fn offers_real_version(request: &Value, _: &Context) -> Outcome {
    if request.method() != "initialize" {
        return NotMet;
    }
    let Some(offered) = request.params()["protocolVersion"].as_str() else { return NotMet };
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

fn second_initialize() -> Outcome {
    Broken(breach("it sent initialize again on a connection whose handshake had succeeded").at("/method"))
}

fn initializes_once(request: &Value, context: &Context) -> Outcome {
    if !context.state::<History>().has_shaken_hands {
        return NotMet;
    }
    if request.method() != "initialize" {
        return Kept;
    }
    // Someone else's log may hold several connections with nothing between them.
    if context.record.transport == Transport::Http || context.record.may_be_partial {
        return NotMet;
    }
    second_initialize()
}

/// Over HTTP a second `initialize` begins a connection of its own, so it shows only where the application wanted one.
fn opens_one_session(request: &EndpointRequest, context: &Context) -> Outcome {
    let is_initialize = request.message.is_some_and(|message| message.method() == "initialize");
    let responses = context.state::<Responses>();
    let has_live_session = responses.has_accepted_handshake && !responses.has_refused;
    if is_initialize && has_live_session && context.record.has_commands && context.record.transport == Transport::Http {
        return second_initialize();
    }
    NotMet
}

fn fills_required_fields(answer: &Answer, context: &Context) -> Outcome {
    let Some(result) = answer.result() else { return NotMet };
    let Some(required) = answer.params()["requestedSchema"]["required"].as_array() else { return NotMet };
    if result["action"] != "accept" {
        return NotMet;
    }
    let entered = context.application.setup.as_ref().and_then(|setup| setup.elicitation.as_ref());
    let mut outcome = NotMet;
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

fn takes_405_as_final(event: &Event, context: &Context) -> Outcome {
    if !opens_stream(event) || !context.state::<Responses>().has_405 {
        return NotMet;
    }
    let earlier = &context.state::<History>().gets;
    let (Some(Some(first)), Some(now)) = (earlier.first(), context.position.ms) else { return NotMet };
    if earlier.len() + 1 < STORM_GETS || now > first.saturating_add(STORM_MS) {
        return NotMet;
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
        None if context.record.is_one_run && !context.record.has_commands => Some(ENDPOINT),
        _ => None,
    }
}

fn url_is_as_given(request: &EndpointRequest, context: &Context) -> Outcome {
    let Some(given) = given_target(context) else { return NotMet };
    if context.state::<Responses>().has_redirected {
        return NotMet;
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

fn has_application_headers(request: &EndpointRequest, context: &Context) -> Outcome {
    let Some(setup) = &context.application.setup else { return NotMet };
    if setup.headers.is_empty() {
        return NotMet;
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
