//! The record of a conversation: raw bytes, HTTP facts, adapter commands, expectations and exits.
//!
//! The judge sees nothing else, so a saved transcript is judged exactly as the live run was.

pub mod adapter;
mod line;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use self::adapter::{Command, Outcome};
pub use self::line::{read_line, write_line};
use crate::{
    outcome::{Client, Verdict},
    protocol::{Revision, Side, Transport},
};

/// The version of the transcript format.
pub const FORMAT: u32 = 1;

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

impl Frame {
    pub fn new(from: Side, bytes: Vec<u8>) -> Frame {
        Frame { from, bytes, session: 0, link: 0, http: None, intended: false, unterminated: false }
    }
}

/// By lower-case name. The values of a repeated header are joined with commas.
pub type Headers = BTreeMap<String, String>;

/// A whole request that is not for the MCP endpoint, and its response.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exchange {
    pub link: Link,
    pub request: HttpRequest,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub body: String,
    pub response: HttpResponse,
}

/// A whole HTTP response.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HttpResponse {
    pub status: u16,
    #[serde(default, skip_serializing_if = "Headers::is_empty")]
    pub headers: Headers,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub body: String,
}

/// The head of an HTTP request.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HttpRequest {
    pub method: String,
    /// Without the run's token.
    pub path: String,
    /// By lower-case name. Only the values of the protocol's own headers are kept.
    pub headers: Headers,
}

impl HttpRequest {
    /// Of the query it keeps only the server's own parameter, since clients put credentials there too.
    pub fn new(method: &str, target: &str) -> HttpRequest {
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let own = query.split('&').find(|pair| pair.starts_with("session="));
        let path = own.map_or_else(|| path.to_owned(), |pair| format!("{path}?{pair}"));
        HttpRequest { method: method.to_owned(), path, headers: BTreeMap::new() }
    }

    /// Keeps a header. Any unknown one may hold a credential, so its value is dropped here, before anything can store it.
    pub fn add_header(&mut self, name: &str, value: &str) {
        const KEPT: [&str; 4] = ["accept", "content-type", "last-event-id", "origin"];
        const KEPT_MCP: [&str; 4] = ["mcp-session-id", "mcp-protocol-version", "mcp-method", "mcp-name"];
        let name = name.to_ascii_lowercase();
        let kept = KEPT.contains(&&*name) || KEPT_MCP.contains(&&*name) || name.starts_with("mcp-param-");
        self.headers
            .entry(name)
            .and_modify(|joined| {
                if kept {
                    *joined += &format!(", {value}");
                }
            })
            .or_insert_with(|| if kept { value.to_owned() } else { "[redacted]".to_owned() });
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(String::as_str)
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
}

impl Begin {
    pub fn new(mode: Mode, case: Heading, transport: Transport, allow_roots: &[String]) -> Begin {
        let allow_roots = allow_roots.to_vec();
        Begin { format: FORMAT, mode, case, revision: None, transport, client: None, workspace: None, allow_roots }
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
}

impl Heading {
    pub fn new(id: &str, title: &str) -> Heading {
        Heading { id: id.to_owned(), title: title.to_owned(), breaks: None }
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
    },
    /// A request for a path that is not MCP's, with its response.
    Exchange(Box<Exchange>),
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
    Expectation(Expectation),
    /// The server gave up on the request with this id, which it had sent in entry `seq`. `rule` is the case's own.
    Unanswered {
        seq: Seq,
        session: usize,
        id: Value,
        why: String,
        rule: Option<String>,
    },
    /// The case cannot go on. The verdict stands unless a rule was broken.
    Stopped {
        verdict: Verdict,
        reason: String,
    },
    Crashed {
        how: String,
    },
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

/// How a step of the case turned out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Expectation {
    /// What went wrong, if it was missed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub missed: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// The entry that met it, or that shows the miss.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub about: Option<Seq>,
    /// The part of that entry that the step looked at.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seen: Option<Value>,
}

impl Event {
    pub fn error(reason: impl Into<String>) -> Event {
        Event::Stopped { verdict: Verdict::Error, reason: reason.into() }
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
