//! The four model APIs. Each reads a request into a [`Prompt`], and writes an [`Answer`] in its own form.

mod anthropic;
mod gemini;
mod openai_chat;
mod openai_responses;

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::server_name;
use crate::transcript::{
    Headers, HttpResponse, ServerId,
    model::{Api, ToolResult},
};

/// What a path asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Endpoint {
    Generate(Api),
    /// Gemini has a path of its own for streaming. The others say so in the body.
    StreamGemini,
    CountTokens(Api),
}

/// A request, with the differences between the APIs taken out.
#[derive(Debug, Default)]
pub struct Prompt {
    pub tools: Vec<Declaration>,
    /// All text that is not the result of a call.
    pub prose: Vec<String>,
    /// The results of calls, oldest first, each with the id of its call.
    pub results: Vec<(String, ToolResult)>,
    /// By the number of results before them, the texts of the messages that are no results.
    pub texts_after: BTreeMap<usize, Vec<String>>,
}

/// A tool as a request declares it.
#[derive(Clone, Debug, Default)]
pub struct Declaration {
    pub namespace: Option<String>,
    pub name: String,
    pub description: String,
    pub schema: Option<Value>,
}

/// How a request wants its answer.
#[derive(Clone, Debug)]
pub struct Form {
    pub api: Api,
    model: String,
    streamed: bool,
    /// The name of the run's main server and the number of the request, which go into the answer's ids.
    server: String,
    serial: usize,
}

#[derive(Debug)]
pub enum Answer {
    Text(&'static str),
    Calls(Vec<Call>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub namespace: Option<String>,
    pub name: String,
    pub arguments: Value,
}

impl Endpoint {
    /// Only the end of a path counts, since base URLs are given with and without a version.
    pub fn at(path: &str) -> Option<Endpoint> {
        let endings = [
            ("/chat/completions", Endpoint::Generate(Api::OpenaiChat)),
            ("/responses", Endpoint::Generate(Api::OpenaiResponses)),
            ("/messages", Endpoint::Generate(Api::AnthropicMessages)),
            ("/messages/count_tokens", Endpoint::CountTokens(Api::AnthropicMessages)),
            (":generateContent", Endpoint::Generate(Api::Gemini)),
            (":streamGenerateContent", Endpoint::StreamGemini),
            (":countTokens", Endpoint::CountTokens(Api::Gemini)),
        ];
        endings.into_iter().find(|(ending, _)| path.ends_with(ending)).map(|(_, endpoint)| endpoint)
    }

    fn api(self) -> Api {
        match self {
            Endpoint::Generate(api) | Endpoint::CountTokens(api) => api,
            Endpoint::StreamGemini => Api::Gemini,
        }
    }
}

impl Prompt {
    pub fn read(api: Api, body: &Value) -> Prompt {
        match api {
            Api::OpenaiChat => openai_chat::read(body),
            Api::OpenaiResponses => openai_responses::read(body),
            Api::AnthropicMessages => anthropic::read(body),
            Api::Gemini => gemini::read(body),
        }
    }

    /// Whether `text` stands anywhere outside the results.
    pub fn has_text(&self, text: &str) -> bool {
        let descriptions = self.tools.iter().map(|tool| &tool.description);
        self.prose.iter().chain(descriptions).any(|prose| prose.contains(text))
    }

    /// Adds a message that is not a result. Media in it count for the result before it, because hosts put them there
    /// when their API allows only text in a result.
    fn add_message(&mut self, content: ToolResult) {
        self.texts_after.entry(self.results.len()).or_default().extend(content.texts.clone());
        self.prose.extend(content.texts);
        if let Some((_, result)) = self.results.last_mut() {
            result.media.extend(content.media);
        }
    }
}

impl Declaration {
    fn read(tool: &Value, schema: &Value) -> Declaration {
        Declaration {
            namespace: None,
            name: text(&tool["name"]),
            description: text(&tool["description"]),
            schema: Some(schema.clone()),
        }
    }

    /// Its name, after its namespace if it has one.
    pub fn full_name(&self) -> String {
        match &self.namespace {
            Some(namespace) => format!("{namespace}/{}", self.name),
            None => self.name.clone(),
        }
    }
}

impl Form {
    pub fn new(endpoint: Endpoint, body: &Value, server: ServerId, serial: usize) -> Form {
        let streamed = endpoint == Endpoint::StreamGemini || body["stream"] == true;
        Form { api: endpoint.api(), model: text(&body["model"]), streamed, server: server_name(server), serial }
    }

    /// A host may join answers that have one id.
    fn answer_id(&self) -> String {
        format!("{}-{}", self.server, self.serial)
    }

    /// The id of the answer's call at this position.
    pub fn call_id(&self, index: usize) -> String {
        format!("call_{}{:04}", self.server, 1000 * index + self.serial)
    }

    pub fn write(&self, answer: &Answer) -> HttpResponse {
        match self.api {
            Api::OpenaiChat => openai_chat::write(self, answer),
            Api::OpenaiResponses => openai_responses::write(self, answer),
            Api::AnthropicMessages => anthropic::write(self, answer),
            Api::Gemini => gemini::write(self, answer),
        }
    }
}

/// The count is always low, so that no host shortens its conversation.
pub fn token_count(api: Api) -> HttpResponse {
    let member = if api == Api::Gemini { "totalTokens" } else { "input_tokens" };
    json_response(200, &json!({member: 1}))
}

/// An error in a form that the SDKs of all four APIs can read.
pub fn bad_request(message: &str) -> HttpResponse {
    let error = json!({"type": "invalid_request_error", "code": 400, "message": message});
    json_response(400, &json!({"type": "error", "error": error}))
}

fn json_response(status: u16, body: &Value) -> HttpResponse {
    response(status, "application/json", body.to_string())
}

fn event_stream(events: String) -> HttpResponse {
    response(200, "text/event-stream", events)
}

fn response(status: u16, content_type: &str, body: String) -> HttpResponse {
    let headers = Headers::from([("content-type".to_owned(), content_type.to_owned())]);
    HttpResponse { status, headers, body }
}

/// An event that is named after the `type` of its data.
fn typed_event(data: &Value) -> String {
    format!("event: {}\ndata: {data}\n\n", text(&data["type"]))
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Reads a string or a list of parts, as OpenAI and Anthropic write them.
fn read_content(content: &Value) -> ToolResult {
    let mut read = ToolResult::default();
    read.texts.extend(content.as_str().map(str::to_owned));
    for part in items(content) {
        read.texts.extend(part["text"].as_str().map(str::to_owned));
        read.media.extend(media_type(part));
    }
    read
}

fn media_type(part: &Value) -> Option<String> {
    if let Some(media_type) = part["source"]["media_type"].as_str() {
        return Some(media_type.to_owned());
    }
    if let Some(format) = part["input_audio"]["format"].as_str() {
        return Some(format!("audio/{format}"));
    }
    let places = ["/image_url", "/image_url/url", "/audio_url", "/file_data", "/file/file_data"];
    let url = places.iter().find_map(|place| part.pointer(place)?.as_str())?;
    let (media_type, _) = url.strip_prefix("data:")?.split_once([';', ','])?;
    Some(media_type.to_owned())
}
