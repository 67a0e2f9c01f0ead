//! The record of a conversation: frames, HTTP exchanges, application commands, step results and exits.
//!
//! The judge sees nothing else, so a saved transcript is judged exactly as the live run was.

pub mod adapter;
pub mod auth;
pub mod format1;
mod http;
mod line;
pub mod model;
mod secrets;
pub mod step;

use serde::{Deserialize, Serialize};

use self::{
    adapter::{Command, Outcome},
    step::{Skip, StepResult},
};
pub use self::{
    http::{Exchange, Headers, HttpRequest, HttpResponse},
    line::{read_line, write_line},
    secrets::{Secrets, Symbol},
};
use crate::{
    outcome::Client,
    protocol::{Revision, Side, Transport},
};

/// The version of the transcript format.
pub const FORMAT: u32 = 2;

/// An entry's position in its transcript, from 1.
pub type Seq = u64;

/// One server process on stdio, or one HTTP request with its response.
pub type Link = u64;

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// Milliseconds since the record began.
    pub ms: Option<u64>,
    /// Which of a run's clients it concerns. Nearly all runs have only client 0.
    pub client: usize,
    pub what: What,
}

#[derive(Clone, Debug, PartialEq)]
pub enum What {
    Frame(Frame),
    Event(Event),
}

/// What one side sent as one unit: a line, a request body or an event's data.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub from: Side,
    pub bytes: Vec<u8>,
    /// Frames with the same number share a handshake and a space of ids.
    pub session: usize,
    pub link: Link,
    /// The request that carried it, for a client's frame over HTTP.
    pub http: Option<HttpRequest>,
    /// The case breaks the schema on purpose.
    pub intended: bool,
    /// The stream ended before its newline.
    pub unterminated: bool,
}

impl Entry {
    /// An event about the first client, with no time.
    pub fn of(event: Event) -> Entry {
        Entry { ms: None, client: 0, what: What::Event(event) }
    }
}

impl Frame {
    pub fn new(from: Side, bytes: Vec<u8>) -> Frame {
        Frame { from, bytes, session: 0, link: 0, http: None, intended: false, unterminated: false }
    }
}

/// How the client came to talk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Through an adapter, so all that the application did is known.
    Driven,
    Launched,
    Served,
    /// To a real server, with the harness in between.
    Tapped,
    /// In someone else's log, which may lack its beginning or its end.
    #[default]
    Recorded,
}

impl Mode {
    /// Whether the server is the harness.
    pub fn is_scripted(self) -> bool {
        matches!(self, Mode::Driven | Mode::Launched | Mode::Served)
    }
}

/// The first entry of a transcript.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Begin {
    pub format: u32,
    pub mode: Mode,
    pub case: Heading,
    /// Absent if the traffic decides.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub revision: Option<Revision>,
    pub transport: Transport,
    /// What the adapter said of the client.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub client: Option<Client>,
    /// A directory that the client was told to open.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub workspace: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub allow_roots: Vec<String>,
    /// The client is a proxy, and the commands go to the reference client behind it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub proxy: bool,
}

impl Begin {
    pub fn new(mode: Mode, case: Heading, transport: Transport, allow_roots: &[String]) -> Begin {
        let allow_roots = allow_roots.to_vec();
        Begin {
            format: FORMAT,
            mode,
            case,
            revision: None,
            transport,
            client: None,
            workspace: None,
            allow_roots,
            proxy: false,
        }
    }

    /// The directories that no root may lie outside of, if there are any. The workspace is the harness's own grant.
    pub fn allowed(&self) -> impl Iterator<Item = &str> {
        self.allow_roots
            .iter()
            .chain(self.workspace.iter().filter(|_| !self.allow_roots.is_empty()))
            .map(String::as_str)
    }
}

/// What a report says of a case.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Heading {
    pub id: String,
    pub title: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub breaks: Option<String>,
    /// It is the plainest conversation there is, which every other case builds on.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub control: bool,
}

impl Heading {
    pub fn new(id: &str, title: &str) -> Heading {
        Heading { id: id.to_owned(), title: title.to_owned(), breaks: None, control: false }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Event {
    Begin(Box<Begin>),
    /// On a connection that serves several cases, what follows belongs to this one.
    Case(Heading),
    /// A request without a message in it. A `background` one comes at a time of the client's choosing, in a case that
    /// does not wait for it.
    HttpRequest {
        link: Link,
        session: usize,
        request: HttpRequest,
        background: bool,
    },
    /// The head of a response from the MCP endpoint. The messages in its body are frames with the same link.
    HttpResponse {
        link: Link,
        session: usize,
        status: u16,
        #[serde(default)]
        headers: Headers,
        /// Only in format 1.
        #[serde(default, skip_serializing)]
        session_id: Option<String>,
    },
    /// A request for a path that is not MCP's, with its response.
    Exchange(Box<Exchange>),
    /// A request to the fake model.
    Model(Box<model::ModelRequest>),
    /// The server gave an event stream a position to resume from.
    Primed {
        session: usize,
        id: String,
        retry_ms: u64,
    },
    /// The server named the path for the client's messages, in the HTTP+SSE transport.
    Endpoint {
        session: usize,
        path: String,
    },
    /// Something happened to a process or a stream.
    Link {
        link: Link,
        session: usize,
        change: LinkChange,
    },
    Command {
        id: u64,
        command: Command,
    },
    Reply {
        id: u64,
        outcome: Outcome,
    },
    /// What became of a step of the case.
    Step(Box<StepResult>),
    /// The case's own steps are over. What follows shows whether the client has come through them.
    ClosingCheck {},
    /// The case was not played, or not to its end, for a reason that is no fault of the client's.
    Skipped(Skip),
    /// The test itself broke.
    Aborted {
        cause: String,
    },
    /// The adapter's process died.
    Crashed {
        how: String,
    },
    /// A launched client ended by itself.
    Exited(Exit),
    /// A launched client that never connected in this run did connect over another transport.
    ConnectedElsewhere {},
    // These three are only in format 1.
    #[serde(skip_serializing)]
    Expectation(format1::Expectation),
    #[serde(skip_serializing)]
    Unanswered(format1::Unanswered),
    #[serde(skip_serializing)]
    Stopped(format1::Stopped),
    /// The end of the client's own log.
    Log {
        text: String,
    },
    /// The record is complete. Without this entry, it was cut short.
    End {},
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LinkChange {
    /// The client started the server process.
    Spawned,
    InputClosed,
    /// SIGTERM, SIGINT or SIGHUP reached the server process.
    Signalled,
    /// The process is gone, or the client closed the stream.
    Closed,
    /// The server ended the process or the stream in mid-conversation.
    Dropped,
}

/// How a process ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exit {
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    /// As the operating system tells it: `exited with status 1`.
    pub how: String,
}

impl Event {
    pub fn error(cause: impl Into<String>) -> Event {
        Event::Aborted { cause: cause.into() }
    }

    /// Whether no step of the case is played after it.
    pub fn ends_the_steps(&self) -> bool {
        match self {
            Event::Step(step) => step.ends_the_steps(),
            Event::Skipped(_) | Event::Aborted { .. } | Event::Crashed { .. } => true,
            _ => false,
        }
    }
}

impl LinkChange {
    pub fn describe(self, transport: Transport) -> &'static str {
        match (self, transport) {
            (LinkChange::Spawned, _) => "starts the server",
            (LinkChange::InputClosed, _) => "closes the server's stdin",
            (LinkChange::Signalled, _) => "signals the server",
            (LinkChange::Closed, Transport::Stdio) => "the server process is gone",
            (LinkChange::Closed, _) => "closes the stream",
            (LinkChange::Dropped, Transport::Stdio) => "exits",
            (LinkChange::Dropped, _) => "ends the stream early",
        }
    }
}
