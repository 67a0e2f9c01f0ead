//! The fake model, which carries out the application's commands inside an agent host.
//!
//! A request that offers the server's tools is held until there is a command. A `request` makes the model ask for the
//! tool, and the host's next request is the reply. Commands that come together are asked for in one turn.
//! A `close` makes it end its turn, at which a headless host exits. So do `cancel`, `next_prompt` and `restart`, to which
//! the application replies before the host is prompted again. In a launch that several runs share, only the last one's
//! model ends the turn, and each other one hands the request on.

mod api;
mod manner;
#[cfg(test)]
mod tests;
mod tools;

use std::collections::VecDeque;

use serde_json::{Value, json};

use self::{
    api::{Answer, Call, Endpoint, Form, Prompt},
    tools::{Found, Listed, Reader},
};
pub use self::{
    manner::Manner,
    tools::{server_name, without_seats},
};
use super::Observation;
use crate::{
    boundary::{Outbox, Output},
    protocol::{Side, message::members},
    transcript::{
        ClientId, Entry, Event, HttpResponse, Link, Peers, Seq, ServerId, What,
        adapter::{Command, Failure, FailureKind, Outcome, Request},
        model::{ModelRequest, ToolResult, Whole},
    },
};

/// Where the model's APIs begin, below a run's base path.
pub const MODEL_PATH: &str = "/model";

/// All that the model ever says in words.
const LAST_WORDS: &str = "Done.";

/// How much of a text must reach the model for it to count as passed on.
const BEGINNING_BYTES: usize = 100;

/// The status by which a model says that the next run's model is to answer a request.
pub const HANDED_ON: u16 = 204;

/// A run's place in a launch that it shares with others.
#[derive(Clone, Copy, Debug)]
pub struct Seat {
    /// The number by which the host knows the run's one server.
    pub server: ServerId,
    pub is_last: bool,
}

#[derive(Default)]
pub struct Model {
    /// It also replies to `connect` and `close`, since no adapter does.
    is_whole_application: bool,
    manner: Manner,
    seat: Option<Seat>,
    /// Every tool that the servers have listed so far.
    listed: Vec<Listed>,
    instructions: Option<String>,
    /// The text of each message in the latest result of `prompts/get`.
    prompt_texts: Vec<String>,
    /// The latest entry of the record that it has read.
    read: Seq,
    requests: usize,
    held: Option<Turn>,
    /// The commands that have no reply yet, oldest first.
    commands: VecDeque<(u64, ServerId, Command)>,
    /// The calls that the oldest commands made it ask for.
    asked: Option<Asked>,
    /// The commands that end its turn and have no reply yet.
    endings: Vec<(u64, Command)>,
    /// The id of its latest call of the host's finishing tool.
    finish_id: Option<String>,
    /// How the host has left its model for good, by exiting or by ending its turn.
    exit: Option<String>,
    /// A request has offered it the server's tools.
    has_had_tools: bool,
    replies: VecDeque<(u64, Outcome)>,
}

/// A request that waits for its answer.
struct Turn {
    link: Link,
    form: Form,
    tools: Vec<Found>,
    reader: Option<Reader>,
    /// The calls of the host's own tools that `Manner` names, if they can be made now.
    first: Option<Call>,
    finish: Option<Call>,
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
    pub fn new(is_whole_application: bool, manner: Manner, seat: Option<Seat>) -> Model {
        Model { is_whole_application, manner, seat, ..Model::default() }
    }

    pub fn serves(method: &str, path: &str) -> bool {
        method == "POST" && path.strip_prefix(MODEL_PATH).and_then(Endpoint::at).is_some()
    }

    /// Takes a request that it [serves](Model::serves).
    pub fn receive(&mut self, link: Link, path: &str, body: &[u8], out: &mut Outbox) -> Option<Observation> {
        let endpoint = Endpoint::at(path)?;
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
        let form = Form::new(endpoint, &body, self.seat.map_or(ServerId::MAIN, |seat| seat.server), self.requests);
        let mut prompt = Prompt::read(form.api, &body);
        let turn = self.turn(link, form, &prompt);
        // A host may indent a text.
        let holds = |text: &String| text.lines().all(|line| prompt.has_text(line));
        let request = ModelRequest {
            api: turn.form.api,
            tools: turn.tools.iter().map(Found::offered).collect(),
            other_tools: prompt.tools.len() - turn.tools.iter().filter(|tool| tool.is_declared()).count(),
            has_instructions: self.instructions.as_ref().is_some_and(holds),
            lost_messages: (0..self.prompt_texts.len()).filter(|place| !holds(&self.prompt_texts[*place])).collect(),
            result: self.take_result(&mut prompt),
            whole: Whole { body, declared: prompt.tools.iter().map(|tool| tool.full_name()).collect() },
        };
        self.has_had_tools |= request.concerns_the_server();
        if request.concerns_the_server() && self.held.is_none() && self.asked.is_none() {
            self.held = Some(turn);
        } else {
            self.end_turn(turn, out);
        }
        let view = json!({"model": request});
        let seq = out.event(Peers::MAIN, Event::Model(Box::new(request)));
        Some(Observation { seq, view, held: None, session: 0 })
    }

    fn turn(&self, link: Link, form: Form, prompt: &Prompt) -> Turn {
        let Manner { finish, call, first } = &self.manner;
        let [finish, call, first] = [finish, call, first].map(|tool| tool.as_ref()?.offered_in(prompt));
        let has_finished =
            prompt.results.last().zip(self.finish_id.as_ref()).is_some_and(|((id, _), own)| id.contains(own));
        Turn {
            link,
            form,
            tools: tools::find(prompt, &self.listed, call.as_ref(), self.seat.map(|seat| seat.server)),
            reader: Reader::find(prompt),
            first,
            finish: finish.filter(|_| !has_finished),
            results: prompt.results.len(),
        }
    }

    fn end_turn(&mut self, turn: Turn, out: &mut Outbox) {
        if turn.finish.is_some() {
            self.finish_id = Some(turn.form.call_id(0));
        }
        let answer = turn.finish.map_or(Answer::Text(LAST_WORDS), |call| Answer::Calls(vec![call]));
        respond(turn.link, turn.form.write(&answer), out);
    }

    /// The host has ended its turn by itself. `Err` says that its recipe is to blame.
    pub fn lose_turn(&mut self) -> Result<(), &'static str> {
        self.exit = Some("ended its turn".to_owned());
        if self.has_had_tools {
            return Ok(());
        }
        Err("the command under `turns` prompted its model without the server's tools; have it wait for its servers")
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
                if command.ends_turn() {
                    self.endings.push((*id, command.clone()));
                }
                if self.is_whole_application || matches!(command, Command::Request(_)) {
                    self.commands.push_back((*id, server, command.clone()));
                }
            }
            // The application has replied in the model's place.
            What::Event(Event::Reply { id, .. }) if self.endings.iter().any(|(ending, _)| ending == id) => {
                self.endings.retain(|(ending, _)| ending != id);
                self.commands.retain(|(own, ..)| own != id);
                for _ in self.asked.take().iter().flat_map(|asked| &asked.call_ids) {
                    self.reply(failure(FailureKind::Client, "the turn has ended"));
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
        if let Some(messages) = result["messages"].as_array() {
            let text_of = |message: &Value| message["content"]["text"].as_str().unwrap_or_default().to_owned();
            self.prompt_texts = messages.iter().map(text_of).collect();
        }
        for tool in result["tools"].as_array().into_iter().flatten() {
            let Some(name) = tool["name"].as_str() else { continue };
            let description = tool["description"].as_str().unwrap_or_default().to_owned();
            match self.listed.iter_mut().find(|listed| listed.server == server && listed.name == name) {
                Some(listed) => listed.description = description,
                None => self.listed.push(Listed { server, name: name.to_owned(), description }),
            }
        }
        // Which server is first to list differs from run to run.
        self.listed.sort_by_key(|listed| listed.server);
        if let Some(asked) = &mut self.asked
            && ["content", "structuredContent", "contents"].iter().any(|member| result.get(member).is_some())
        {
            asked.results.push(result.clone());
        }
    }

    /// Takes the oldest command as far as it can go now.
    fn carry_out(&mut self, out: &mut Outbox) {
        if let Some(turn) = self.held.take_if(|_| !self.endings.is_empty()) {
            if self.seat.is_some_and(|seat| !seat.is_last) {
                respond(turn.link, HttpResponse { status: HANDED_ON, ..HttpResponse::default() }, out);
            } else {
                self.end_turn(turn, out);
            }
            // An adapter's next prompt may overtake its reply.
            self.endings.retain(|(_, command)| self.is_whole_application || *command != Command::NextPrompt);
        }
        let Some((_, _, command)) = self.commands.front() else { return };
        match (command, &self.exit) {
            (Command::Close, Some(_)) => self.reply(Outcome::Ok(json!({}))),
            (command, None) if command.ends_turn() => {}
            (_, Some(how)) => self.reply(failure(FailureKind::Client, &format!("the host {how}"))),
            (Command::Connect(_), None) if self.held.is_some() => self.reply(Outcome::Ok(json!({}))),
            (Command::Connect(_), None) => {}
            (Command::Request(_), None) => self.ask_for_calls(out),
            (_, None) => self.reply(failure(FailureKind::Unsupported, "a model can only make requests")),
        }
    }

    /// Answers the held request, if there is one, with the calls of the oldest commands.
    fn ask_for_calls(&mut self, out: &mut Outbox) {
        let Some(turn) = &self.held else { return };
        let mut calls = Vec::new();
        for (_, server, command) in &self.commands {
            let Command::Request(request) = command else { break };
            let known_as = self.seat.map_or(*server, |seat| seat.server);
            if let Some(first) = turn.first.as_ref().filter(|_| self.manner.first.take().is_some()) {
                let call = first.about(&server_name(known_as), tool_of(request), &arguments_of(request));
                respond(turn.link, turn.form.write(&Answer::Calls(vec![call])), out);
                return self.held = None;
            }
            match turn.call_for(*server, known_as, request) {
                Ok(call) => calls.push(call),
                Err(_) if !calls.is_empty() => break,
                Err((kind, cause)) => return self.reply(failure(kind, &cause)),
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
        let beside = ToolResult {
            texts: prompt.texts_after.remove(&prompt.results.len()).unwrap_or_default(),
            ..ToolResult::default()
        };
        if let (Some((_, told)), [result]) = (prompt.results.last_mut(), &asked.results[..]) {
            told.texts.extend(moved_texts(result, told, &beside));
        }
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

impl Turn {
    /// The call that makes the host send `request` to `server`, which it knows by the number `known_as`, or why
    /// there is none.
    fn call_for(&self, server: ServerId, known_as: ServerId, request: &Request) -> Result<Call, (FailureKind, String)> {
        let unsupported = |cause: &str| (FailureKind::Unsupported, cause.to_owned());
        match request.method.as_str() {
            "tools/call" => {
                let name = tool_of(request);
                let tool = self.tools.iter().find(|found| found.server == server && found.tool == name);
                let cause = format!("the host does not offer its model `{name}`");
                tool.map(|tool| tool.call(known_as, arguments_of(request))).ok_or((FailureKind::Client, cause))
            }
            "resources/read" => {
                let call = self.reader.as_ref().and_then(|reader| reader.call(known_as, &request.params["uri"]));
                call.ok_or_else(|| unsupported("the host gives its model no tool for reading this server's resources"))
            }
            _ => Err(unsupported("a model can only call tools and read resources")),
        }
    }
}

fn tool_of(request: &Request) -> &str {
    request.params["name"].as_str().unwrap_or_default()
}

fn arguments_of(request: &Request) -> Value {
    request.params.get("arguments").cloned().unwrap_or_else(|| json!({}))
}

/// The texts and URIs of the server's `result` that the host has not `told` in the result, but in a message `beside` it.
fn moved_texts(result: &Value, told: &ToolResult, beside: &ToolResult) -> Vec<String> {
    let blocks = result["content"].as_array().into_iter().flatten().map(|block| block.get("resource").unwrap_or(block));
    let texts = blocks.filter_map(|block| block["text"].as_str().or(block["uri"].as_str()));
    texts.filter(|text| !told.has_text(text) && beside.has_text(text)).map(str::to_owned).collect()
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
    let blocks = result["content"].as_array().or(result["contents"].as_array()).into_iter().flatten();
    let mut texts: Vec<_> = blocks.filter_map(|block| block["text"].as_str().map(str::to_owned)).collect();
    texts.extend(result.get("structuredContent").map(Value::to_string));
    // Hosts cut long results short.
    let has_beginning = |text: &String| told.has_text(&text[..text.floor_char_boundary(BEGINNING_BYTES)]);
    texts.is_empty() || texts.iter().any(has_beginning)
}

fn failure(kind: FailureKind, message: &str) -> Outcome {
    Outcome::Error(Failure {
        kind,
        message: message.to_owned(),
        code: Value::Null,
        data: Value::Null,
        details: Value::Null,
    })
}

fn respond(link: Link, response: HttpResponse, out: &mut Outbox) {
    let HttpResponse { status, headers, body } = response;
    out.output(link, Output::Respond { status, headers, body: Some(body.into()) });
}
