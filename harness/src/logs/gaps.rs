//! Makes entries of what a reader found, and keeps what is missing from a log from counting against the client.

mod session;

use std::collections::HashMap;

use anyhow::{Result, bail};
use serde_json::Value;

pub use self::session::lists_roots;
use self::session::{Session, Treatment};
use super::Sink;
use crate::{
    protocol::{Side, json},
    text::count,
    transcript::{Begin, ClientId, Entry, Event, Frame, Peers, What},
};

/// Where in a log something stands.
#[derive(Clone, Copy)]
pub struct Place {
    pub line: u64,
    /// Milliseconds since 1970.
    pub ms: Option<u64>,
    /// Tells apart the connections that a log interleaves.
    pub connection: usize,
}

/// How often something happened, and on which line first.
#[derive(Default)]
struct Tally {
    times: usize,
    first_line: u64,
}

impl Tally {
    fn add(&mut self, place: Place) {
        if self.times == 0 {
            self.first_line = place.line;
        }
        self.times += 1;
    }
}

pub struct Gaps<'a, 'b> {
    sink: &'a mut Sink<'b>,
    /// Each connection's current session.
    sessions: HashMap<usize, Session>,
    next_session: usize,
    peers: Peers,
    first_ms: Option<u64>,
    lacks_server_messages: bool,
    has_client_message: bool,
    unreadable: Tally,
    left_out: Tally,
    inferred: Tally,
}

impl<'a, 'b> Gaps<'a, 'b> {
    pub fn new(sink: &'a mut Sink<'b>) -> Self {
        Gaps {
            sink,
            sessions: HashMap::new(),
            next_session: 0,
            peers: Peers::MAIN,
            first_ms: None,
            lacks_server_messages: false,
            has_client_message: false,
            unreadable: Tally::default(),
            left_out: Tally::default(),
            inferred: Tally::default(),
        }
    }

    /// Says that any message of the server's may be missing without a trace.
    pub fn expect_missing_server_messages(&mut self) {
        self.lacks_server_messages = true;
    }

    pub fn has_client_message(&self) -> bool {
        self.has_client_message
    }

    /// Begins another recording.
    pub fn begin(&mut self, begin: Begin) -> Result<()> {
        self.sessions.clear();
        (self.sink)(Entry { ms: None, peers: Peers::MAIN, what: What::Event(Event::Begin(Box::new(begin))) }, 0)
    }

    /// What follows is another client's. A host has one for each server, with a login of its own.
    pub fn turn_to_client(&mut self, client: ClientId) {
        self.peers = client.with_own_server();
    }

    /// A step of a login that the log has too little of.
    pub fn unreadable_step(&mut self, place: Place) {
        self.unreadable.add(place);
    }

    /// What follows on this connection belongs to a new session.
    pub fn reconnect(&mut self, connection: usize) {
        self.sessions.remove(&connection);
    }

    /// `event` is given the number of the session.
    pub fn event(&mut self, place: Place, event: impl FnOnce(usize) -> Event) -> Result<()> {
        let number = self.session(place).number;
        self.emit(place, What::Event(event(number)))
    }

    /// A message that a host serialised for its log. If it is not JSON, that is the log's fault and not the sender's.
    pub fn logged_message(&mut self, place: Place, from: Side, text: &[u8]) -> Result<()> {
        match json::read(text) {
            Ok(document) => self.message(place, Frame::new(from, text.to_vec()), &document.value),
            Err(_) => {
                self.unreadable(place, from, text);
                Ok(())
            }
        }
    }

    /// Bytes as they were sent.
    pub fn frame(&mut self, place: Place, frame: Frame) -> Result<()> {
        let value = json::read(&frame.bytes).map(|document| document.value).unwrap_or_default();
        self.message(place, frame, &value)
    }

    /// A message of which the log has only `remains`.
    pub fn unreadable(&mut self, place: Place, from: Side, remains: &[u8]) {
        self.unreadable.add(place);
        let is_initialize = memchr::memmem::find(remains, br#""initialize""#).is_some();
        if from == Side::Client && (is_initialize || self.session(place).awaits_initialized()) {
            // The judge asks nothing of a handshake that it has not seen.
            self.reconnect(place.connection);
        }
        match from {
            Side::Client => self.session(place).lacks_client_messages = true,
            Side::Server => self.session(place).lacks_server_messages = true,
        }
    }

    /// A message that either side may have sent.
    pub fn unknown_sender(&mut self, place: Place) {
        self.left_out.add(place);
        let session = self.session(place);
        session.lacks_client_messages = true;
        session.lacks_server_messages = true;
    }

    /// The notices about the log. It is an error if nothing of the client's was left to judge.
    pub fn finish(self, name: &str) -> Result<Vec<String>> {
        let tallies = [
            (self.unreadable, "cut short or unreadable, and not judged"),
            (self.left_out, "not judged, since the log lacks the sender or what came before"),
            (self.inferred, "of the server's missing from the log, and inferred from the client's reply"),
        ];
        let mut notices = Vec::new();
        for (Tally { times, first_line }, what) in tallies {
            if times > 0 {
                notices.push(format!("{name}: {} {what} (the first at line {first_line}).", count(times, "message")));
            }
        }
        if !self.has_client_message {
            let error = format!("{name}: nothing to judge, since it holds no readable message from an MCP client");
            bail!([vec![error], notices].concat().join("\n"));
        }
        Ok(notices)
    }

    /// Bytes as they were sent, which have been read as `value` already.
    pub fn message(&mut self, place: Place, mut frame: Frame, value: &Value) -> Result<()> {
        if self.session(place).is_left_by(frame.from, value) {
            self.reconnect(place.connection);
        }
        let session = self.session(place);
        let number = session.number;
        let mut inferred = Vec::new();
        for message in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
            match session.take(&frame, message) {
                Treatment::Judge => {}
                Treatment::JudgeAfter(missing) => inferred.push(missing),
                Treatment::LeaveOut => {
                    session.lacks_client_messages = true;
                    self.left_out.add(place);
                    return Ok(());
                }
            }
        }
        for missing in inferred {
            self.inferred.add(place);
            let missing = Frame { session: number, ..Frame::new(Side::Server, missing.to_string().into_bytes()) };
            self.emit(place, What::Frame(missing))?;
        }
        self.has_client_message |= frame.from == Side::Client;
        frame.session = number;
        self.emit(place, What::Frame(frame))
    }

    fn session(&mut self, place: Place) -> &mut Session {
        self.sessions.entry(place.connection).or_insert_with(|| {
            self.next_session += 1;
            Session::new(self.next_session - 1, self.lacks_server_messages)
        })
    }

    /// An entry that belongs to no session.
    pub fn emit(&mut self, place: Place, what: What) -> Result<()> {
        let ms = place.ms.map(|ms| ms.saturating_sub(*self.first_ms.get_or_insert(ms)));
        (self.sink)(Entry { ms, peers: self.peers, what }, place.line)
    }
}
