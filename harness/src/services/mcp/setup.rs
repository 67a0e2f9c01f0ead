//! How the fake server can be told to differ from its defaults.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, de};
use serde_json::Value;

use crate::protocol::{Revision, Transport};

/// All that a server is made from.
#[derive(Clone, Debug)]
pub struct Options {
    /// The number of its client in the transcript.
    pub client: usize,
    /// `None`: whichever the client offers.
    pub revision: Option<Revision>,
    pub transport: Transport,
    pub setup: ServerSetup,
    /// The first part of each path, which tells runs apart.
    pub base_path: String,
    /// Stands before the number in each session's id, where several servers share an endpoint.
    pub session_prefix: String,
    /// Someone waits for the GET stream, so its request is not background traffic.
    pub watches_get: bool,
}

/// How the fake server differs from its defaults.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ServerSetup {
    pub habits: Vec<Habit>,
    /// Methods whose first request gets no default answer, so that a step can `reply` to it.
    pub hold: Vec<String>,
    /// Replaces the capabilities that the server declares.
    pub capabilities: Option<Value>,
    /// Tools to offer beside `add_numbers`.
    pub tools: Vec<Value>,
}

/// Something legal that some servers do. Those that shape replies begin after the handshake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Habit {
    /// Answers calls on an event stream, opened at once.
    SseReplies,
    /// Answers all other requests on an event stream.
    SseHandshake,
    Crlf,
    Cr,
    /// Puts comments into event streams.
    Comments,
    /// Gives events a field that SSE does not define, and that readers must therefore ignore.
    UnknownField,
    /// Spreads a message over several `data` lines.
    MultiLine,
    /// Opens each call's stream with an event that has an id, a `retry` time and no data.
    Priming,
    /// Writes each message in pieces, cut inside characters and line ends.
    SplitWrites,
    LowerCaseHeaders,
    NoSession,
    /// Answers 405 to a GET that resumes nothing.
    NoGet,
    NoDelete,
    /// Writes more to stderr than a pipe holds, before each message.
    StderrNoise,
    /// Keeps running after its stdin closes.
    Linger,
    IgnoreSigterm,
}

impl Habit {
    /// Whether it shows only on an event stream, so that over HTTP calls are answered on one.
    pub fn streams_replies(self) -> bool {
        use Habit::*;
        matches!(self, SseReplies | Crlf | Cr | Comments | UnknownField | MultiLine | Priming | SplitWrites)
    }
}

impl ServerSetup {
    pub fn has(&self, habit: Habit) -> bool {
        self.habits.contains(&habit)
    }

    /// Whether calls over HTTP are answered on an event stream.
    pub fn streams_replies(&self) -> bool {
        self.habits.iter().any(|habit| habit.streams_replies())
    }
}

/// Changes to the default answer. `{}` sends it as it is.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Reply {
    /// Members to put into the default result. `$absent` takes one out.
    pub result: Option<serde_json::Map<String, Value>>,
    pub error: Option<Value>,
    /// The HTTP status. Without `result` or `error`, the body is empty.
    #[serde(deserialize_with = "status")]
    pub status: Option<u16>,
    /// Every later request with the same method gets this too, so that a client which tries again is told the same.
    pub always: bool,
}

impl Reply {
    pub fn error(code: i64, message: &str) -> Reply {
        Reply { error: Some(serde_json::json!({"code": code, "message": message})), ..Reply::default() }
    }

    pub fn with_status(self, status: u16) -> Reply {
        Reply { status: Some(status), ..self }
    }

    /// The default result, with the members of the object `members` put into it.
    pub fn result(members: Value) -> Reply {
        Reply { result: members.as_object().cloned(), ..Reply::default() }
    }
}

fn status<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u16>, D::Error> {
    match u16::deserialize(deserializer)? {
        status @ 200..=599 => Ok(Some(status)),
        other => Err(de::Error::custom(format!("{other} is not an HTTP status from 200 to 599"))),
    }
}
