//! How the fake server can be told to differ from its defaults.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::{Map, Value};

use crate::{
    protocol::{Revision, Transport},
    transcript::{Headers, Peers},
};

/// All that a server is made from.
#[derive(Clone, Debug)]
pub struct Options {
    /// Its client and itself, as the transcript numbers them.
    pub peers: Peers,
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
    /// The record says what each server process was started with.
    pub records_start: bool,
}

/// How the fake server differs from its defaults.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ServerSetup {
    pub habits: Vec<Habit>,
    /// Methods whose first request gets no default answer, so that a step can `reply` to it.
    pub hold: Vec<String>,
    /// Replaces the capabilities that the server declares.
    pub capabilities: Option<Value>,
    /// Tools to offer beside `add_numbers`.
    pub tools: Vec<Value>,
    /// Prompts to offer beside its own two.
    pub prompts: Vec<Value>,
    /// Resources to offer beside its own one.
    pub resources: Vec<Value>,
    /// Resource templates to offer.
    pub templates: Vec<Value>,
    /// How every list is cut into pages. One more page follows these, with the items that are left.
    pub pages: Vec<Page>,
    /// By method: members to put into every result. `$absent` takes one out.
    pub results: BTreeMap<String, Map<String, Value>>,
    /// HTTP headers to add to the endpoint's responses, or to replace there.
    pub headers: ResponseHeaders,
    /// The `retry` time that goes with each event id.
    #[serde(rename = "retryMs")]
    pub retry_ms: Option<u64>,
    /// The form of its session ids, in which `{n}` stands for the session's number.
    #[serde(rename = "sessionId", deserialize_with = "form_of_ids")]
    pub session_id: Option<String>,
    /// The form of its event ids, in which `{n}` counts from 0.
    #[serde(rename = "eventId", deserialize_with = "form_of_ids")]
    pub event_id: Option<String>,
    /// The offsets at which it cuts each write, a JSON body too. A negative one counts from the end.
    pub cuts: Vec<isize>,
}

/// A page of a list that is not the last.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Page {
    /// How many items it has.
    pub items: usize,
    /// Its `nextCursor`.
    pub next: String,
}

/// Headers by the kind of response that they are for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ResponseHeaders {
    /// A response whose body is a JSON-RPC message.
    #[serde(deserialize_with = "response_headers")]
    pub json: Headers,
    /// An event stream.
    #[serde(deserialize_with = "response_headers")]
    pub stream: Headers,
    /// An empty 202.
    #[serde(deserialize_with = "response_headers")]
    pub empty: Headers,
}

/// What the server offers from now on. Each list that is given replaces the one under `server`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Offer {
    pub tools: Option<Vec<Value>>,
    pub prompts: Option<Vec<Value>>,
    pub resources: Option<Vec<Value>>,
    pub templates: Option<Vec<Value>>,
    /// Each replaces the entry for its method.
    pub results: BTreeMap<String, Map<String, Value>>,
}

/// Something legal that some servers do. Those that shape replies begin after the handshake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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
    /// Leaves out the `event` field, whose default is `message`.
    NoEventField,
    /// Spreads a message over several `data` lines.
    MultiLine,
    /// Opens each call's stream with an event that has an id, a `retry` time and no data.
    Priming,
    /// Gives each message on an event stream an id and a `retry` time.
    EventIds,
    /// With `event-ids`: puts the fields `id` and `retry` after `data`.
    IdsLast,
    /// Puts no space after the colon of a field.
    NoSpace,
    /// Sends a blank line, and an event with a type and no data, before each message.
    EmptyEvents,
    /// Begins each event stream with a byte order mark.
    ByteOrderMark,
    /// On stdio, ends each line with a carriage return and a line feed.
    CarriageReturn,
    /// Writes `/` and all that is not ASCII as JSON escapes.
    EscapedJson,
    /// Puts a space after each comma and colon of JSON.
    SpacedJson,
    /// Writes white space before and after each message.
    PaddedJson,
    /// Writes the members of each object last first, so that `jsonrpc` and `id` come at the end.
    ReversedMembers,
    /// Writes each message in pieces, cut inside characters, field names and line ends.
    SplitWrites,
    /// Sends an event of another type than `message` before each message, as some do to keep a stream alive.
    OtherEvents,
    /// Does not end a request's event stream after the response.
    OpenStreams,
    /// Names a whole URL in the `endpoint` event of HTTP+SSE.
    AbsoluteEndpoint,
    /// Names a path there that does not begin with a slash.
    RelativeEndpoint,
    /// Gives that URL a query with escapes.
    EscapedEndpoint,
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
    /// Is started by a launcher that passes on no signal, as `npx` or a shell script may be.
    Launcher,
    /// Answers 307 to each POST after the first, until its path ends with a slash.
    Redirect,
}

impl Habit {
    /// Whether it shows only on an event stream, so that over HTTP calls are answered on one.
    pub fn streams_replies(self) -> bool {
        use Habit::*;
        matches!(self, SseReplies | Crlf | Cr | Comments | UnknownField | MultiLine | Priming | SplitWrites)
            || matches!(
                self,
                NoEventField | OtherEvents | OpenStreams | EventIds | NoSpace | EmptyEvents | ByteOrderMark
            )
    }
}

impl Offer {
    pub fn lists_mut(&mut self) -> impl Iterator<Item = &mut Vec<Value>> {
        [&mut self.tools, &mut self.prompts, &mut self.resources, &mut self.templates].into_iter().flatten()
    }

    /// All the JSON in it that goes to the client.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        let lists = [&mut self.tools, &mut self.prompts, &mut self.resources, &mut self.templates];
        lists.into_iter().flatten().flatten().chain(self.results.values_mut().flat_map(Map::values_mut))
    }
}

impl ServerSetup {
    pub fn lists_mut(&mut self) -> [&mut Vec<Value>; 4] {
        [&mut self.tools, &mut self.prompts, &mut self.resources, &mut self.templates]
    }

    /// All the JSON in its lists and its results.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        let lists = [&mut self.tools, &mut self.prompts, &mut self.resources, &mut self.templates];
        lists.into_iter().flatten().chain(self.results.values_mut().flat_map(Map::values_mut))
    }

    pub(super) fn apply(&mut self, offer: Offer) {
        let Offer { tools, prompts, resources, templates, results } = offer;
        for (list, offered) in self.lists_mut().into_iter().zip([tools, prompts, resources, templates]) {
            if let Some(offered) = offered {
                *list = offered;
            }
        }
        self.results.extend(results);
    }

    pub fn has(&self, habit: Habit) -> bool {
        self.habits.contains(&habit)
    }

    /// Whether calls over HTTP are answered on an event stream.
    pub fn streams_replies(&self) -> bool {
        self.habits.iter().any(|habit| habit.streams_replies())
    }
}

/// Changes to the default answer. `{}` sends it as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Reply {
    /// Members to put into the default result. `$absent` takes one out.
    pub result: Option<serde_json::Map<String, Value>>,
    pub error: Option<Value>,
    /// The HTTP status. Without `result` or `error`, the body is empty.
    #[serde(deserialize_with = "optional_status")]
    pub status: Option<u16>,
    /// HTTP headers to add to the response, or to replace there.
    #[serde(deserialize_with = "response_headers")]
    pub headers: Headers,
    /// The HTTP body as it is, in place of a message.
    pub body: Option<String>,
    /// Every later request with the same method gets this too, so that a client which tries again is told the same.
    pub always: bool,
}

impl Reply {
    pub fn error(code: i64, message: &str) -> Reply {
        Reply { error: Some(serde_json::json!({"code": code, "message": message})), ..Reply::default() }
    }

    /// Whether its HTTP response has no JSON-RPC message in it.
    pub fn is_raw(&self) -> bool {
        self.result.is_none() && self.error.is_none() && (self.status.is_some() || self.body.is_some())
    }

    /// All the JSON in it that goes to the client.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.result.iter_mut().flat_map(Map::values_mut).chain(&mut self.error)
    }

    pub fn with_status(self, status: u16) -> Reply {
        Reply { status: Some(status), ..self }
    }

    /// The default result, with the members of the object `members` put into it.
    pub fn result(members: Value) -> Reply {
        Reply { result: members.as_object().cloned(), ..Reply::default() }
    }
}

fn form_of_ids<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let form = String::deserialize(deserializer)?;
    if !form.contains("{n}") || form.trim() != form || !form.chars().all(|c| matches!(c, ' '..='~')) {
        return Err(de::Error::custom(format!("{form:?} is not ASCII text with `{{n}}` in it, such as `id-{{n}}`")));
    }
    Ok(Some(form))
}

fn optional_status<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u16>, D::Error> {
    status(deserializer).map(Some)
}

pub fn status<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u16, D::Error> {
    match u16::deserialize(deserializer)? {
        status @ 200..=599 => Ok(status),
        other => Err(de::Error::custom(format!("{other} is not an HTTP status from 200 to 599"))),
    }
}

/// Reads headers that HTTP can carry, with their names as they are written.
pub fn headers<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Headers, D::Error> {
    let headers = Headers::deserialize(deserializer)?;
    for (name, value) in &headers {
        if hyper::header::HeaderName::try_from(name).is_err() {
            return Err(de::Error::custom(format!("{name:?} is not the name of an HTTP header")));
        }
        if !value.is_ascii() || hyper::header::HeaderValue::try_from(value).is_err() {
            return Err(de::Error::custom(format!("the header {name} cannot have the value {value:?}")));
        }
        if ["content-length", "transfer-encoding"].contains(&name.to_ascii_lowercase().as_str()) {
            return Err(de::Error::custom(format!("the header {name} follows from the body, and cannot be set")));
        }
    }
    Ok(headers)
}

fn response_headers<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Headers, D::Error> {
    Ok(headers(deserializer)?.into_iter().map(|(name, value)| (name.to_ascii_lowercase(), value)).collect())
}
