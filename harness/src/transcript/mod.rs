//! The record of a conversation: frames, HTTP exchanges, application commands, step results and exits.
//!
//! The judge sees nothing else, so a saved transcript is judged exactly as the live run was.

pub mod adapter;
pub mod auth;
pub mod format1;
mod http;
pub mod imitation;
mod line;
pub mod model;
mod peers;
pub mod secrets;
pub mod start;
pub mod step;

use serde::{Deserialize, Serialize};

use self::{
    adapter::{Command, Outcome},
    step::{Skip, StepResult},
};
pub use self::{
    http::{Exchange, Headers, HttpRequest, HttpResponse, RequestPart},
    line::{read_line, write_line},
    peers::{ByPeers, ClientId, Peers, ServerId},
    secrets::Symbol,
};
pub use crate::outcome::Framing;
use crate::{
    outcome::Client,
    protocol::{Revision, Side, Transport},
};

/// The newest transcript format, which adds named servers, restarts and more events. Only a transcript with one has it.
pub const FORMAT: u32 = 3;

/// The format of all other transcripts, so that earlier releases can read them.
const PLAIN_FORMAT: u32 = 2;

/// An entry's position in its transcript, from 1.
pub type Seq = u64;

/// One server process on stdio, or one HTTP request with its response.
pub type Link = u64;

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// Milliseconds since the record began.
    pub ms: Option<u64>,
    /// Which of a run's clients and servers it concerns.
    pub peers: Peers,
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
    /// How the server wrote it, if not in the plain way.
    pub framing: Option<Box<Framing>>,
}

impl Entry {
    /// An event about the run as a whole, with no time.
    pub fn of(event: Event) -> Entry {
        Entry { ms: None, peers: Peers::MAIN, what: What::Event(event) }
    }

    /// Which of a heading's `servers` it is about, unless it is about the application or the run as a whole.
    pub fn server_name<'a>(&self, servers: &'a [String]) -> Option<&'a str> {
        let is_general = match &self.what {
            What::Event(Event::Command { command, .. }) => !matches!(command, Command::Request(_)),
            What::Event(event) => matches!(
                event,
                Event::Reply { .. }
                    | Event::Model(_)
                    | Event::Aborted { .. }
                    | Event::Crashed { .. }
                    | Event::Exited(_)
            ),
            What::Frame(_) => false,
        };
        servers.get(self.peers.server.0).filter(|_| !is_general).map(String::as_str)
    }
}

impl Frame {
    pub fn new(from: Side, bytes: Vec<u8>) -> Frame {
        Frame { from, bytes, session: 0, link: 0, http: None, intended: false, unterminated: false, framing: None }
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
            format: PLAIN_FORMAT,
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
#[serde(rename_all = "camelCase")]
pub struct Heading {
    pub id: String,
    pub title: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub breaks: Option<String>,
    /// What it does differently from the control, a sentence each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub setup: Vec<String>,
    /// It is the plainest conversation there is, which every other case builds on.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub control: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last_call: Option<LastCall>,
    /// The name of each server, by its number. It is empty unless the case has `servers`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub servers: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub imitation: Option<imitation::Imitation>,
    /// Two applications use one proxy, so nothing on the wire shows which of them a message is for.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub shares_proxy: bool,
    /// The host's user begins by running a prompt of the server's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub runs_prompt: bool,
}

/// The last step of a case, where that is a plain call with a rule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LastCall {
    pub rule: String,
    /// The case has no other step, so it is about how the server answers any request.
    pub is_only_step: bool,
}

impl Heading {
    pub fn new(id: &str, title: &str) -> Heading {
        Heading { id: id.to_owned(), title: title.to_owned(), ..Heading::default() }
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
        /// The id of the event before it on the same stream.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        follows: Option<String>,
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
    /// What a server process was started with, in a case that asks.
    ServerStarted(start::ServerStart),
    /// The server forgot its sessions, and kept its address. The end of each open link follows.
    ServerRestarted {},
    /// The server cut a message in two, and waited before it wrote the next piece.
    Cut {
        link: Link,
        piece: Cut,
    },
    Command {
        id: u64,
        command: Command,
    },
    Reply {
        id: u64,
        outcome: Outcome,
    },
    /// A part of a working day begins.
    Stage(imitation::Stage),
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
    /// The server's process or its connection died in the middle of a message, or before a response had begun.
    Broken,
}

/// Whether the client had read the piece before a cut when the server went on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cut {
    Read,
    /// The wait for that ran out.
    Unread,
    /// The operating system does not tell.
    Unknown,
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
    pub fn is_by_server(self) -> bool {
        matches!(self, LinkChange::Dropped | LinkChange::Broken)
    }

    pub fn describe(self, transport: Transport) -> &'static str {
        match (self, transport) {
            (LinkChange::Spawned, _) => "starts the server",
            (LinkChange::InputClosed, _) => "closes the server's stdin",
            (LinkChange::Signalled, _) => "signals the server",
            (LinkChange::Closed, Transport::Stdio) => "the server process is gone",
            (LinkChange::Closed, _) => "closes the stream",
            (LinkChange::Dropped, Transport::Stdio) => "exits",
            (LinkChange::Dropped, _) => "ends the stream early",
            (LinkChange::Broken, Transport::Stdio) => "exits in the middle of a message",
            (LinkChange::Broken, _) => "breaks the connection",
        }
    }
}
