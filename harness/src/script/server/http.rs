//! Routing HTTP requests, for Streamable HTTP and for the older HTTP+SSE.

use serde_json::json;

use super::{Heard, Response, Server};
use crate::{
    case::Habit,
    protocol::{Message, Side, Transport, json},
    script::io::{Outbox, Output},
    transcript::{Event, Frame, HttpRequest, Link},
};

/// The path of a URL that a case may show to the client, and that it must not fetch.
pub const BAIT_PATH: &str = "/bait";

impl Server {
    pub(super) fn http_request(&mut self, link: Link, head: HttpRequest, body: Vec<u8>, out: &mut Outbox) {
        let has_message = (head.method == "POST" || !body.is_empty()) && head.path != BAIT_PATH;
        let value = json::read(&body).map(|document| document.value).unwrap_or_default();
        let message = value.get(0).unwrap_or(&value);
        let named = match self.transport {
            Transport::Sse => (0..self.sessions.len()).find(|session| head.path == endpoint(*session)),
            _ => head
                .header("mcp-session-id")
                .and_then(|id| self.sessions.iter().position(|s| s.id.as_deref() == Some(id))),
        };
        let latest = self.sessions.len() - 1;
        let session = match self.transport {
            Transport::Http if message.method() == "initialize" => {
                self.new_session(|session| session.capabilities.is_some())
            }
            // A server that takes any revision may have clients of both eras.
            Transport::Http if self.revision.is_none() && named.is_none() && message.is_modern() => {
                let modern = self.sessions.iter().position(|session| session.revision.is_some_and(|r| r.is_modern()));
                modern.unwrap_or_else(|| self.new_session(|session| session.capabilities.is_some()))
            }
            Transport::Http
                if self.revision.is_none() && named.is_none() && head.header("mcp-session-id").is_some() =>
            {
                // The id is from before this server started.
                return out.output(link, Output::Respond { status: 404, headers: Vec::new(), body: Some(Vec::new()) });
            }
            Transport::Sse if head.method == "GET" && head.path != BAIT_PATH => {
                self.new_session(|session| session.link.is_some() || session.ended)
            }
            _ => named.unwrap_or(latest),
        };
        self.responses.insert(link, Response { session, streaming: false });
        if has_message && self.transport != Transport::Stdio {
            return self.frame(Frame { session, link, http: Some(head), ..Frame::new(Side::Client, body) }, out);
        }
        let resumes = head.header("last-event-id").is_some();
        let is_endpoint = matches!(head.path.split('?').next(), Some("/mcp" | "/sse"));
        let background = !is_endpoint || head.method == "GET" && !self.watches_get && !resumes;
        let view = json!({"http": head});
        let seq = out.event(self.client, Event::HttpRequest { link, session, request: head.clone(), background });
        self.inbox.push(Heard { seq, view, held: None });
        let state = &self.sessions[session];
        let (has_session, expired) = (state.revision.is_some_and(|revision| revision.has_sessions()), state.expired);
        let status = match (&*head.method, self.transport) {
            _ if !is_endpoint || expired => 404,
            ("GET", Transport::Sse) => return self.announce_endpoint(link, session, out),
            ("GET", Transport::Http) if has_session && resumes => return self.resume(link, session, out),
            ("GET", Transport::Http) if has_session && !self.has(Habit::NoGet) => {
                self.sessions[session].link = Some(link);
                return self.begin_stream(link, session, out);
            }
            ("DELETE", Transport::Http) if has_session && !self.has(Habit::NoDelete) => 200,
            _ => 405,
        };
        self.respond(link, session, status, None, out);
    }

    fn announce_endpoint(&mut self, link: Link, session: usize, out: &mut Outbox) {
        self.sessions[session].link = Some(link);
        self.begin_stream(link, session, out);
        let path = endpoint(session);
        let event = format!("event: endpoint\ndata: {}{path}\n\n", self.base_path);
        out.event(self.client, Event::Endpoint { session, path });
        out.output(link, Output::Bytes(event.into()));
    }

    /// Continues the stream that was dropped, even from a wrong id, which is the judge's to find.
    fn resume(&mut self, link: Link, session: usize, out: &mut Outbox) {
        let responses = &self.responses;
        match self.held.iter_mut().find(|held| held.event_id.is_some() && !responses.contains_key(&held.link)) {
            Some(dropped) => {
                dropped.link = link;
                self.begin_stream(link, session, out);
            }
            None => self.respond(link, session, 405, None, out),
        }
    }
}

/// It has a query, since clients that rebuild the URL tend to lose one.
fn endpoint(session: usize) -> String {
    format!("/messages?session={session}")
}
