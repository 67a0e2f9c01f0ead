//! Which of a log's HTTP exchanges are MCP's, and which connection each belongs to.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::logged::{Logged, SESSION_ID, without_query};
use crate::{
    logs::{bare::sender_of_method, sse},
    protocol::{
        Kind, Message, Side, Transport,
        id::Id,
        message::{CANCELLED, INITIALIZED},
    },
    transcript::secrets::REDACTED,
};

/// How many connections to one URL are told apart when they have no session ids.
const TABS: usize = 16;

#[derive(Clone, Copy)]
pub struct Route {
    pub transport: Transport,
    pub connection: usize,
    /// Its position among the endpoints.
    pub endpoint: usize,
}

/// What the requests of one connection have in common. Each has the URL.
#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    /// The URL that an `endpoint` event named, its query included.
    Sse(String),
    Session(&'a str, &'a str),
    WithoutHandshake(&'a str),
}

/// A connection that has shaken hands. Without a session id, only what it has sent tells it from another.
struct Tab<'a> {
    connection: usize,
    has_session_id: bool,
    offered_version: &'a Value,
    is_initialized: bool,
    ids: HashSet<Id>,
}

#[derive(Default)]
struct Router<'a> {
    /// The URLs, without their queries, that MCP's messages were posted to, each with its position.
    endpoints: HashMap<&'a str, usize>,
    /// The whole URLs that take messages in the HTTP+SSE transport.
    sse_urls: HashSet<String>,
    connections: HashMap<Key<'a>, usize>,
    /// By URL, the newest last.
    tabs: HashMap<&'a str, Vec<Tab<'a>>>,
    count: usize,
}

/// For each exchange its route, or `None` if it is not read as MCP. And the URLs of the endpoints.
pub fn routes<'a>(exchanges: &'a [Logged]) -> (Vec<Option<Route>>, Vec<&'a str>) {
    let mut router = Router::default();
    for exchange in exchanges {
        router.survey(exchange);
    }
    let repeated = repeated_attempts(exchanges);
    let routes = (0..).zip(exchanges).map(|(at, exchange)| router.route(exchange, repeated.contains(&at))).collect();
    let mut endpoints = vec![""; router.endpoints.len()];
    router.endpoints.into_iter().for_each(|(url, position)| endpoints[position] = url);
    (routes, endpoints)
}

/// The positions of the POSTs that a server could not take for the moment, and that the client sent again.
fn repeated_attempts(exchanges: &[Logged]) -> HashSet<usize> {
    let mut failed = HashMap::new();
    let mut repeated = HashSet::new();
    for (position, exchange) in exchanges.iter().enumerate().filter(|(_, exchange)| exchange.method == "POST") {
        let attempt = (&exchange.url, exchange.request.header(SESSION_ID), &exchange.request.body);
        if !failed.is_empty() {
            repeated.extend(failed.remove(&attempt));
        }
        if matches!(exchange.status, None | Some(408 | 425 | 429 | 500..)) {
            failed.insert(attempt, position);
        }
    }
    repeated
}

/// The URL that an HTTP+SSE stream named for the client's messages.
fn announced_url(exchange: &Logged) -> Option<String> {
    if exchange.method != "GET" || !exchange.response.is_event_stream() {
        return None;
    }
    let endpoint = sse::events(&exchange.response.text()).into_iter().find(|event| event.name == "endpoint")?;
    let base = fluent_uri::Uri::parse(without_query(&exchange.url)).ok()?;
    Some(fluent_uri::UriRef::parse(endpoint.data.trim()).ok()?.resolve_against(&base).ok()?.into_string())
}

/// Other protocols use JSON-RPC too, and some have an `initialize` or a `ping`.
fn is_mcp(message: &Value) -> bool {
    match message.method() {
        "initialize" => ["protocolVersion", "clientInfo"].iter().any(|key| message.params().get(key).is_some()),
        method => sender_of_method(method) == Some(Side::Client),
    }
}

impl<'a> Router<'a> {
    fn survey(&mut self, exchange: &'a Logged) {
        let messages = exchange.messages();
        if messages.iter().any(is_mcp) || exchange.request.header(SESSION_ID).is_some() {
            let position = self.endpoints.len();
            self.endpoints.entry(without_query(&exchange.url)).or_insert(position);
        }
        self.sse_urls.extend(announced_url(exchange));
        // Streamable HTTP answers a request in the response to its POST.
        let has_request = messages.iter().any(|message| is_mcp(message) && message.kind() == Kind::Request);
        if has_request && exchange.status == Some(202) && exchange.request.header(SESSION_ID).is_none() {
            self.sse_urls.insert(exchange.url.clone());
        }
    }

    fn route(&mut self, exchange: &'a Logged, is_repeated: bool) -> Option<Route> {
        // The client sends the same message again after a redirect or a challenge, so the first does not count.
        let is_turned_away = is_repeated || matches!(exchange.status, Some(300..=399 | 401 | 403));
        if is_turned_away || is_browsers_own(exchange) {
            return None;
        }
        let announced = announced_url(exchange);
        let url = announced.as_ref().unwrap_or(&exchange.url);
        let endpoint = *self.endpoints.get(without_query(url))?;
        if self.sse_urls.contains(url) {
            let connection = self.connection(Key::Sse(url.clone()));
            return Some(Route { transport: Transport::Sse, connection, endpoint: 0 });
        }
        Some(Route { transport: Transport::Http, connection: self.streamable_connection(exchange), endpoint })
    }

    fn streamable_connection(&mut self, exchange: &'a Logged) -> usize {
        let url = exchange.url.as_str();
        let messages = exchange.messages();
        let sent_id = exchange.request.header(SESSION_ID);
        let issued_id = exchange.response.header(SESSION_ID);
        let is_unsaved_initialize =
            exchange.method == "POST" && exchange.request.body.is_empty() && sent_id.is_none() && issued_id.is_some();
        let initialize = messages.iter().find(|message| message.method() == "initialize");
        if initialize.is_some() || is_unsaved_initialize {
            return self.open(url, issued_id.filter(|id| *id != REDACTED), initialize.unwrap_or(&Value::Null));
        }
        if messages.iter().any(Message::is_modern) {
            return self.connection(Key::WithoutHandshake(url));
        }
        match sent_id.filter(|id| *id != REDACTED) {
            Some(id) => self.connection(Key::Session(without_query(url), id)),
            None => self.tab_of(exchange).unwrap_or_else(|| self.connection(Key::WithoutHandshake(url))),
        }
    }

    fn open(&mut self, url: &'a str, session_id: Option<&'a str>, initialize: &'a Value) -> usize {
        let connection = self.count;
        self.count += 1;
        if let Some(id) = session_id {
            self.connections.insert(Key::Session(without_query(url), id), connection);
        }
        let tabs = self.tabs.entry(url).or_default();
        if tabs.len() == TABS {
            tabs.remove(0);
        }
        tabs.push(Tab {
            connection,
            has_session_id: session_id.is_some(),
            offered_version: &initialize.params()["protocolVersion"],
            is_initialized: false,
            ids: HashSet::from([Id::of(&initialize["id"])]),
        });
        connection
    }

    /// For a request without a session id: the newest connection on which it would be in order, or else the newest.
    fn tab_of(&mut self, exchange: &Logged) -> Option<usize> {
        let tabs = self.tabs.get_mut(exchange.url.as_str())?;
        let message = exchange.messages().first().unwrap_or(&Value::Null);
        let version = exchange.request.header("mcp-protocol-version");
        let fits = |tab: &Tab| !tab.has_session_id && tab.takes(message);
        let has_version = |tab: &Tab| version.is_none_or(|version| *tab.offered_version == version);
        let best = tabs.iter().rposition(|tab| fits(tab) && has_version(tab)).or_else(|| tabs.iter().rposition(fits));
        let tab = match best {
            Some(position) => &mut tabs[position],
            None => tabs.last_mut()?,
        };
        tab.is_initialized |= message.method() == INITIALIZED;
        let requests = exchange.messages().iter().filter(|message| message.kind() == Kind::Request);
        tab.ids.extend(requests.map(|request| Id::of(&request["id"])));
        Some(tab.connection)
    }

    fn connection(&mut self, key: Key<'a>) -> usize {
        *self.connections.entry(key).or_insert_with(|| {
            self.count += 1;
            self.count - 1
        })
    }
}

impl Tab<'_> {
    fn takes(&self, message: &Value) -> bool {
        match (message.kind(), message.method()) {
            (_, INITIALIZED) => !self.is_initialized,
            (_, CANCELLED) => self.ids.contains(&Id::of(&message.params()["requestId"])),
            (Kind::Request, _) => self.is_initialized && !self.ids.contains(&Id::of(&message["id"])),
            (Kind::Notification | Kind::Response | Kind::Other, _) => self.is_initialized,
        }
    }
}

/// A preflight, or a person who opened the URL as a page.
pub fn is_browsers_own(exchange: &Logged) -> bool {
    matches!(&*exchange.method, "OPTIONS" | "HEAD") || exchange.request.header("sec-fetch-mode") == Some("navigate")
}
