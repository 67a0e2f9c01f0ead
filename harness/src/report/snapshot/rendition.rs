//! One run as lines of text, in the order of cause and not of arrival.
//!
//! The steps of the case give the order. Each answer stands under its request, and each call just before the first step
//! that concerns it. What the client sends at a time of its own choosing is left out unless a step waited for it.

use std::{collections::HashMap, sync::LazyLock};

use serde_json::{Value, json};

use super::{
    commands, heads,
    normalise::{Normaliser, Surroundings, kind},
    oauth,
    told::{self, Told},
};
use crate::{
    case::{Case, Do, Verb},
    conversation::pairing::OpenRequests,
    protocol::{
        Kind, Message, Side, Transport,
        id::Id,
        json,
        message::{CALLS, members},
    },
    text::printable,
    transcript::{
        ByPeers, ClientId, Entry, Event, Exchange, Frame, Link, LinkChange, Peers, Seq, What,
        adapter::{Command, Outcome},
        step::{Miss, StepOutcome, StepResult},
    },
};

const CLIENT: &str = "client →";
const SERVER: &str = "server ←";
const APPLICATION: &str = "app     ";
const MODEL: &str = "model  ←";

/// A launched client lists directories of its own.
static DIRECTORIES: LazyLock<Vec<(String, &str)>> = LazyLock::new(|| {
    let directories = [(std::env::current_dir().ok(), "/<cwd>"), (std::env::home_dir(), "/<home>")];
    directories.into_iter().filter_map(|(path, name)| Some((path?.to_str()?.to_owned(), name))).collect()
});

struct Writer<'a> {
    normaliser: Normaliser,
    told: Told<'a>,
    transport: Transport,
    revision: String,
    /// The case's suite version. What was added to renditions later applies only to later cases.
    since: u32,
    statuses: HashMap<Seq, u16>,
    /// The case gives one of its requests the id of a call.
    collides: bool,
    /// The case itself gives one of its requests empty `params`.
    spells_empty_params: bool,
    /// The application has given the client a time limit.
    has_time_limit: bool,
    /// The case is about what reaches the model.
    shows_model: bool,
    has_several_servers: bool,
    /// The case is about errors, so it shows what each request of a login carries, and the words of the client's own.
    shows_errors: bool,
    /// The first line that came after the latest step.
    step_start: usize,
    lines: Vec<String>,
    /// The client's unanswered requests.
    calls: Vec<Call>,
    /// The server's unanswered requests, each with the line for its answer.
    questions: ByPeers<OpenRequests<usize>>,
    /// Those of the entry being written.
    peers: Peers,
    /// The name of that entry's server, in a case that has `servers`.
    server_name: Option<String>,
    /// The server has restarted, and nobody has spoken since. Which streams were open for it to end is a race.
    has_just_restarted: bool,
}

struct Call {
    peers: Peers,
    seq: Seq,
    session: usize,
    link: Link,
    message: Value,
    shown: bool,
    /// The client may have left before the response, so whether that was sent is a race.
    abandoned: bool,
}

pub fn rendition(entries: &[Entry], case: &Case, surroundings: &Surroundings) -> String {
    let Some(What::Event(Event::Begin(begin))) = entries.first().map(|entry| &entry.what) else { return String::new() };
    let collides = case.steps.iter().any(|step| match &step.verb {
        Verb::Ask(ask) => {
            ask.questions.iter().filter_map(|question| question.id.as_ref()?.as_str()).any(|id| id.starts_with('$'))
        }
        _ => false,
    });
    let spells_empty_params = case.steps.iter().any(|step| match &step.verb {
        Verb::Ask(ask) => ask.questions.iter().any(|question| question.params == Some(json!({}))),
        _ => false,
    });
    let directories = if begin.mode == crate::transcript::Mode::Driven { &[][..] } else { &DIRECTORIES };
    let mut writer = Writer {
        normaliser: Normaliser::new(surroundings, directories),
        // An error may name the place of the library's own files.
        told: Told::new(begin, entries, Normaliser::new(surroundings, &DIRECTORIES)),
        transport: begin.transport,
        revision: begin.revision.map(|revision| revision.to_string()).unwrap_or_default(),
        since: case.since,
        statuses: heads::statuses(entries),
        collides,
        spells_empty_params,
        has_time_limit: false,
        shows_model: case.client.model,
        has_several_servers: !case.servers.is_empty(),
        shows_errors: case.client.errors && !begin.proxy,
        step_start: 0,
        lines: Vec::new(),
        calls: Vec::new(),
        questions: ByPeers::new(case.peers(), |_| OpenRequests::default()),
        peers: Peers::MAIN,
        server_name: None,
        has_just_restarted: false,
    };
    for (seq, entry) in (1..).zip(entries) {
        writer.peers = entry.peers;
        writer.server_name = entry.server_name(&begin.case.servers).map(String::from);
        writer.has_just_restarted &= !matches!(entry.what, What::Frame(_));
        match &entry.what {
            What::Frame(frame) => writer.frame(seq, frame),
            What::Event(event) => writer.event(event),
        }
        if matches!(&entry.what, What::Event(event) if event.ends_the_steps()) {
            break;
        }
    }
    if case.steps.iter().any(|step| matches!(step.verb, Verb::Do(Do::Together(_)))) {
        sort_answered_calls(&mut writer.lines);
    }
    writer.lines.iter().map(|line| format!("{}\n", printable(line))).collect()
}

/// Calls that are made together arrive in any order. So neighbouring calls are sorted, each with its response.
fn sort_answered_calls(mut lines: &mut [String]) {
    let is_answered_call =
        |[call, next]: &&[String; 2]| call.starts_with(&format!("{CLIENT} tools/call")) && next.starts_with(SERVER);
    while !lines.is_empty() {
        let pairs = lines.as_chunks_mut::<2>().0;
        let count = pairs.iter().take_while(is_answered_call).count();
        pairs[..count].sort();
        lines = &mut lines[(2 * count).max(1)..];
    }
}

impl Writer<'_> {
    fn line(&self, speaker: &str, text: &str) -> String {
        let client = if self.peers.client == ClientId::FIRST { "" } else { "(other) " };
        let server = self.server_name.as_ref().map(|name| format!("[{name}] ")).unwrap_or_default();
        format!("{speaker} {client}{server}{text}")
    }

    fn write(&mut self, speaker: &str, text: &str) {
        self.lines.push(self.line(speaker, text));
    }

    /// `tools/call id=1 {…}`, `result id=1 {…}`. `id` is how to show the id.
    fn message(&self, message: &Value, id: impl Fn(&Value) -> String) -> String {
        let normal = self.normaliser.value(message);
        let (name, body) = match message.kind() {
            Kind::Response if message.get("error").is_some() => ("error", normal.get("error")),
            Kind::Response => ("result", normal.get("result")),
            _ => (
                message.method(),
                normal.get("params").filter(|params| **params != json!({}) || message.kind() == Kind::Request),
            ),
        };
        let http = normal.get("http").map(|http| format!("http {http}"));
        let words = [
            Some(name.to_owned()),
            message.get("id").map(|value| format!("id={}", id(value))),
            body.map(Value::to_string),
            http,
        ];
        words.into_iter().flatten().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    }

    /// An id of the server's, which is the case's own unless it was borrowed from a call.
    fn server_id(&self, id: &Value) -> String {
        let borrowed = self.collides
            && self.calls.iter().any(|call| CALLS.contains(&call.message.method()) && call.message["id"] == *id);
        if borrowed { "<that of the call>".to_owned() } else { id.to_string() }
    }

    /// Shows the calls that are `wanted` and have not been shown, without what every request carries.
    fn show_calls(&mut self, wanted: impl Fn(&Call) -> bool) {
        let mut lines = Vec::new();
        for index in 0..self.calls.len() {
            let call = &self.calls[index];
            if !call.shown && call.peers == self.peers && CALLS.contains(&call.message.method()) && wanted(call) {
                let mut message = call.message.clone();
                if let Some(params) = message["params"].as_object_mut() {
                    params.retain(|key, value| key != "_meta" && *value != json!({}));
                }
                lines.push(self.line(CLIENT, &self.message(&message, kind)));
                self.calls[index].shown = true;
            }
        }
        lines.sort();
        self.lines.extend(lines);
    }

    fn frame(&mut self, seq: Seq, frame: &Frame) {
        let Ok(document) = json::read(&frame.bytes) else { return };
        let batch = if document.value.is_array() { " (in a batch)" } else { "" };
        for message in members(document.value) {
            let peers = self.peers;
            let id = Id::of(&message["id"]);
            match (frame.from, message.kind()) {
                (Side::Client, Kind::Request) => self.calls.push(Call {
                    peers,
                    seq,
                    session: frame.session,
                    link: frame.link,
                    message,
                    shown: false,
                    abandoned: self.has_time_limit,
                }),
                (Side::Client, Kind::Response) => {
                    if let Some(line) = self.questions[peers].pair(&message, true) {
                        let mut text = self.message(&message, |id| self.server_id(id));
                        if let Some(words) = message["error"]["message"].as_str().filter(|_| self.shows_errors) {
                            text += &format!(" {}", self.told.wording(words));
                        }
                        self.lines[line] = self.line(CLIENT, &(text + batch));
                    }
                }
                (Side::Server, Kind::Response) => {
                    let is_it = |call: &Call| {
                        (call.peers, call.session) == (peers, frame.session) && Id::of(&call.message["id"]) == id
                    };
                    self.show_calls(is_it);
                    let call = self.calls.iter().position(is_it).map(|index| self.calls.remove(index));
                    if call.is_some_and(|call| call.shown && !call.abandoned) {
                        self.server_response(message);
                    }
                }
                (Side::Server, kind) => {
                    self.show_calls(|_| true);
                    self.write(SERVER, &(self.message(&message, |id| self.server_id(id)) + batch));
                    if kind == Kind::Request {
                        self.questions[peers].open(&message["id"], self.lines.len());
                        self.write(CLIENT, "(no answer)");
                    }
                }
                (Side::Client, _) => {}
            }
        }
    }

    /// Leaves out what the server adds by revision, so that revisions fold together.
    fn remove_routine_members(&self, result: &mut Value) {
        if let Some(result) = result.as_object_mut() {
            let is_routine = |key: &str, value: &Value| {
                matches!(key, "ttlMs" | "cacheScope" | "_meta")
                    || key == "resultType" && value == "complete"
                    || *value == *self.revision
            };
            result.retain(|key, value| !is_routine(key, value));
        }
    }

    fn server_response(&mut self, mut message: Value) {
        if let Some(result) = message.get_mut("result") {
            self.remove_routine_members(result);
        }
        if !self.spells_empty_params
            && let Some(requests) = message.pointer_mut("/result/inputRequests").and_then(Value::as_object_mut)
        {
            for request in requests.values_mut().filter_map(Value::as_object_mut) {
                request.retain(|key, value| key != "params" || *value != json!({}));
            }
        }
        self.write(SERVER, &self.message(&message, kind));
    }

    fn event(&mut self, event: &Event) {
        match event {
            Event::Command { command, .. } => self.command(command),
            Event::Step(step) => {
                self.step(step);
                self.step_start = self.lines.len();
            }
            Event::Exchange(exchange) => self.login_request(exchange),
            Event::Model(request) if self.shows_model => {
                for line in request.outline(self.has_several_servers) {
                    self.write(MODEL, &line);
                }
            }
            Event::HttpResponse { link, status: status @ 300.., .. } => {
                self.show_calls(|call| call.link == *link);
                if self
                    .calls
                    .iter()
                    .position(|call| call.link == *link)
                    .is_some_and(|index| self.calls.remove(index).shown)
                {
                    self.write(SERVER, &format!("HTTP {status}"));
                }
            }
            Event::ServerRestarted {} => {
                self.show_calls(|_| true);
                self.calls.retain(|call| call.peers != self.peers);
                self.write(SERVER, "restarts");
                self.has_just_restarted = true;
            }
            Event::ServerStarted(start) => {
                // Some clients start one server to probe, and another to use.
                let line = self.line(CLIENT, &start.describe());
                if !self.lines.contains(&line) {
                    self.lines.push(line);
                }
            }
            Event::Link { link, change, .. } if change.is_by_server() && !self.has_just_restarted => {
                self.show_calls(|_| true);
                // The client may use these ids again with the next process.
                if self.since >= 3 && self.transport == Transport::Stdio {
                    self.calls.retain(|call| call.link != *link);
                }
                self.write(SERVER, change.describe(self.transport));
            }
            _ => {}
        }
    }

    /// Equal requests stand once, since how often a client repeats one may be a race. In a case that shows what they
    /// carry, they stand once for each step.
    fn login_request(&mut self, exchange: &Exchange) {
        let text = if self.shows_errors { Some(oauth::whole(exchange)) } else { oauth::outline(exchange) };
        let Some(line) = text.map(|text| self.line(CLIENT, &text)) else { return };
        let earlier = if self.shows_errors { &self.lines[self.step_start..] } else { &self.lines };
        if !earlier.contains(&line) {
            self.lines.push(line);
        }
    }

    fn step(&mut self, step: &StepResult) {
        let is_excused = step.rule.is_none() || step.optional && step.miss().is_some_and(Miss::is_giving_up);
        if step.miss().is_some() && is_excused {
            return;
        }
        // No response may ever come to show it.
        self.show_calls(|call| call.abandoned && Some(call.seq) != step.about);
        if let StepOutcome::Returned { command, ok } = &step.outcome {
            self.write(APPLICATION, &format!("{command} {}", if *ok { "succeeds" } else { "fails" }));
            return self.told(step);
        }
        let Some(seen) = &step.seen else { return };
        if let Some(event) = seen.get("event") {
            let change = serde_json::from_value::<LinkChange>(event.clone());
            return self.write(CLIENT, change.map_or("", |change| change.describe(self.transport)));
        }
        // An answer is under its request already.
        if seen.kind() != Kind::Response && seen.get("ok").is_none() {
            self.expected(step.about, seen, step.miss().is_some());
        }
        self.told(step);
    }

    /// Shows the reply that the step looked at, if it did, unless that only repeats a message.
    fn told(&mut self, step: &StepResult) {
        let text = match step.about.and_then(|seq| self.told.reply(seq)) {
            Some(Outcome::Ok(result)) => {
                let result = result.get("params").unwrap_or(result);
                let mut bare = result.clone();
                self.remove_routine_members(&mut bare);
                let bare = self.normaliser.value(&bare).to_string();
                let is_news = bare != "{}" && !self.lines.iter().any(|line| line.ends_with(&bare));
                is_news.then(|| self.told.result(result))
            }
            Some(Outcome::Error(failure)) => self.told.error(failure),
            None => None,
        };
        if let Some(text) = text {
            self.write(told::LABEL, &text);
        }
    }

    fn expected(&mut self, about: Option<Seq>, seen: &Value, missed: bool) {
        let is_it = |call: &Call| Some(call.seq) == about;
        // A step about a call's headers adds them to the call, and any other step shows the whole message.
        match seen.get("http").filter(|_| CALLS.contains(&seen.method())) {
            Some(http) => {
                self.show_calls(is_it);
                self.write(CLIENT, &self.message(&json!({"http": http}), kind));
            }
            None if missed && CALLS.contains(&seen.method()) => self.show_calls(is_it),
            None if self.since >= 2 => self.write(CLIENT, &self.message(&heads::without_own_meta(seen), kind)),
            None => self.write(CLIENT, &self.message(seen, kind)),
        }
        if self.since >= 2
            && heads::has_all_headers(seen)
            && let Some(status) = about.and_then(|seq| self.statuses.get(&seq))
        {
            self.write(SERVER, &format!("HTTP {status}"));
        }
        for call in self.calls.iter_mut().filter(|call| is_it(call)) {
            call.shown = true;
        }
    }

    fn command(&mut self, command: &Command) {
        match command {
            Command::Connect(connect) => self.has_time_limit |= connect.timeout_ms.is_some(),
            Command::Request(request) => self.has_time_limit |= request.timeout_ms.is_some(),
            // Over HTTP the client may close the stream. On any transport it may also cancel a request that it made on
            // the call's behalf, such as `tasks/get`.
            Command::Cancel { .. } => {
                for call in &mut self.calls {
                    call.abandoned |= self.transport == Transport::Http || !CALLS.contains(&call.message.method());
                }
            }
            // Whether a later answer still gets out is a race.
            Command::Close if self.since >= 3 => self.questions[self.peers] = OpenRequests::default(),
            _ => {}
        }
        let text = commands::describe(command, &self.normaliser);
        if text.is_some() || *command == Command::Close {
            self.show_calls(|_| true);
        }
        if let Some(text) = text {
            self.write(APPLICATION, &text);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simulation::{WORKSPACE, cell, inline_case, play};

    #[test]
    fn an_answer_that_races_with_the_close_is_not_shown() {
        let case = inline_case("title: t\nsince: 3\nsteps:\n- ask: ping\n- do: close\n");
        let shown = |entries: &[Entry]| rendition(entries, &case, &Surroundings { workspace: WORKSPACE, bait: "/b" });
        let mut entries = play(&case, cell("stdio 2025-11-25"), &[], 0).1;
        assert!(shown(&entries).contains("client → result id=1001 {}"), "{}", shown(&entries));

        let is_close =
            |entry: &Entry| matches!(entry.what, What::Event(Event::Command { command: Command::Close, .. }));
        let is_from_client = |entry: &Entry| matches!(&entry.what, What::Frame(frame) if frame.from == Side::Client);
        let close = entries.iter().position(is_close).unwrap();
        let answer = entries[..close].iter().rposition(is_from_client).unwrap();
        entries[answer..=close].rotate_left(1);
        assert!(shown(&entries).contains("client → (no answer)"), "{}", shown(&entries));
    }

    #[test]
    fn neighbouring_calls_are_sorted_with_their_responses() {
        let lines = |order: [&str; 3]| {
            let pair = |name: &str| [format!("{CLIENT} tools/call {name}"), format!("{SERVER} result {name}")];
            let other = [format!("{MODEL} result")];
            [&other[..], &pair(order[0]), &pair(order[1]), &other, &pair(order[2])].concat()
        };
        let mut arrived = lines(["c", "b", "a"]);
        sort_answered_calls(&mut arrived);
        assert_eq!(arrived, lines(["b", "c", "a"]));
    }
}
