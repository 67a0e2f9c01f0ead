//! The server's end of one client's conversation: sessions, default answers, and the requests that it holds open.

mod http;
mod requests;
mod send;

use std::collections::BTreeMap;

use serde_json::{Value, json};

pub use self::http::BAIT_PATH;
use super::io::{Outbox, Output, Wire};
use crate::{
    case::{Habit, Reply, ServerSetup},
    protocol::{
        Kind, Message, Revision, Side, Transport,
        id::{Id, resembles},
        json,
        message::{CALLS, INITIALIZED},
    },
    transcript::{Event, Frame, Link, LinkChange, Seq},
};

/// How many ids in one batch are read again to get their exact digits. Each costs a pass over the frame.
const ROUNDED_IDS: usize = 64;

pub struct Server {
    pub client: usize,
    /// `None`: whichever the client offers.
    revision: Option<Revision>,
    pub transport: Transport,
    setup: ServerSetup,
    /// The part of each URL's path that tells runs apart.
    pub base_path: String,
    /// The case looks at GET requests, so they are not background traffic.
    pub watches_get: bool,
    /// The case breaks the server's rules on purpose.
    pub breaks: bool,
    /// Requests with these methods are held until a step answers them.
    pub holding: Vec<String>,
    pub sessions: Vec<Session>,
    /// The session that the case is played on: the latest to have got past probing.
    pub main: usize,
    /// HTTP responses that are not complete.
    responses: BTreeMap<Link, Response>,
    pub held: Vec<Held>,
    /// What the case has said for good: replies by method, and the versions that the server has named as its own.
    standing: BTreeMap<String, Reply>,
    supported: Option<Value>,
    pub inbox: Vec<Heard>,
    pub questions: Vec<Sent>,
    /// The server has sent a notification, so a response without an id may be a reply to that.
    notified: bool,
    last_key: u64,
    last_id: u64,
    /// The client has sent something that could be a message.
    pub heard: bool,
    /// The methods of the requests that it has made after the handshake, in order and once each.
    pub methods: Vec<String>,
    /// Why the client seems not to speak the run's revision, until it shows that it does.
    pub mismatch: Option<String>,
}

#[derive(Default)]
pub struct Session {
    /// The server process, or the stream for messages outside any call.
    pub link: Option<Link>,
    /// It had a process or a stream of the old transport, and that is gone.
    pub ended: bool,
    stdin_closed: bool,
    /// Set once the server has agreed to it.
    pub revision: Option<Revision>,
    pub offered: Option<Revision>,
    pub initialized: bool,
    pub capabilities: Option<Value>,
    id: Option<String>,
    pub expired: bool,
}

struct Response {
    session: usize,
    streaming: bool,
}

/// A request of the client's that has no answer yet.
#[derive(Clone)]
pub struct Held {
    pub key: u64,
    pub message: Value,
    /// Its id exactly as it was written, if reading it rounded it.
    raw_id: Option<String>,
    link: Link,
    pub session: usize,
    /// The id of the event that its stream can be resumed from.
    event_id: Option<String>,
    /// A step has made it its own.
    pub claimed: bool,
}

/// Something that the client did, as patterns see it.
pub struct Heard {
    pub seq: Seq,
    pub view: Value,
    /// Its key, if it is a request that was held.
    pub held: Option<u64>,
}

/// A request of the server's.
pub struct Sent {
    pub seq: Seq,
    pub id: Value,
    pub session: usize,
    pub answer: Option<(Seq, Value)>,
}

impl Server {
    pub fn new(client: usize, revision: Option<Revision>, transport: Transport, setup: ServerSetup) -> Server {
        Server {
            client,
            revision,
            transport,
            setup,
            base_path: String::new(),
            watches_get: false,
            breaks: false,
            holding: CALLS.map(String::from).into(),
            sessions: vec![Session::default()],
            main: 0,
            responses: BTreeMap::new(),
            held: Vec::new(),
            standing: BTreeMap::new(),
            supported: None,
            inbox: Vec::new(),
            questions: Vec::new(),
            notified: false,
            last_key: 0,
            last_id: 1000,
            heard: false,
            methods: Vec::new(),
            mismatch: None,
        }
    }

    fn has(&self, habit: Habit) -> bool {
        self.setup.habits.contains(&habit)
    }

    /// An id for a request whose case gives it none.
    pub fn next_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    pub fn session(&self) -> &Session {
        &self.sessions[self.main]
    }

    /// The revision that the main session speaks, or will.
    pub fn revision(&self) -> Revision {
        self.session().revision.or(self.revision).unwrap_or(Revision::LATEST_LEGACY)
    }

    /// The first session is used once before another is made.
    fn new_session(&mut self, is_used: impl Fn(&Session) -> bool) -> usize {
        if self.sessions.last().is_some_and(is_used) {
            self.sessions.push(Session::default());
        }
        self.sessions.len() - 1
    }

    /// The server processes that are still running.
    pub fn processes(&self) -> impl Iterator<Item = Link> {
        self.sessions.iter().filter_map(|session| session.link).filter(|_| self.transport == Transport::Stdio)
    }

    pub fn receive(&mut self, link: Link, event: Wire, out: &mut Outbox) {
        let process = self.sessions.iter().position(|session| session.link == Some(link));
        match (event, process) {
            (Wire::Spawned, _) => {
                let session = self.new_session(|session| session.link.is_some() || session.ended);
                self.sessions[session].link = Some(link);
                self.link_changed(link, session, LinkChange::Spawned, out);
            }
            (Wire::Request { head, body }, _) => self.http_request(link, head, body, out),
            (Wire::Line { bytes, unterminated }, Some(session)) => {
                self.frame(Frame { session, link, unterminated, ..Frame::new(Side::Client, bytes) }, out);
            }
            (Wire::InputClosed, Some(session)) => {
                self.sessions[session].stdin_closed = true;
                self.link_changed(link, session, LinkChange::InputClosed, out);
                if !self.has(Habit::Linger) || session != self.main || self.sessions[session].capabilities.is_none() {
                    out.output(link, Output::End);
                }
            }
            (Wire::Signalled, Some(session)) => {
                self.link_changed(link, session, LinkChange::Signalled, out);
                if !self.has(Habit::IgnoreSigterm) {
                    out.output(link, Output::End);
                }
            }
            (Wire::Closed, Some(session)) => {
                self.responses.remove(&link);
                self.link_changed(link, session, LinkChange::Closed, out);
                (self.sessions[session].link, self.sessions[session].ended) = (None, self.transport != Transport::Http);
            }
            (Wire::Closed, None) => {
                if let Some(response) = self.responses.remove(&link) {
                    self.link_changed(link, response.session, LinkChange::Closed, out);
                }
            }
            (Wire::Line { .. } | Wire::InputClosed | Wire::Signalled, None) => {}
        }
    }

    fn link_changed(&mut self, link: Link, session: usize, change: LinkChange, out: &mut Outbox) {
        let seq = out.event(self.client, Event::Link { link, session, change });
        // A process that was only probed is the client's to end as it likes.
        if session == self.main && self.sessions[session].capabilities.is_some() {
            let mut view = json!({"event": change});
            if self.transport == Transport::Stdio {
                view["stdin"] = if self.sessions[session].stdin_closed { "closed" } else { "open" }.into();
            }
            self.inbox.push(Heard { seq, view, held: None });
        }
    }

    /// Records a frame of the client's and acts on what can be read of it.
    fn frame(&mut self, frame: Frame, out: &mut Outbox) {
        let (link, session) = (frame.link, frame.session);
        let text = String::from_utf8_lossy(&frame.bytes);
        let value = json::read(text.as_bytes()).map(|document| document.value).unwrap_or_default();
        let messages = value.as_array().map_or(std::slice::from_ref(&value), Vec::as_slice).iter().enumerate();
        let rounded = messages.filter(|(_, message)| message["id"].is_f64()).take(ROUNDED_IDS);
        let mut raw_ids: BTreeMap<_, _> =
            rounded.filter_map(|(index, _)| Some((index, requests::raw_id(&text, index)?))).collect();
        let http = frame.http.as_ref().map(|head| json!(head));
        self.heard = true;
        let seq = out.frame(self.client, frame);
        if self.sessions[session].expired {
            let has_id = http.is_some_and(|http| http["headers"].get("mcp-session-id").is_some());
            return self.respond(link, session, if has_id { 404 } else { 400 }, None, out);
        }
        let batched = value.is_array();
        let mut replies = Vec::new();
        for (index, mut message) in crate::protocol::message::members(value).into_iter().enumerate() {
            let mut held = None;
            match message.kind() {
                Kind::Request => {
                    self.last_key += 1;
                    let (key, raw_id, message) = (self.last_key, raw_ids.remove(&index), message.clone());
                    let request = Held { key, message, raw_id, link, session, event_id: None, claimed: false };
                    match batched {
                        true => replies.push(self.answer_in_batch(&request)),
                        false => held = self.request(request, out),
                    }
                }
                Kind::Notification => self.sessions[session].initialized |= message.method() == INITIALIZED,
                Kind::Response => self.response(seq, &message, session),
                Kind::Other => continue,
            }
            if let Some(http) = &http {
                message["http"] = http.clone();
            }
            self.inbox.push(Heard { seq, view: message, held });
        }
        if !replies.is_empty() {
            self.send_response(link, session, format!("[{}]", replies.join(",")), 200, false, out);
        } else if http.is_some() && self.is_unanswered(link) && !self.held.iter().any(|held| held.link == link) {
            self.respond(link, session, 202, None, out);
        }
    }

    /// Takes a response whose id is evidently a mangled one for the answer, as the judge does, to spare a wait.
    fn response(&mut self, seq: Seq, message: &Value, session: usize) {
        let open: Vec<_> =
            self.questions.iter_mut().filter(|sent| sent.answer.is_none() && sent.session == session).collect();
        let id = &message["id"];
        let index = match id.is_null() {
            true => (open.len() == 1 && !self.notified).then_some(0),
            false => (open.iter().position(|sent| Id::of(&sent.id) == Id::of(id)))
                .or_else(|| open.iter().position(|sent| resembles(id, &sent.id))),
        };
        self.notified &= index.is_some() || !id.is_null();
        if let Some(sent) = index.and_then(|index| open.into_iter().nth(index)) {
            sent.answer = Some((seq, message.clone()));
        }
    }

    /// Forgets what the client has done so far, except for requests that are still held.
    pub fn clear_inbox(&mut self) {
        let held = &self.held;
        self.inbox.retain(|heard| held.iter().any(|held| Some(held.key) == heard.held));
    }

    pub fn find(&mut self, key: u64) -> Option<&mut Held> {
        self.held.iter_mut().find(|held| held.key == key)
    }
}
