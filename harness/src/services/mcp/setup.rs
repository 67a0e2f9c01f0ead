//! How the fake server can be told to differ from its defaults.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::{Map, Value};

use super::{
    Habit,
    wire::{Answers, Compression, EventForms},
};
use crate::{
    protocol::{Revision, Transport},
    services::amendment::{optional_status, response_headers},
    transcript::{Headers, Peers},
};

/// All that a server is made from.
#[derive(Clone, Debug)]
pub struct Options {
    /// Its client and itself, as the transcript numbers them.
    pub peers: Peers,
    /// `None`: whichever the client offers.
    pub revision: Option<Revision>,
    /// The newest revision that it agrees to.
    pub newest: Revision,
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
    /// Skills to offer, each with its `directory` and its `files`.
    pub skills: Vec<Value>,
    /// Event types to offer.
    #[serde(rename = "eventTypes")]
    pub event_types: Vec<Value>,
    /// Items of `contents`. A `resources/read` for the `uri` of one is answered with it at once.
    pub contents: Vec<Value>,
    /// How every list is cut into pages. One more page follows these, with the items that are left.
    pub pages: Vec<Page>,
    /// By method: members to put into every result. `$absent` takes one out.
    pub results: Results,
    /// HTTP headers to add to the endpoint's responses, or to replace there.
    pub headers: ResponseHeaders,
    /// The `retry` time that goes with each event id.
    #[serde(rename = "retryMs")]
    pub retry_ms: Option<u64>,
    /// The form of its session ids, in which `{n}` stands for the session's number, and `{n:12}` for the same with
    /// zeros before it.
    #[serde(rename = "sessionId", deserialize_with = "form_of_ids")]
    pub session_id: Option<String>,
    /// The form of its event ids, in which `{n}` counts from 0.
    #[serde(rename = "eventId", deserialize_with = "form_of_ids")]
    pub event_id: Option<String>,
    /// The offsets at which it cuts each write, a JSON body too. A negative one counts from the end.
    pub cuts: Vec<isize>,
    /// The exact text of its events over Streamable HTTP, in place of what the habits would give.
    pub events: Option<EventForms>,
    /// What it answers where it does not serve a request.
    pub answers: Answers,
    pub compression: Option<Compression>,
    /// The name of a cookie without which a request does not find its session.
    pub affinity: Option<String>,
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

/// Headers by the kind of response that they are for. In a value, `{session}` stands for the session id.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ResponseHeaders {
    /// Every response. These come last, and `$absent` takes a header out.
    #[serde(deserialize_with = "response_headers", skip_serializing_if = "Headers::is_empty")]
    pub all: Headers,
    /// A response whose body is a JSON-RPC message.
    #[serde(deserialize_with = "response_headers", skip_serializing_if = "Headers::is_empty")]
    pub json: Headers,
    /// An event stream.
    #[serde(deserialize_with = "response_headers", skip_serializing_if = "Headers::is_empty")]
    pub stream: Headers,
    /// An empty 202.
    #[serde(deserialize_with = "response_headers", skip_serializing_if = "Headers::is_empty")]
    pub empty: Headers,
}

/// What the server offers from now on. Each list that is given replaces the one under `server`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Offer {
    pub tools: Option<Vec<Value>>,
    pub prompts: Option<Vec<Value>>,
    pub resources: Option<Vec<Value>>,
    pub templates: Option<Vec<Value>>,
    pub skills: Option<Vec<Value>>,
    pub event_types: Option<Vec<Value>>,
    pub contents: Option<Vec<Value>>,
    /// Each replaces the entry for its method.
    pub results: Results,
}

/// By method: members to put into every result.
type Results = BTreeMap<String, Map<String, Value>>;

/// All the JSON in these lists and results.
fn values_in<'a>(
    lists: impl IntoIterator<Item = &'a mut Vec<Value>>,
    results: &'a mut Results,
) -> impl Iterator<Item = &'a mut Value> {
    lists.into_iter().flatten().chain(results.values_mut().flat_map(Map::values_mut))
}

impl Offer {
    /// Its lists, in the order of [`ServerSetup::parts_mut`], and its results.
    fn parts_mut(&mut self) -> ([&mut Option<Vec<Value>>; 7], &mut Results) {
        let Offer { tools, prompts, resources, templates, skills, event_types, contents, results } = self;
        ([tools, prompts, resources, templates, skills, event_types, contents], results)
    }

    pub fn lists_mut(&mut self) -> impl Iterator<Item = &mut Vec<Value>> {
        self.parts_mut().0.into_iter().flatten()
    }

    /// All the JSON in it that goes to the client.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        let (lists, results) = self.parts_mut();
        values_in(lists.into_iter().flatten(), results)
    }
}

impl ServerSetup {
    fn parts_mut(&mut self) -> ([&mut Vec<Value>; 7], &mut Results) {
        let ServerSetup { tools, prompts, resources, templates, skills, event_types, contents, results, .. } = self;
        ([tools, prompts, resources, templates, skills, event_types, contents], results)
    }

    pub fn lists_mut(&mut self) -> [&mut Vec<Value>; 7] {
        self.parts_mut().0
    }

    /// All the JSON in its lists and its results.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        let (lists, results) = self.parts_mut();
        values_in(lists, results)
    }

    pub(super) fn apply(&mut self, mut offer: Offer) {
        let (lists, results) = offer.parts_mut();
        for (list, offered) in self.lists_mut().into_iter().zip(lists) {
            if let Some(offered) = offered.take() {
                *list = offered;
            }
        }
        self.results.append(results);
    }

    /// Takes on all that `later` sets. Lists grow, and other values are replaced.
    pub fn add(&mut self, later: &ServerSetup) {
        let ServerSetup {
            habits,
            hold,
            capabilities,
            tools,
            prompts,
            resources,
            templates,
            skills,
            event_types,
            contents,
            pages,
            results,
            headers,
            retry_ms,
            session_id,
            event_id,
            cuts,
            events,
            answers,
            compression,
            affinity,
        } = later.clone();
        self.habits.extend(habits);
        self.hold.extend(hold);
        let lists = [tools, prompts, resources, templates, skills, event_types, contents];
        for (list, further) in self.lists_mut().into_iter().zip(lists) {
            list.extend(further);
        }
        self.pages.extend(pages);
        self.cuts.extend(cuts);
        for (method, members) in results {
            self.results.entry(method).or_default().extend(members);
        }
        self.headers.all.extend(headers.all);
        self.headers.json.extend(headers.json);
        self.headers.stream.extend(headers.stream);
        self.headers.empty.extend(headers.empty);
        self.answers.add(answers);
        self.capabilities = capabilities.or(self.capabilities.take());
        self.retry_ms = retry_ms.or(self.retry_ms);
        self.session_id = session_id.or(self.session_id.take());
        self.event_id = event_id.or(self.event_id.take());
        self.events = events.or(self.events.take());
        self.compression = compression.or(self.compression.take());
        self.affinity = affinity.or(self.affinity.take());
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

/// The id of this form that has `number`.
pub(super) fn numbered(form: &str, number: &str) -> String {
    let padded = || {
        let (before, rest) = form.split_once("{n:")?;
        let (width, after) = rest.split_once('}')?;
        Some(format!("{before}{number:0>0$}{after}", usize::from(width.parse::<u8>().ok()?)))
    };
    padded().unwrap_or_else(|| form.replace("{n}", number))
}

fn form_of_ids<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let form = String::deserialize(deserializer)?;
    if numbered(&form, "0") == form || form.trim() != form || !form.chars().all(|c| matches!(c, ' '..='~')) {
        return Err(de::Error::custom(format!("{form:?} is not ASCII text with `{{n}}` in it, such as `id-{{n}}`")));
    }
    Ok(Some(form))
}
