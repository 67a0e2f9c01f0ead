//! What rules are shown: one thing that happened, and all that is known of the conversation before it.

use std::{
    collections::{HashMap, VecDeque},
    ops::Deref,
    rc::Rc,
};

use serde_json::Value;

use crate::{
    protocol::{
        Message, Revision, Transport,
        id::{Id, IdSet},
        json::{Document, Unreadable},
        message::capability_for,
        uri::{Location, RootUri},
    },
    transcript::{
        HttpRequest, Link, Mode, Seq,
        adapter::{Command, Connect, Outcome},
    },
};

/// A message, and where it stands in the record.
pub struct Said {
    pub seq: Seq,
    /// The line of the file that it was read from.
    pub line: u64,
    pub value: Value,
}

impl Deref for Said {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.value
    }
}

pub struct Context<'a> {
    pub revision: Revision,
    pub transport: Transport,
    pub mode: Mode,
    pub session: &'a Session,
    pub application: &'a Application,
    /// The message is a request that the adapter was told to make.
    pub commanded: bool,
}

/// One handshake and all that follows it, or from 2026-07-28 one connection.
#[derive(Default)]
pub struct Session {
    /// The revision that the server has agreed to.
    pub revision: Option<Revision>,
    pub handshake: Handshake,
    pub heard_server: bool,
    /// The client has sent something unreadable, which may have been meant as any message.
    pub garbled: bool,
    pub server_capabilities: Option<Value>,
    /// The client's requests that the server has not answered.
    pub calls: HashMap<Id, Call>,
    /// Every id that the client has used, where the revision forbids using one again.
    pub used: IdSet,
    /// The server's requests that the client has not answered, and those that it has.
    pub asked: HashMap<Id, Asked>,
    pub answered: IdSet,
    /// Ids that the server used for two open requests at once.
    pub doubled: IdSet,
    /// The server's latest notification, until something answers it.
    pub notified: Option<Rc<Said>>,
    /// Responses with an unknown id, which may yet turn out to be meant for an open request.
    pub strays: Vec<Rc<Said>>,
    /// `input_required` results that have not been retried.
    pub rounds: VecDeque<Rc<Round>>,
    /// The latest rounds, retried or not.
    pub recent_rounds: VecDeque<Rc<Round>>,
    /// The last value that the client reported for each open request's progress token.
    pub progress: HashMap<Id, f64>,
    pub finished_tokens: IdSet,
    pub http: HttpState,
}

#[derive(Default)]
pub struct Handshake {
    pub request: Option<Rc<Said>>,
    /// The server's response, a result or an error.
    pub response: Option<Rc<Said>>,
    pub initialized: bool,
    /// The first thing, other than a probe or a ping, that the client sent before `initialize`.
    pub before_request: Option<Rc<Said>>,
    /// The first few things that it sent while `initialize` was unanswered.
    pub before_response: Vec<Rc<Said>>,
    /// It has made a request since the response.
    pub went_on: bool,
}

pub const SESSION_ID: &str = "mcp-session-id";

#[derive(Default)]
pub struct HttpState {
    pub session_id: Option<String>,
    /// The server has answered 404 to the session id.
    pub expired: bool,
    /// The first GET for a new stream that came without the session id after the handshake.
    pub anonymous_get: Option<Rc<Said>>,
    /// Such a GET has come with a session id.
    pub identified_get: bool,
    /// The event ids given so far, each with the earliest time at which its stream may be resumed.
    pub primed: Vec<(String, u64)>,
    pub endpoint: Option<String>,
    /// The status of the latest response.
    pub last_status: u16,
}

pub struct Call {
    pub said: Rc<Said>,
    pub link: Link,
    /// The adapter's command that it carries out.
    pub command: Option<u64>,
}

/// A request of the server's, or an entry of `inputRequests`.
#[derive(Clone)]
pub struct Asked {
    pub said: Rc<Said>,
    /// The server kept its own rules: the request is well formed, its id is new and the handshake was over.
    pub fair: bool,
    pub valid: bool,
    pub ms: Option<u64>,
    /// It came in a batch, in this entry.
    pub batch: Option<Seq>,
    pub inside_call: bool,
    /// The oldest grant that its answer may show.
    pub oldest_grant: usize,
    /// The server no longer waits for it.
    pub abandoned: bool,
}

/// An `input_required` result.
pub struct Round {
    pub call: Rc<Said>,
    pub command: Option<u64>,
    pub state: Option<Value>,
    pub asked: Vec<(String, Asked)>,
}

/// What the application did with the client. Without an adapter, nearly none of it is known.
#[derive(Default)]
pub struct Application {
    pub setup: Option<Box<Connect>>,
    pub connected: bool,
    /// Each set of roots that it has handed over, oldest first.
    pub grants: Vec<Grant>,
    /// The newest grant whose change was acknowledged, and the newest that was announced.
    pub acknowledged: usize,
    pub announced: usize,
    pub roots_broken: bool,
    /// A directory that the client was told to open, where the whole grant is unknown.
    pub workspace: Option<String>,
    /// No root may lie outside these, if there are any.
    pub allowed: Vec<Location>,
    pub open_commands: HashMap<u64, Command>,
    /// Requests that it has asked for and that have not reached the wire.
    pub unsent: Vec<(u64, Value)>,
}

pub struct Grant {
    /// The `set_roots` command that made it.
    pub command: u64,
    pub directories: Vec<(String, Location)>,
    /// URIs that the client should not pass on.
    pub bad: Vec<(String, RootUri)>,
}

pub struct Received {
    pub read: Result<Document, Unreadable>,
    pub blank: bool,
    pub begins_as_object: bool,
    pub unterminated: bool,
}

/// What a response turned out to be.
pub enum Pairing {
    /// The answer to `asked`, with this id.
    Answers { id: Option<Value>, is_error: bool, asked: Asked, batched: bool },
    /// A second answer to a request.
    Repeats,
    /// A reply to this notification.
    Acknowledges(Rc<Said>),
    /// It has an id that the server never used.
    Unsolicited,
}

/// The client's answer to a request, in either era.
pub struct Answer {
    pub asked: Asked,
    pub said: Rc<Said>,
    /// Where in `said` the result stands.
    pub result_at: String,
    /// The message whose capabilities count for this answer, if the record has it.
    pub declaration: Option<Rc<Said>>,
}

/// The roots in an answer.
pub struct Listing {
    pub roots: Vec<Listed>,
    /// Some entry has no readable URI.
    pub incomplete: bool,
    pub oldest_grant: usize,
}

pub struct Listed {
    pub index: usize,
    pub text: String,
    pub uri: RootUri,
}

/// A call that is, or carries part of, a retry.
pub struct Retry {
    pub said: Rc<Said>,
    /// The round that it continues. A new call has none.
    pub round: Option<Rc<Round>>,
}

pub struct Exchange {
    pub request: HttpRequest,
    /// The message in its body, or the first of a batch.
    pub message: Option<Rc<Said>>,
    pub ms: Option<u64>,
}

/// The end of an adapter command.
pub struct Returned {
    pub command: Command,
    pub outcome: Outcome,
    /// The `input_required` result that was the server's last word on it.
    pub round: Option<Rc<Round>>,
}

/// Where a schema was violated.
pub struct Place<'a> {
    pub method: &'a str,
    /// The pointer starts at the result of an answer, not at a message of the client's own.
    pub in_answer: bool,
    pub pointer: &'a str,
}

impl Context<'_> {
    /// Whether the client's messages arrive in the order in which it sent them. One POST can overtake another.
    pub fn is_ordered(&self) -> bool {
        self.transport == Transport::Stdio
    }

    /// Whether it may have left before the result of `initialize` arrived. A client can open its GET stream first of
    /// all, and any number of POSTs can overtake that request, since nothing waits for it.
    pub fn may_predate_handshake(&self, exchange: &Exchange) -> bool {
        let Session { handshake, http, .. } = self.session;
        let is_anonymous = exchange.request.header(SESSION_ID).is_none();
        exchange.opens_stream() && is_anonymous && (http.session_id.is_some() || !handshake.initialized)
    }

    /// Whether the record has the server's side too. Someone else's log may have only the client's.
    pub fn sees_both_sides(&self) -> bool {
        self.mode != Mode::Recorded || self.session.heard_server
    }

    /// Whether the record has both sides from the beginning of the session.
    pub fn sees_everything(&self) -> bool {
        self.sees_both_sides() && (self.mode != Mode::Recorded || self.session.handshake.request.is_some())
    }
}

impl Handshake {
    pub fn accepted(&self) -> bool {
        self.response.as_ref().is_some_and(|response| response.get("result").is_some())
    }

    pub fn offered(&self) -> Option<&str> {
        self.request.as_ref()?.params()["protocolVersion"].as_str()
    }

    pub fn agreed(&self) -> Option<&str> {
        self.response.as_ref()?["result"]["protocolVersion"].as_str()
    }
}

impl Application {
    /// The grants that an answer may show, given the oldest.
    pub fn grants_since(&self, oldest: usize) -> &[Grant] {
        self.grants.get(oldest..).unwrap_or_default()
    }

    pub fn has_bad_roots(&self) -> bool {
        self.grants.iter().any(|grant| !grant.bad.is_empty())
    }
}

impl Answer {
    pub fn method(&self) -> &str {
        self.asked.said.method()
    }

    pub fn params(&self) -> &Value {
        self.asked.said.params()
    }

    pub fn result(&self) -> Option<&Value> {
        self.said.pointer(&self.result_at).filter(|result| result.is_object())
    }

    /// The error code, if it is an error.
    pub fn code(&self) -> Option<i64> {
        self.said["error"]["code"].as_f64().map(|code| code as i64)
    }

    /// `-32600` or `a result`, and the pointer to it.
    pub fn outcome(&self) -> (String, &'static str) {
        self.code().map_or(("a result".to_owned(), "/result"), |code| (code.to_string(), "/error/code"))
    }

    /// The declared capability that covers the request: `Some(None)` if there is none, and `None` if the record does not say.
    pub fn capability(&self) -> Option<Option<&Value>> {
        let capabilities = self.declaration.as_ref()?.capabilities()?.as_object()?;
        Some(capabilities.get(capability_for(self.method())?))
    }

    pub fn is_declared(&self) -> bool {
        matches!(self.capability(), Some(Some(_)))
    }

    pub fn is_undeclared(&self) -> bool {
        self.capability() == Some(None)
    }

    /// It is the refusal that SEP-2260 suggests for a request outside any call.
    pub fn declines_as_standalone(&self) -> bool {
        !self.asked.inside_call && self.code() == Some(-32602)
    }

    /// A pointer into its result.
    pub fn at(&self, pointer: &str) -> String {
        format!("{}{pointer}", self.result_at)
    }
}

impl Exchange {
    /// Whether it asks for a new GET stream, and does not resume one.
    pub fn opens_stream(&self) -> bool {
        self.request.method == "GET" && self.request.header("last-event-id").is_none()
    }

    /// `the POST of tools/call`, `the GET`
    pub fn describe(&self) -> String {
        let method = &self.request.method;
        match self.message.as_ref().map(|message| message.method()) {
            None => format!("the {method}"),
            Some("") => format!("the {method} of a response"),
            Some(name) => format!("the {method} of {name}"),
        }
    }
}

impl Place<'_> {
    /// Whether it lies in the answer to `method`.
    pub fn answers(&self, method: &str) -> bool {
        self.in_answer && self.method == method
    }

    /// Whether it lies at or below `pointer` in a message of the client's own.
    pub fn under(&self, pointer: &str) -> bool {
        !self.in_answer
            && self.pointer.strip_prefix(pointer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }

    /// Whether it lies at or below this `_meta` key of the specification's, and perhaps a pointer after it.
    pub fn under_meta(&self, name: &str) -> bool {
        self.under(&format!("/params/_meta/io.modelcontextprotocol~1{name}"))
    }
}
