//! Putting the server's messages on the wire, in its transport's form and with the case's habits.

use serde_json::Value;

use super::{Sent, Server};
use crate::{
    case::Habit,
    protocol::{Kind, Message, Side, Transport, message::members},
    script::io::{Outbox, Output},
    transcript::{Event, Frame, Link, LinkChange, Seq},
};

/// Longer than the default delay of common libraries, so that one that ignores the field shows.
const RETRY_MS: u64 = 1200;

/// More than a pipe holds.
const NOISE_BYTES: usize = 256 << 10;

impl Server {
    /// Whether there is a way to the client inside the held call, or with `None` outside any call.
    pub fn can_send(&self, inside: Option<u64>) -> bool {
        self.route(inside).is_some()
    }

    fn route(&self, inside: Option<u64>) -> Option<(Link, usize)> {
        let held = inside.and_then(|key| self.held.iter().find(|held| held.key == key));
        let session = held.map_or(self.main, |held| held.session);
        match held.filter(|_| self.transport == Transport::Http) {
            Some(held) => self.responses.contains_key(&held.link).then_some((held.link, session)),
            None if self.sessions[session].stdin_closed => None,
            None => Some((self.sessions[session].link?, session)),
        }
    }

    /// Sends requests or notifications in one write. An array among them is a batch.
    pub fn send(&mut self, inside: Option<u64>, messages: Vec<Value>, out: &mut Outbox) {
        let Some((link, session)) = self.route(inside) else { return };
        if let Some(key) = inside.filter(|_| self.transport == Transport::Http) {
            self.open_stream(key, out);
        }
        let mut bytes = Vec::new();
        for message in messages {
            let text = message.to_string();
            let seq = self.record(link, session, &text, out);
            bytes.extend(self.encode(&text, session).into_bytes());
            for member in members(message) {
                match member.kind() {
                    Kind::Request => self.questions.push(Sent { seq, id: member["id"].clone(), session, answer: None }),
                    _ => self.notified = true,
                }
            }
        }
        self.write(link, session, bytes, out);
    }

    /// Sends the response to a request that came on `link`.
    pub(super) fn send_response(
        &mut self,
        link: Link,
        session: usize,
        text: String,
        status: u16,
        streamed: bool,
        out: &mut Outbox,
    ) {
        let shared = self.sessions[session].link.filter(|_| self.transport != Transport::Http);
        let route = match shared {
            Some(shared) => {
                self.respond(link, session, 202, None, out);
                shared
            }
            None if self.is_unanswered(link) && !streamed => {
                return self.respond(link, session, status, Some(text), out);
            }
            None if self.responses.contains_key(&link) => link,
            None => return,
        };
        self.record(route, session, &text, out);
        if shared.is_none() {
            self.begin_stream(link, session, out);
        }
        self.write(route, session, self.encode(&text, session).into_bytes(), out);
        if shared.is_none() {
            self.responses.remove(&link);
            out.output(link, Output::End);
        }
    }

    fn record(&self, link: Link, session: usize, text: &str, out: &mut Outbox) -> Seq {
        out.frame(self.client, Frame { session, link, intended: self.breaks, ..Frame::new(Side::Server, text.into()) })
    }

    /// Whether `link` is an HTTP request whose response has not begun.
    pub(super) fn is_unanswered(&self, link: Link) -> bool {
        self.responses.get(&link).is_some_and(|response| !response.streaming)
    }

    /// Gives an HTTP request its whole response, unless it has one.
    pub(super) fn respond(&mut self, link: Link, session: usize, status: u16, json: Option<String>, out: &mut Outbox) {
        if self.is_unanswered(link) {
            self.responses.remove(&link);
            if let Some(text) = &json {
                self.record(link, session, text, out);
            }
            let content_type = json.as_ref().map(|_| "application/json");
            self.head(link, session, status, content_type, Some(json.unwrap_or_default().into()), out);
        }
    }

    pub(super) fn begin_stream(&mut self, link: Link, session: usize, out: &mut Outbox) {
        if let Some(response) = self.responses.get_mut(&link).filter(|response| !response.streaming) {
            response.streaming = true;
            self.head(link, session, 200, Some("text/event-stream"), None, out);
        }
    }

    fn head(
        &self,
        link: Link,
        session: usize,
        status: u16,
        content_type: Option<&str>,
        body: Option<Vec<u8>>,
        out: &mut Outbox,
    ) {
        let session_id = self.sessions[session].id.clone().filter(|_| status == 200 && content_type.is_some());
        let headers = [("content-type", content_type.map(String::from)), ("mcp-session-id", session_id.clone())];
        let headers: Vec<_> = headers.into_iter().filter_map(|(name, value)| Some((name, value?))).collect();
        let recorded = headers.iter().map(|(name, value)| (name.to_string(), value.clone())).collect();
        out.event(self.client, Event::HttpResponse { link, session, status, headers: recorded });
        out.output(link, Output::Respond { status, headers, body });
    }

    /// Begins the event stream of a held request.
    pub(super) fn open_stream(&mut self, key: u64, out: &mut Outbox) {
        let primes = self.has(Habit::Priming);
        let Some((link, session)) = self.find(key).map(|held| (held.link, held.session)) else { return };
        let fresh = self.is_unanswered(link);
        self.begin_stream(link, session, out);
        if primes && fresh {
            // Leading zeros, which a client that reads the id as a number would lose.
            let id = format!("00{}", self.next_id());
            self.find(key).into_iter().for_each(|held| held.event_id = Some(id.clone()));
            let event = format!("id: {id}\nretry: {RETRY_MS}\ndata: \n\n");
            out.event(self.client, Event::Primed { session, id, retry_ms: RETRY_MS });
            out.output(link, Output::Bytes(event.into()));
        }
    }

    /// Ends the stream of a held call without answering it, or on stdio the whole process.
    pub fn drop_connection(&mut self, call: Option<u64>, out: &mut Outbox) {
        let Some((link, session)) = self.route(call) else { return };
        call.filter(|_| self.transport == Transport::Http).into_iter().for_each(|key| self.open_stream(key, out));
        out.event(self.client, Event::Link { link, session, change: LinkChange::Dropped });
        out.output(link, if self.transport == Transport::Stdio { Output::Crash } else { Output::End });
        self.responses.remove(&link);
        self.held.retain(|held| held.event_id.is_some() || Some(held.key) != call);
    }

    /// Habits begin after the handshake, so that a client which trips over one gets as far as the step about it.
    fn shows(&self, habit: Habit, session: usize) -> bool {
        let session = &self.sessions[session];
        let is_modern = session.revision.is_some_and(|revision| revision.is_modern());
        self.has(habit) && if is_modern { session.capabilities.is_some() } else { session.initialized }
    }

    fn encode(&self, text: &str, session: usize) -> String {
        let shows = |habit| self.shows(habit, session);
        if self.transport == Transport::Stdio {
            return format!("{text}\n");
        }
        let data = match text.split_once(',').filter(|_| shows(Habit::MultiLine)) {
            Some((first, rest)) => format!("data: {first},\ndata:{rest}\n"),
            None => format!("data: {text}\n"),
        };
        let data = if shows(Habit::UnknownField) { format!("unknown: field\n{data}") } else { data };
        let event = match shows(Habit::Comments) {
            true => format!(": keep-alive\n\n:\nevent: message\n: data: {{}}\n{data}\n"),
            false => format!("event: message\n{data}\n"),
        };
        match (shows(Habit::Crlf), shows(Habit::Cr)) {
            (true, _) => event.replace('\n', "\r\n"),
            // A parser may wait to see whether a line feed follows the last carriage return.
            (_, true) => event.replace('\n', "\r") + ":\r",
            _ => event,
        }
    }

    fn write(&self, link: Link, session: usize, bytes: Vec<u8>, out: &mut Outbox) {
        if self.shows(Habit::StderrNoise, session) {
            let line = format!("ERROR this line from the test server is harmless{:4000}\n", "");
            out.output(link, Output::Stderr(line.repeat(NOISE_BYTES / line.len()).into()));
        }
        if !self.shows(Habit::SplitWrites, session) {
            return out.output(link, Output::Bytes(bytes));
        }
        let inside_character = bytes.iter().position(|byte| !byte.is_ascii()).map(|start| start + 1);
        let mut cuts: Vec<_> =
            [3, bytes.len() / 2, bytes.len().saturating_sub(1)].into_iter().chain(inside_character).collect();
        cuts.extend([0, bytes.len()]);
        cuts.retain(|cut| *cut <= bytes.len());
        cuts.sort_unstable();
        cuts.dedup();
        for piece in cuts.windows(2) {
            out.output(link, Output::Bytes(bytes[piece[0]..piece[1]].into()));
            out.output(link, Output::Gap);
        }
    }
}
