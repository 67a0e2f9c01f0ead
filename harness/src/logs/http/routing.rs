//! Which of a log's HTTP exchanges are MCP's, and which connection each belongs to.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::{Logged, SESSION_ID};
use crate::{
    logs::{bare::sender_of_method, sse},
    protocol::{Kind, Message, Side, Transport},
};

#[derive(Clone, Copy)]
pub struct Route {
    pub transport: Transport,
    pub connection: usize,
}

/// What the requests of one connection have in common. Each has the URL.
#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    /// The URL that an `endpoint` event named, its query included.
    Sse(String),
    Session(&'a str, &'a str),
    /// The connection that shook hands last.
    Latest(&'a str),
    WithoutHandshake(&'a str),
}

#[derive(Default)]
struct Router<'a> {
    /// The URLs, without their queries, that MCP's messages were posted to.
    endpoints: HashSet<&'a str>,
    /// The whole URLs that take messages in the HTTP+SSE transport.
    sse_urls: HashSet<String>,
    connections: HashMap<Key<'a>, usize>,
    count: usize,
}

/// `None` for an exchange that is not MCP's.
pub fn routes(exchanges: &[Logged]) -> Vec<Option<Route>> {
    let mut router = Router::default();
    for exchange in exchanges {
        router.survey(exchange);
    }
    exchanges.iter().map(|exchange| router.route(exchange)).collect()
}

fn without_query(url: &str) -> &str {
    url.split('?').next().unwrap_or(url)
}

/// The URL that an HTTP+SSE stream named for the client's messages.
fn announced_url(exchange: &Logged) -> Option<String> {
    if exchange.method != "GET" || !exchange.response.is_event_stream() {
        return None;
    }
    let events = sse::events(&String::from_utf8_lossy(&exchange.response.body));
    let endpoint = events.into_iter().find(|event| event.name == "endpoint")?;
    let base = fluent_uri::Uri::parse(without_query(&exchange.url)).ok()?;
    Some(fluent_uri::UriRef::parse(endpoint.data.trim()).ok()?.resolve_against(&base).ok()?.into_string())
}

impl<'a> Router<'a> {
    fn survey(&mut self, exchange: &'a Logged) {
        self.sse_urls.extend(announced_url(exchange));
        let messages = exchange.request.messages();
        // Other protocols use JSON-RPC too.
        let is_mcp = |message: &Value| sender_of_method(message.method()) == Some(Side::Client);
        if messages.iter().any(is_mcp) || exchange.request.header(SESSION_ID).is_some() {
            self.endpoints.insert(without_query(&exchange.url));
        }
        // Streamable HTTP answers a request in the response to its POST.
        let has_request = messages.iter().any(|message| is_mcp(message) && message.kind() == Kind::Request);
        if has_request && exchange.status == Some(202) && exchange.request.header(SESSION_ID).is_none() {
            self.sse_urls.insert(exchange.url.clone());
        }
    }

    fn route(&mut self, exchange: &'a Logged) -> Option<Route> {
        // The client sends the same message again after a redirect or a challenge, so the first does not count.
        let is_turned_away = matches!(exchange.status, Some(300..=399 | 401 | 403));
        let is_browsers_own = matches!(&*exchange.method, "OPTIONS" | "HEAD")
            || exchange.request.header("sec-fetch-mode") == Some("navigate");
        if is_turned_away || is_browsers_own {
            return None;
        }
        let url = announced_url(exchange).unwrap_or_else(|| exchange.url.clone());
        if self.sse_urls.contains(&url) {
            return Some(Route { transport: Transport::Sse, connection: self.connection(Key::Sse(url)) });
        }
        if !self.endpoints.contains(without_query(&exchange.url)) {
            return None;
        }
        Some(Route { transport: Transport::Http, connection: self.streamable_connection(exchange) })
    }

    fn streamable_connection(&mut self, exchange: &'a Logged) -> usize {
        let url = exchange.url.as_str();
        let messages = exchange.request.messages();
        let sent_id = exchange.request.header(SESSION_ID);
        let issued_id = exchange.response.header(SESSION_ID);
        let is_unsaved_initialize = exchange.request.body.is_empty() && sent_id.is_none() && issued_id.is_some();
        if messages.iter().any(|message| message.method() == "initialize")
            || is_unsaved_initialize && exchange.method == "POST"
        {
            self.connections.remove(&Key::Latest(url));
            let connection = self.connection(Key::Latest(url));
            if let Some(id) = issued_id {
                self.connections.insert(Key::Session(without_query(url), id), connection);
            }
            return connection;
        }
        if messages.iter().any(Message::is_modern) {
            return self.connection(Key::WithoutHandshake(url));
        }
        match sent_id {
            Some(id) => self.connection(Key::Session(without_query(url), id)),
            None if self.connections.contains_key(&Key::Latest(url)) => self.connection(Key::Latest(url)),
            None => self.connection(Key::WithoutHandshake(url)),
        }
    }

    fn connection(&mut self, key: Key<'a>) -> usize {
        *self.connections.entry(key).or_insert_with(|| {
            self.count += 1;
            self.count - 1
        })
    }
}
