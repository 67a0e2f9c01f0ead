//! The fake model, which carries out the application's commands inside an agent host.
//!
//! A request that offers the server's tools is held until there is a command. A `request` makes the model ask for the
//! tool, and the host's next request is the reply. Commands that come together are asked for in one turn.
//! A `close` makes it end its turn, at which a headless host exits.

mod api;
#[cfg(test)]
mod tests;
mod tools;

use std::collections::VecDeque;

use serde_json::{Value, json};

pub use self::tools::server_name;
use self::{
    api::{Answer, Endpoint, Form, Prompt},
    tools::{Found, Listed},
};
use super::Observation;
use crate::{
    boundary::{Outbox, Output},
    protocol::{Side, message::members},
    transcript::{
        ClientId, Entry, Event, HttpRequest, HttpResponse, Link, Peers, Seq, ServerId, What,
        adapter::{Command, Failure, FailureKind, Outcome},
        model::{ModelRequest, ToolResult},
    },
};

/// Where the model's APIs begin, below a run's base path.
pub const MODEL_PATH: &str = "/model";

/// All that the model ever says in words.
const LAST_WORDS: &str = "Done.";

/// How much of a text must reach the model for it to count as passed on.
const BEGINNING_BYTES: usize = 100;

#[derive(Default)]
pub struct Model {
    /// It also replies to `connect` and `close`, since no adapter does.
    is_whole_application: bool,
    /// Every tool that the servers have listed so far.
    listed: Vec<Listed>,
    instructions: Option<String>,
    /// The latest entry of the record that it has read.
    read: Seq,
    requests: usize,
    held: Option<Turn>,
    /// The commands that have no reply yet, oldest first.
    commands: VecDeque<(u64, ServerId, Command)>,
    /// The calls that the oldest commands made it ask for.
    asked: Option<Asked>,
    is_closing: bool,
    /// How the host exited, if it has.
    exit: Option<String>,
    replies: VecDeque<(u64, Outcome)>,
}

/// A request that waits for its answer.
struct Turn {
    link: Link,
    form: Form,
    tools: Vec<Found>,
    /// How many results of calls it held.
    results: usize,
}

struct Asked {
    call_ids: Vec<String>,
    results_before: usize,
    /// The results that the server has given them.
    results: Vec<Value>,
}

impl Model {
    pub fn new(is_whole_application: bool) -> Model {
        Model { is_whole_application, ..Model::default() }
    }

    pub fn serves(head: &HttpRequest) -> bool {
        head.method == "POST" && head.path.strip_prefix(MODEL_PATH).and_then(Endpoint::at).is_some()
    }

    /// Takes a request that it [serves](Model::serves).
    pub fn receive(&mut self, link: Link, head: &HttpRequest, body: &[u8], out: &mut Outbox) -> Option<Observation> {
        let endpoint = Endpoint::at(&head.path)?;
        if let Endpoint::CountTokens(api) = endpoint {
            respond(link, api::token_count(api), out);
            return None;
        }
        let body: Value = match serde_json::from_slice(body) {
            Ok(body) => body,
            Err(error) => {
                let cause = format!("a request to the fake model is not plain JSON: {error}");
                respond(link, api::bad_request(&cause), out);
                out.event(Peers::MAIN, Event::error(cause));
                return None;
            }
        };
        self.requests += 1;
        let form = Form::new(endpoint, &body, self.requests);
        let mut prompt = Prompt::read(form.api, &body);
        let turn = Turn { link, form, tools: tools::find(&prompt, &self.listed), results: prompt.results.len() };
        let request = ModelRequest {
            api: turn.form.api,
            tools: turn.tools.iter().map(Found::offered).collect(),
            other_tools: prompt.tools.len() - turn.tools.iter().filter(|tool| tool.is_declared()).count(),
            // A host may indent them.
            has_instructions: self
                .instructions
                .as_ref()
                .is_some_and(|text| text.lines().all(|line| prompt.has_text(line))),
            result: self.take_result(&mut prompt),
        };
        if request.concerns_the_server() && self.held.is_none() && self.asked.is_none() {
            self.held = Some(turn);
        } else {
            respond(link, turn.form.write(&Answer::Text(LAST_WORDS)), out);
        }
        let view = json!({"model": request});
        let seq = out.event(Peers::MAIN, Event::Model(Box::new(request)));
        Some(Observation { seq, view, held: None, session: 0 })
    }

    /// The host has hung up on a request.
    pub fn closed(&mut self, link: Link) {
        self.held.take_if(|turn| turn.link == link);
    }

    /// Reads what is new in the record, acts on it, and gives the next reply to a command if there is one.
    pub fn advance(&mut self, out: &mut Outbox) -> Option<(u64, Outcome)> {
        for entry in out.entries_after(self.read) {
            self.read_entry(entry);
        }
        self.read = out.latest();
        self.carry_out(out);
        self.replies.pop_front()
    }

    fn read_entry(&mut self, entry: &Entry) {
        let Peers { client, server } = entry.peers;
        match &entry.what {
            _ if client != ClientId::FIRST => {}
            What::Frame(frame) if frame.from == Side::Server => {
                for message in members(serde_json::from_slice(&frame.bytes).unwrap_or_default()) {
                    self.read_result(server, &message["result"]);
                }
            }
            What::Event(Event::Command { id, command }) => {
                self.is_closing |= *command == Command::Close;
                if self.is_whole_application || matches!(command, Command::Request(_)) {
                    self.commands.push_back((*id, server, command.clone()));
                }
            }
            What::Event(Event::Exited(exit)) => self.exit = Some(exit.how.clone()),
            _ => {}
        }
    }

    fn read_result(&mut self, server: ServerId, result: &Value) {
        if let Some(instructions) = result["instructions"].as_str() {
            self.instructions = Some(instructions.to_owned());
        }
        for tool in result["tools"].as_array().into_iter().flatten() {
            let Some(name) = tool["name"].as_str() else { continue };
            let description = tool["description"].as_str().unwrap_or_default().to_owned();
            match self.listed.iter_mut().find(|listed| listed.server == server && listed.name == name) {
                Some(listed) => listed.description = description,
                None => self.listed.push(Listed { server, name: name.to_owned(), description }),
            }
        }
        if let Some(asked) = &mut self.asked
            && (result.get("content").is_some() || result.get("structuredContent").is_some())
        {
            asked.results.push(result.clone());
        }
    }

    /// Takes the oldest command as far as it can go now.
    fn carry_out(&mut self, out: &mut Outbox) {
        if self.is_closing
            && let Some(turn) = self.held.take()
        {
            respond(turn.link, turn.form.write(&Answer::Text(LAST_WORDS)), out);
        }
        let Some((_, _, command)) = self.commands.front() else { return };
        match (command, &self.exit) {
            (Command::Close, Some(_)) => self.reply(Outcome::Ok(json!({}))),
            (Command::Close, None) => {}
            (_, Some(how)) => self.reply(failure(FailureKind::Client, &format!("the host {how}"))),
            (Command::Connect(_), None) if self.held.is_some() => self.reply(Outcome::Ok(json!({}))),
            (Command::Connect(_), None) => {}
            (Command::Request(request), None) if request.method == "tools/call" => self.ask_for_calls(out),
            (_, None) => self.reply(failure(FailureKind::Unsupported, "a model can only call tools")),
        }
    }

    /// Answers the held request, if there is one, with the calls of the oldest commands.
    fn ask_for_calls(&mut self, out: &mut Outbox) {
        let Some(turn) = &self.held else { return };
        let mut calls = Vec::new();
        for (_, server, command) in &self.commands {
            let Command::Request(request) = command else { break };
            let name = request.params["name"].as_str().unwrap_or_default();
            let arguments = request.params.get("arguments").cloned().unwrap_or_else(|| json!({}));
            match turn.tools.iter().find(|found| found.server == *server && found.tool == name) {
                Some(tool) => calls.push(tool.call(arguments)),
                None if !calls.is_empty() => break,
                None => {
                    let cause = format!("the host does not offer its model `{name}`");
                    return self.reply(failure(FailureKind::Client, &cause));
                }
            }
        }
        let call_ids = (0..calls.len()).map(|index| turn.form.call_id(index)).collect();
        respond(turn.link, turn.form.write(&Answer::Calls(calls)), out);
        self.asked = Some(Asked { call_ids, results_before: turn.results, results: Vec::new() });
        self.held = None;
    }

    /// Replies with the results of the calls that were asked for, if `prompt` has them. Gives that of a single call.
    ///
    /// Some hosts rewrite a call's id, and some send no earlier messages.
    fn take_result(&mut self, prompt: &mut Prompt) -> Option<ToolResult> {
        let (last_id, _) = prompt.results.last()?;
        let is_answered = |asked: &mut Asked| {
            asked.call_ids.iter().any(|id| last_id.contains(id)) || prompt.results.len() > asked.results_before
        };
        let asked = self.asked.take_if(is_answered)?;
        let mut newest = prompt.results.split_off(prompt.results.len().saturating_sub(asked.call_ids.len()));
        for (position, call_id) in asked.call_ids.iter().enumerate() {
            let by_id = newest.iter().find(|(id, _)| id.contains(call_id));
            let told = by_id.or(newest.get(position)).map(|(_, told)| told.clone()).unwrap_or_default();
            self.reply(outcome(&asked.results, &told));
        }
        newest.pop().filter(|_| asked.call_ids.len() == 1).map(|(_, told)| told)
    }

    /// Replies to the oldest command.
    fn reply(&mut self, outcome: Outcome) {
        if let Some((id, ..)) = self.commands.pop_front() {
            self.replies.push_back((id, outcome));
        }
    }
}

/// Most APIs do not mark errors, so a call counts as failed if the model is told no text of the server's `results`.
fn outcome(results: &[Value], told: &ToolResult) -> Outcome {
    if !results.iter().any(|result| was_passed_on(result, told)) {
        return failure(FailureKind::Client, &told.texts.join("\n"));
    }
    let content: Vec<_> = told.texts.iter().map(|text| json!({"type": "text", "text": text})).collect();
    Outcome::Ok(json!({"content": content}))
}

fn was_passed_on(result: &Value, told: &ToolResult) -> bool {
    let blocks = result["content"].as_array().into_iter().flatten();
    let mut texts: Vec<_> = blocks.filter_map(|block| block["text"].as_str().map(str::to_owned)).collect();
    texts.extend(result.get("structuredContent").map(Value::to_string));
    // Hosts cut long results short.
    let has_beginning = |text: &String| told.has_text(&text[..text.floor_char_boundary(BEGINNING_BYTES)]);
    texts.is_empty() || texts.iter().any(has_beginning)
}

fn failure(kind: FailureKind, message: &str) -> Outcome {
    Outcome::Error(Failure { kind, message: message.to_owned(), code: Value::Null, data: Value::Null })
}

fn respond(link: Link, response: HttpResponse, out: &mut Outbox) {
    let HttpResponse { status, headers, body } = response;
    out.output(link, Output::Respond { status, headers, body: Some(body.into()) });
}
