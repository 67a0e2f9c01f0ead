//! What an observer is shown: one thing that happened, and what is known of the conversation before it.

use std::{ops::Deref, rc::Rc};

use serde_json::Value;

use super::{Application, RoundTrip, ServerRequest, Session};
use crate::{
    protocol::{
        Message, Revision, Side, Transport,
        id::Id,
        json::{Document, Unreadable},
        message::capability_for,
    },
    transcript::{
        Begin, Event, HttpRequest, Link, Mode, Peers, Seq,
        adapter::{Command, Outcome},
    },
};

/// One thing that happened. A message of the client's gives several, in the order in which they stand here.
pub enum Fact<'a> {
    ClientFrame(&'a ClientFrame),
    /// An HTTP request for the MCP endpoint, with or without a message in it.
    Http(&'a EndpointRequest<'a>),
    /// Any message of the client's, before anything relies on its envelope.
    ClientMessage(&'a Rc<Recorded>),
    Request(&'a Rc<Recorded>),
    Notification(&'a Rc<Recorded>),
    Retry(&'a Retry),
    /// A response of the client's, and what it turned out to be.
    Response(&'a Rc<Recorded>, &'a Pairing),
    Answer(&'a Answer),
    ServerMessage(&'a Rc<Recorded>),
    ServerResponse(&'a ServerResponse),
    /// A request is no longer open. Unless it was answered, it was replaced, refused by its transport or let go.
    RequestClosed {
        from: Side,
        request: &'a Recorded,
        was_answered: bool,
    },
    /// The server has answered `initialize`.
    Handshake,
    /// Any entry that is no frame: a command, a link's change, the head of a response, an exchange for another path.
    Event(&'a Event),
    Return(&'a Returned<'a>),
    SessionEnd,
    /// Follows the end of a connection's last session.
    ConnectionEnd,
}

/// The conversation up to a fact.
pub struct View<'a> {
    pub record: &'a Record,
    pub connection: Connection,
    pub position: Position,
    /// The revision that the fact is held to.
    pub revision: Revision,
    pub session: &'a Session,
    pub application: &'a Application,
    /// The message is a request that the application was told to make.
    pub is_commanded: bool,
    /// The message only finds out whether the server has another era or version.
    pub is_probe: bool,
}

/// What a record can show.
pub struct Record {
    pub begin: Begin,
    pub transport: Transport,
    /// It has all that the application told the client, and all that it got back.
    pub shows_application: bool,
    /// The server is the harness, which says when it stops waiting for something.
    pub has_own_server: bool,
    /// It is one case on one revision, from the client's start to its end.
    pub is_one_run: bool,
    /// It may lack its beginning, its end or the server's side, as someone else's log may.
    pub may_be_partial: bool,
}

/// What a transcript numbers as a session: a server process, or the HTTP requests that belong together. Each further
/// `initialize` on it begins a new [`Session`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Connection {
    pub peers: Peers,
    pub number: usize,
}

/// Where an entry stands in the record.
#[derive(Clone, Copy, Default)]
pub struct Position {
    pub seq: Seq,
    /// The line of the file that it was read from, or 0.
    pub line: u64,
    pub ms: Option<u64>,
}

/// A message, and where it stands in the record.
pub struct Recorded {
    pub position: Position,
    pub value: Value,
}

pub struct ClientFrame {
    pub read: Result<Document, Unreadable>,
    pub is_blank: bool,
    pub begins_as_object: bool,
    pub is_unterminated: bool,
}

pub struct EndpointRequest<'a> {
    pub head: &'a HttpRequest,
    /// Its response has the same.
    pub link: Link,
    /// The message in its body, or the first of a batch.
    pub message: Option<&'a Rc<Recorded>>,
}

/// What a response of the client's turned out to be.
pub enum Pairing {
    /// The answer to a request that the client had to answer.
    Answers { request: ServerRequest, is_batched: bool },
    /// A second answer to a request.
    Repeats,
    /// A reply to this notification.
    Acknowledges(Rc<Recorded>),
    /// It has an id that the server never used.
    Unsolicited,
}

/// The client's answer to a request, as a response or in `inputResponses`.
pub struct Answer {
    pub request: ServerRequest,
    pub message: Rc<Recorded>,
    /// Where in the message the result stands.
    pub result_at: String,
    /// The message whose capabilities count for this answer, if the record has it.
    pub declaration: Option<Rc<Recorded>>,
}

/// The server's response to a request of the client's.
pub struct ServerResponse {
    pub request: Rc<Recorded>,
    pub response: Rc<Recorded>,
}

/// A call that is, or carries part of, a retry.
pub struct Retry {
    pub message: Rc<Recorded>,
    /// The round trip that it continues. A new call has none.
    pub round_trip: Option<Rc<RoundTrip>>,
}

/// The end of a command of the application's.
pub struct Returned<'a> {
    pub command: Command,
    pub outcome: &'a Outcome,
    /// The `input_required` result that was the server's last word on it.
    pub round_trip: Option<Rc<RoundTrip>>,
}

impl Record {
    pub(super) fn of(begin: Begin) -> Record {
        let mode = begin.mode;
        Record {
            transport: begin.transport,
            shows_application: mode == Mode::Driven,
            has_own_server: mode.is_scripted(),
            is_one_run: matches!(mode, Mode::Driven | Mode::Launched),
            may_be_partial: mode == Mode::Recorded,
            begin,
        }
    }

    /// The revision of traffic that has named none.
    pub(super) fn default_revision(&self) -> Revision {
        self.begin.revision.unwrap_or(Revision::LATEST_LEGACY)
    }
}

impl Connection {
    pub(super) fn as_id(self) -> Id {
        Id::Integer(self.number as i128)
    }
}

impl Recorded {
    pub fn new(position: Position, value: Value) -> Rc<Recorded> {
        Rc::new(Recorded { position, value })
    }

    pub fn id(&self) -> Id {
        Id::of(&self.value["id"])
    }
}

impl Deref for Recorded {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.value
    }
}

impl View<'_> {
    /// Whether the client's messages arrive in the order in which it sent them. One POST can overtake another.
    pub fn is_ordered(&self) -> bool {
        self.record.transport == Transport::Stdio
    }

    /// The time since an earlier entry, if the record has times.
    pub fn ms_since(&self, earlier: Position) -> Option<u64> {
        Some(self.position.ms?.saturating_sub(earlier.ms?))
    }

    /// Whether the record has the server's side of the session too.
    pub fn sees_both_sides(&self) -> bool {
        !self.record.may_be_partial || self.session.server_has_spoken
    }

    /// Whether the record has the session from its beginning.
    pub fn sees_beginning(&self) -> bool {
        !self.record.may_be_partial || self.session.handshake.request.is_some()
    }

    pub fn sees_everything(&self) -> bool {
        self.sees_both_sides() && self.sees_beginning()
    }
}

impl ClientFrame {
    /// Its members, if it is a batch.
    pub fn batch(&self) -> Option<&[Value]> {
        self.read.as_ref().ok()?.value.as_array().map(Vec::as_slice)
    }
}

impl Answer {
    pub fn method(&self) -> &str {
        self.request.method()
    }

    pub fn params(&self) -> &Value {
        self.request.message.params()
    }

    pub fn result(&self) -> Option<&Value> {
        self.message.pointer(&self.result_at).filter(|result| result.is_object())
    }

    pub fn error_code(&self) -> Option<i64> {
        self.message["error"]["code"].as_f64().map(|code| code as i64)
    }

    /// `-32600` or `a result`, and the pointer to it.
    pub fn describe(&self) -> (String, &'static str) {
        match self.error_code() {
            Some(code) => (code.to_string(), "/error/code"),
            None => ("a result".to_owned(), "/result"),
        }
    }

    /// All that the client declared, if the record says.
    pub fn capabilities(&self) -> Option<&Value> {
        self.declaration.as_ref()?.capabilities()
    }

    /// The declared capability that covers the request.
    pub fn capability(&self) -> Option<&Value> {
        self.capabilities()?.get(capability_for(self.method())?)
    }

    pub fn is_declared(&self) -> bool {
        self.capability().is_some()
    }

    /// Whether the record shows that the client did not declare the capability.
    pub fn is_undeclared(&self) -> bool {
        self.capabilities().is_some_and(Value::is_object)
            && capability_for(self.method()).is_some()
            && !self.is_declared()
    }

    /// A pointer into its result.
    pub fn at(&self, pointer: &str) -> String {
        format!("{}{pointer}", self.result_at)
    }
}

impl EndpointRequest<'_> {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.header(name)
    }

    /// Whether it asks for a new GET stream, and does not resume one.
    pub fn opens_stream(&self) -> bool {
        self.head.method == "GET" && self.header("last-event-id").is_none()
    }

    /// `the POST of tools/call`, `the GET`
    pub fn describe(&self) -> String {
        let method = &self.head.method;
        match self.message.map(|message| message.method()) {
            None => format!("the {method}"),
            Some("") => format!("the {method} of a response"),
            Some(name) => format!("the {method} of {name}"),
        }
    }
}

impl Returned<'_> {
    pub fn result(&self) -> Option<&Value> {
        match self.outcome {
            Outcome::Ok(result) => Some(result),
            Outcome::Error(_) => None,
        }
    }

    /// The client's own words, if the command failed.
    pub fn error(&self) -> Option<&str> {
        match self.outcome {
            Outcome::Ok(_) => None,
            Outcome::Error(failure) => Some(&failure.message),
        }
    }

    pub fn is_connect(&self) -> bool {
        matches!(self.command, Command::Connect(_))
    }
}
