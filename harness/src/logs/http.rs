//! Turns logged HTTP exchanges into entries, whichever program logged them.
//!
//! A log says when a request began, but not when each message of its response came. So a server's message is put as
//! early as it can have come, and never before the client's message that it must have followed.

mod routing;

use std::collections::HashMap;

use anyhow::Result;
use serde_json::Value;

use self::routing::Route;
use super::{
    gaps::{Gaps, Place},
    sse, time,
};
use crate::{
    protocol::{
        Kind, Message, Side, Transport,
        id::Id,
        json,
        message::{CANCELLED, INITIALIZED, members},
    },
    transcript::{Begin, Event, Exchange, Frame, Headers, HttpRequest, HttpResponse, Link},
};

const SESSION_ID: &str = "mcp-session-id";

/// A request and its response.
pub struct Logged {
    pub ms: Option<u64>,
    pub method: String,
    pub url: String,
    pub request: Part,
    /// `None` if no response came.
    pub status: Option<u16>,
    pub response: Part,
}

/// A request or a response.
pub struct Part {
    /// The line of its body, or else of its beginning.
    pub line: u64,
    pub headers: Vec<(String, String)>,
    /// Also empty if the log does not have it.
    pub body: Vec<u8>,
}

impl Part {
    fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    fn is_event_stream(&self) -> bool {
        self.header("content-type").is_some_and(|label| label.to_ascii_lowercase().starts_with("text/event-stream"))
    }

    fn messages(&self) -> Vec<Value> {
        json::read(&self.body).map(|document| members(document.value)).unwrap_or_default()
    }
}

impl Logged {
    /// The URL's scheme and authority, and its path and query.
    fn origin_and_target(&self) -> (&str, &str) {
        let authority = self.url.find("://").map_or(0, |index| index + 3);
        let path = self.url[authority..].find(['/', '?']).map_or(self.url.len(), |index| authority + index);
        self.url.split_at(path)
    }

    fn head(&self) -> HttpRequest {
        let (origin, target) = self.origin_and_target();
        let mut head = HttpRequest::new(&self.method, target);
        // HTTP/2's pseudo-headers begin with a colon.
        for (name, value) in self.request.headers.iter().filter(|(name, _)| !name.starts_with(':')) {
            head.add_header(name, value);
        }
        // HTTP/2 has no Host header, and a log that `fetch` wrote does not show it.
        if head.header("host").is_none() {
            head.add_header("host", origin.rsplit(['/', '@']).next().unwrap_or_default());
        }
        head
    }

    /// Any other header may hold a credential.
    fn response_headers(&self) -> Headers {
        let kept = |name: &str| Some((name.to_owned(), self.response.header(name)?.to_owned()));
        ["content-type", SESSION_ID, "www-authenticate", "location"].into_iter().filter_map(kept).collect()
    }

    /// A browser's log has the traffic of any site, so only the bodies of OAuth's exchanges are kept.
    fn as_exchange(&self, link: Link) -> Exchange {
        let body = String::from_utf8_lossy(&self.request.body);
        let is_oauth =
            self.url.contains("/.well-known/") || body.contains("grant_type=") || body.contains("\"redirect_uris\"");
        let status = self.status.unwrap_or_default();
        let response = HttpResponse { status, headers: self.response_headers(), body: String::new() };
        let mut exchange = Exchange { link, request: self.head(), body: String::new(), response };
        if is_oauth {
            exchange.body = body.into_owned();
            exchange.response.body = String::from_utf8_lossy(&self.response.body).into_owned();
        }
        exchange
    }

    /// What the response's body holds that may be the server's messages.
    fn server_frames(&self) -> Vec<Vec<u8>> {
        if !self.response.is_event_stream() {
            return vec![self.response.body.clone()];
        }
        let mut events = sse::events(&String::from_utf8_lossy(&self.response.body));
        events.retain(|event| matches!(&*event.name, "" | "message"));
        events.into_iter().map(|event| event.data.into_bytes()).collect()
    }
}

/// Each transport's traffic becomes a recording of its own.
pub fn read(mut exchanges: Vec<Logged>, begin: &Begin, gaps: &mut Gaps) -> Result<()> {
    time::sort(&mut exchanges, |exchange| exchange.ms);
    let routes = routing::routes(&exchanges);
    // A stream that was still open is saved in part or not at all.
    gaps.expect_missing_server_messages();
    let mut others_are_due = true;
    for transport in [Transport::Http, Transport::Sse] {
        if !routes.iter().flatten().any(|route| route.transport == transport) {
            continue;
        }
        gaps.begin(Begin { transport, ..begin.clone() })?;
        let mut writer = Writer { gaps, positions: positions(&exchanges, &routes), delayed: HashMap::new() };
        for (position, (exchange, route)) in exchanges.iter().zip(&routes).enumerate() {
            match route {
                Some(route) if route.transport == transport => writer.mcp_exchange(position, exchange, *route)?,
                None if others_are_due => writer.other_exchange(position, exchange)?,
                _ => {}
            }
        }
        others_are_due = false;
    }
    Ok(())
}

/// A message of the client's that a server's message can depend on.
#[derive(PartialEq, Eq, Hash)]
enum Landmark {
    Initialized,
    Request(Id),
    Cancellation(Id),
    Response(Id),
}

/// The position of the exchange that carried each landmark, by connection.
fn positions(exchanges: &[Logged], routes: &[Option<Route>]) -> HashMap<(usize, Landmark), usize> {
    let mut positions = HashMap::new();
    for (position, (exchange, route)) in exchanges.iter().zip(routes).enumerate() {
        let Some(route) = route else { continue };
        for message in exchange.request.messages() {
            let landmark = match (message.kind(), message.method()) {
                (_, INITIALIZED) => Landmark::Initialized,
                (_, CANCELLED) => Landmark::Cancellation(Id::of(&message.params()["requestId"])),
                (Kind::Request, _) => Landmark::Request(Id::of(&message["id"])),
                (Kind::Response, _) => Landmark::Response(Id::of(&message["id"])),
                _ => continue,
            };
            positions.entry((route.connection, landmark)).or_insert(position);
        }
    }
    positions
}

struct Writer<'a, 'b, 'c> {
    gaps: &'a mut Gaps<'b, 'c>,
    positions: HashMap<(usize, Landmark), usize>,
    /// The server's frames with their lines, by the position of the exchange that they follow.
    delayed: HashMap<usize, Vec<(u64, Frame)>>,
}

impl Writer<'_, '_, '_> {
    fn other_exchange(&mut self, position: usize, exchange: &Logged) -> Result<()> {
        let place = Place { line: exchange.request.line, ms: exchange.ms, connection: 0 };
        self.gaps.event(place, |_| Event::Exchange(Box::new(exchange.as_exchange(position as Link + 1))))
    }

    fn mcp_exchange(&mut self, position: usize, exchange: &Logged, route: Route) -> Result<()> {
        let link = position as Link + 1;
        let place = Place { line: exchange.request.line, ms: exchange.ms, connection: route.connection };
        self.request(place, link, exchange)?;
        if let Some(status) = exchange.status {
            let headers = exchange.response_headers();
            self.gaps.event(place, |session| Event::HttpResponse {
                link,
                session,
                status,
                headers,
                session_id: None,
            })?;
        }
        self.schedule_response(position, exchange, route.connection);
        for (line, frame) in self.delayed.remove(&position).unwrap_or_default() {
            self.gaps.frame(Place { line, ..place }, frame)?;
        }
        Ok(())
    }

    fn request(&mut self, place: Place, link: Link, exchange: &Logged) -> Result<()> {
        // Some tools strip all headers, and browsers have only provisional ones for a request that got no response.
        let has_headers = !exchange.request.headers.is_empty() && exchange.status.is_some();
        if !exchange.request.body.is_empty() {
            let mut frame = Frame { link, ..Frame::new(Side::Client, exchange.request.body.clone()) };
            if has_headers {
                frame.http = Some(exchange.head());
            }
            self.gaps.frame(place, frame)?;
        } else if exchange.method == "POST" {
            self.gaps.unreadable(place, Side::Client, b"");
        } else if has_headers {
            let request = exchange.head();
            self.gaps.event(place, |session| Event::HttpRequest { link, session, request, background: false })?;
        }
        Ok(())
    }

    fn schedule_response(&mut self, position: usize, exchange: &Logged, connection: usize) {
        let position_of = |landmark| self.positions.get(&(connection, landmark)).copied().unwrap_or_default();
        let mut earliest = position;
        for bytes in exchange.server_frames() {
            let Ok(document) = json::read(&bytes) else { continue };
            let message = document.value.get(0).unwrap_or(&document.value);
            let id = Id::of(&message["id"]);
            // A cancellation may have crossed with the response, so it is put on the side on which it is harmless.
            let crossing = match (message.kind(), message.method()) {
                (Kind::Other, _) => continue,
                (_, CANCELLED) => position_of(Landmark::Response(Id::of(&message.params()["requestId"]))),
                (Kind::Response, _) => {
                    earliest = earliest.max(position_of(Landmark::Request(id.clone())));
                    position_of(Landmark::Cancellation(id))
                }
                (Kind::Request, _) if position_of(Landmark::Response(id)) > position_of(Landmark::Initialized) => {
                    earliest = earliest.max(position_of(Landmark::Initialized));
                    0
                }
                _ => 0,
            };
            let frame = Frame { link: position as Link + 1, ..Frame::new(Side::Server, bytes) };
            self.delayed.entry(earliest.max(crossing)).or_default().push((exchange.response.line, frame));
        }
    }
}
