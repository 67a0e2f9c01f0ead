//! Turns logged HTTP exchanges into entries, whichever program logged them. Only MCP's traffic and its logins are kept.
//!
//! A log says when a request began, but not when each message of its response came. So a server's message is put as
//! early as it can have come, and never before the client's message that it must have followed.

mod logged;
mod logins;
mod routing;

use std::collections::HashMap;

use anyhow::Result;
use serde_json::Value;

pub use self::logged::{Logged, Part};
use self::{logins::Step, routing::Route};
use super::{
    gaps::{Gaps, Place},
    time,
};
use crate::{
    protocol::{
        Kind, Message, Side, Transport,
        id::Id,
        json,
        message::{CANCELLED, INITIALIZED},
    },
    transcript::{Begin, ClientId, Event, Frame, Link, What},
};

/// Each transport's traffic becomes a recording of its own.
pub fn read(mut exchanges: Vec<Logged>, begin: &Begin, gaps: &mut Gaps) -> Result<()> {
    time::sort(&mut exchanges, |exchange| exchange.ms);
    logged::settle_redacted_sessions(&mut exchanges);
    let (routes, endpoints) = routing::routes(&exchanges);
    let mut steps = logins::steps(&exchanges, &routes, &endpoints);
    // A stream that was still open is saved in part or not at all.
    gaps.expect_missing_server_messages();
    let positions = positions(&exchanges, &routes);
    for transport in [Transport::Http, Transport::Sse] {
        if !routes.iter().flatten().any(|route| route.transport == transport) {
            continue;
        }
        gaps.begin(Begin { transport, ..begin.clone() })?;
        let mut writer = Writer { gaps, positions: &positions, delayed: HashMap::new() };
        for (position, (exchange, route)) in exchanges.iter().zip(&routes).enumerate() {
            if let Some(route) = route.filter(|route| route.transport == transport) {
                writer.mcp_exchange(position, exchange, route)?;
            } else if let Some(step) = steps[position].take() {
                writer.login_step(position, exchange, step)?;
            }
        }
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
        for message in exchange.messages() {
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
    positions: &'a HashMap<(usize, Landmark), usize>,
    /// The server's frames with their lines, by the position of the exchange that they follow.
    delayed: HashMap<usize, Vec<(u64, Frame, Value)>>,
}

impl Writer<'_, '_, '_> {
    fn login_step(&mut self, position: usize, exchange: &Logged, step: Step) -> Result<()> {
        let place = Place { line: exchange.request.line, ms: exchange.ms, connection: 0 };
        self.gaps.turn_to_client(ClientId(step.endpoint));
        match step.exchange(exchange, position as Link + 1) {
            Some(exchange) => self.gaps.emit(place, What::Event(Event::Exchange(Box::new(exchange)))),
            None => {
                self.gaps.unreadable_step(place);
                Ok(())
            }
        }
    }

    fn mcp_exchange(&mut self, position: usize, exchange: &Logged, route: Route) -> Result<()> {
        let link = position as Link + 1;
        self.gaps.turn_to_client(ClientId(route.endpoint));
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
        for (line, frame, value) in self.delayed.remove(&position).unwrap_or_default() {
            self.gaps.message(Place { line, ..place }, frame, &value)?;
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
            self.gaps.message(place, frame, exchange.request.json())?;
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
            let due = self.delayed.entry(earliest.max(crossing)).or_default();
            due.push((exchange.response.line, frame, document.value));
        }
    }
}
