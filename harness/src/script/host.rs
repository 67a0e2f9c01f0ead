//! The script for `serve`: one connection of a host's, on which tools run the cases and tell the verdict.

use std::{collections::VecDeque, rc::Rc};

use serde_json::{Value, json};

use super::{
    NEEDS_ADAPTER, answers,
    io::{Action, Input, Outbox, Patience},
    player::Player,
    server::Server,
    stage::{Places, Stage},
};
use crate::{
    case::{Ask, Case, Question, Reply, ServerSetup, Step, Verb},
    outcome::{Cell, Run, Verdict},
    protocol::{
        Message, Transport,
        message::{LIST_CHANGED, ROOTS},
    },
    transcript::{Event, Expectation, Heading, Mode},
};

const CHECKS: &str = "run_checks";
const CHANGE: &str = "check_roots_change";
const VERDICT: &str = "show_verdict";

/// The case that asks as soon as the handshake is over, and the one whose steps take a person here.
const AFTER_HANDSHAKE: &str = "roots/list-after-handshake";
const CHANGED: &str = "roots/list-changed";

/// Clients give up after about ten rounds in one call.
const ROUNDS_PER_CALL: usize = 8;

pub struct Host {
    cases: Vec<Rc<Case>>,
    stage: Stage,
    /// The session that the fields below are about.
    session: Option<usize>,
    /// The cases that have not been played on it.
    remaining: VecDeque<Rc<Case>>,
    greeted: bool,
    /// The latest list, the list when the person was asked for a change, and whether one has been announced since.
    roots: Option<Value>,
    before_change: Option<Value>,
    announced: bool,
    change_judged: bool,
    task: Option<Task>,
}

/// What the server is busy with. Other calls wait their turn.
struct Task {
    /// The tool call that it is for, if any: its key and its message.
    call: Option<(u64, Value)>,
    player: Option<Player>,
    rounds: usize,
    state: State,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Greeting,
    Checking {
        interactive: bool,
    },
    Comparing,
    /// The list has changed, and the announcement may yet come.
    AwaitingAnnouncement,
}

fn tools() -> Vec<Value> {
    let tool = |name, description, properties| json!({"name": name, "description": description, "inputSchema": {"type": "object", "properties": properties}});
    let interactive =
        json!({"type": "boolean", "description": "Also check sampling and elicitation, which prompt the user."});
    vec![
        tool(
            CHECKS,
            "Tests this MCP client for conformance and returns the verdict.",
            json!({"interactive": interactive}),
        ),
        tool(
            CHANGE,
            "Tests changes of roots. Call it, pass its instructions on to the user, then call it again.",
            json!({}),
        ),
        tool(VERDICT, "Returns the verdict on this MCP client so far.", json!({})),
    ]
}

impl Host {
    /// The run that holds all that happens outside the cases.
    pub fn heading() -> Heading {
        Heading::new("serve/connection", "Everything that the host sent outside the cases")
    }

    /// The run of a case that has not been played on a host with these `capabilities`, which says how it could be.
    pub fn unplayed(case: &Case, cell: Cell, capabilities: &Value) -> Run {
        let advice = match case.id.as_str() {
            CHANGED => format!("call the tool {CHANGE} before and after a change of roots"),
            _ if case.asks_alone() && case.fits_in_a_call() => {
                "the GET stream, which is optional, did not open".to_owned()
            }
            _ if case.needs_adapter() => NEEDS_ADAPTER.to_owned(),
            _ if !case.fits_in_a_call() || ends_the_call(case, cell) => {
                "it needs a connection of its own, which `mcp-proctor run --launch` gives it".to_owned()
            }
            _ if case.is_interactive() => format!("call the tool {CHECKS} with interactive set"),
            _ => format!("call the tool {CHECKS}"),
        };
        let (verdict, reason) = match case.unsuited(capabilities, false) {
            Some(reason) => (Verdict::NotApplicable, reason),
            None => (Verdict::NotObserved, advice),
        };
        Run { title: case.title.clone(), reason: Some(reason), ..Run::new(&case.id, cell, verdict) }
    }

    pub fn new(cases: Vec<Rc<Case>>, transport: Transport) -> Host {
        let setup = ServerSetup { tools: tools(), ..ServerSetup::default() };
        let mut server = Server::new(0, None, transport, setup);
        server.watches_get = true;
        let stage = Stage::new(Mode::Served, vec![server], Places::default());
        let (roots, before_change, remaining) = (None, None, VecDeque::new());
        Host {
            cases,
            stage,
            session: None,
            remaining,
            greeted: false,
            roots,
            before_change,
            announced: false,
            change_judged: false,
            task: None,
        }
    }

    /// `verdict` is given the actions so far, and returns the verdict as text once they are recorded.
    pub fn handle(&mut self, input: Input, verdict: &mut dyn FnMut(Vec<Action>) -> String) -> Vec<Action> {
        let time_up = matches!(input, Input::TimeUp);
        if let Input::Broken(reason) = input {
            self.out().event(0, Event::error(reason));
        } else if let Input::Wire { link, event, .. } = input {
            let seen = self.stage.out.seq;
            let server = &mut self.stage.servers[0];
            server.receive(link, event, &mut self.stage.out);
            for view in server.inbox.iter().filter(|heard| heard.seq > seen).map(|heard| &heard.view) {
                self.announced |= view.method() == LIST_CHANGED;
                let answers = view.params()["inputResponses"].as_object().into_iter().flat_map(|all| all.values());
                let listed = answers.chain([&view["result"]]).find_map(|result| result["roots"].as_array());
                self.roots = listed.map(|roots| sorted(roots)).or(self.roots.take());
            }
        }
        if let Some(player) = self.task.as_mut().and_then(|task| task.player.as_mut()).filter(|_| time_up) {
            player.time_up();
        }
        let mut time_up = time_up;
        while let Some(task) = self.task.take().or_else(|| self.next_task(verdict)) {
            self.task = self.work(task, std::mem::take(&mut time_up), verdict);
            if self.task.is_some() {
                break;
            }
        }
        if self.task.is_none() {
            self.stage.servers[0].clear_inbox();
        }
        self.stage.out.take()
    }

    fn out(&mut self) -> &mut Outbox {
        &mut self.stage.out
    }

    fn cell(&self) -> Cell {
        Cell { revision: self.stage.servers[0].revision(), transport: self.stage.servers[0].transport }
    }

    fn capabilities(&self) -> Value {
        self.stage.servers[0].session().capabilities.clone().unwrap_or_default()
    }

    fn next_task(&mut self, verdict: &mut dyn FnMut(Vec<Action>) -> String) -> Option<Task> {
        let server = &self.stage.servers[0];
        if self.session != Some(server.main) && server.session().capabilities.is_some() {
            (self.session, self.greeted, self.before_change) = (Some(server.main), false, None);
            self.roots = None;
            self.remaining = self.cases.iter().filter(|case| case.fits_in_a_call()).cloned().collect();
        }
        let task = |call, state| Some(Task { call, player: None, rounds: 0, state });
        if !self.greeted && server.session().initialized && server.can_send(None) {
            self.greeted = true;
            return task(None, State::Greeting);
        }
        loop {
            let held = self.stage.servers[0].held.iter_mut().find(|held| !held.claimed)?;
            held.claimed = true;
            let (key, message) = (held.key, held.message.clone());
            let interactive = message.params()["arguments"]["interactive"] == true;
            match message.target().as_str().filter(|_| message.method() == "tools/call") {
                // A retry that comes after its case gave up has no question to answer.
                Some(CHECKS | CHANGE | VERDICT) if message.is_retry() => self.tell(key, "", verdict),
                Some(CHECKS | answers::TOOL) if !message.is_retry() => {
                    return task(Some((key, message)), State::Checking { interactive });
                }
                Some(CHANGE) => return task(Some((key, message)), State::Comparing),
                Some(VERDICT) => self.tell(key, "", verdict),
                Some(name) if name != answers::TOOL => {
                    let error = Some(json!({"code": -32602, "message": "Unknown tool"}));
                    self.stage.servers[0].reply(key, &Reply { error, ..Reply::default() }, &mut self.stage.out);
                }
                _ => self.stage.servers[0].reply(key, &Reply::default(), &mut self.stage.out),
            }
        }
    }

    /// Gives the task back if it is waiting for something.
    fn work(&mut self, mut task: Task, time_up: bool, verdict: &mut dyn FnMut(Vec<Action>) -> String) -> Option<Task> {
        loop {
            if let Some(player) = &mut task.player {
                if !player.advance(&mut self.stage) {
                    return Some(task);
                }
                let retried = player.open_call().zip(task.call.take());
                task.call = retried.map(|(key, (_, message))| (key, message));
                let stalled = player.stalled;
                task.player = None;
                if task.state == State::Comparing {
                    return self.compare(task, verdict);
                }
                self.out().event(0, Event::Case(Host::heading()));
                if stalled || task.call.is_none() {
                    return self.conclude(task, verdict);
                }
            }
            let case = match task.state {
                State::AwaitingAnnouncement if !self.announced && !time_up => return Some(task),
                State::AwaitingAnnouncement => return self.judge_change(task, verdict),
                State::Comparing => Some(self.listing_case()),
                State::Greeting => self.take_case(|case| case.id == AFTER_HANDSHAKE),
                State::Checking { interactive } => {
                    let room =
                        if self.cell().revision.is_modern() { ROUNDS_PER_CALL - task.rounds } else { usize::MAX };
                    self.take_case(|case| {
                        rounds(case) <= room && (interactive || !case.is_interactive()) && !is_alone(case)
                    })
                }
            };
            let Some(case) = case else { return self.conclude(task, verdict) };
            task.rounds = (task.rounds + rounds(&case)).min(ROUNDS_PER_CALL);
            self.stage.servers[0].breaks = case.breaks.is_some();
            self.out().event(0, Event::Case(case.heading()));
            task.player = Some(Player::inside(case, task.call.clone()));
        }
    }

    /// The next case that suits the host and is `wanted`.
    fn take_case(&mut self, wanted: impl Fn(&Case) -> bool) -> Option<Rc<Case>> {
        let (cell, capabilities) = (self.cell(), self.capabilities());
        let fits = |case: &Case| case.covers(cell) && !ends_the_call(case, cell);
        self.remaining.retain(|case| fits(case) && case.unsuited(&capabilities, false).is_none());
        self.remaining.remove(self.remaining.iter().position(|case| wanted(case) && self.can_play(case))?)
    }

    /// Asking outside the call takes the GET stream over HTTP, and waiting for an optional stream would only stall the rest.
    fn can_play(&self, case: &Case) -> bool {
        !case.asks_alone() || self.stage.servers[0].can_send(None)
    }

    fn conclude(&mut self, task: Task, verdict: &mut dyn FnMut(Vec<Action>) -> String) -> Option<Task> {
        let (key, message) = task.call?;
        let left = |interactive| {
            let playable = self.remaining.iter().filter(|case| !is_alone(case) && self.can_play(case));
            playable.filter(|case| case.is_interactive() == interactive).count()
        };
        let advice = [
            (message.target() == answers::TOOL, answers::planted_text(&message)),
            (left(false) > 0, format!("{} more to run: call {CHECKS} again.", crate::text::count(left(false), "case"))),
            (
                left(true) > 0,
                format!(
                    "To check sampling and elicitation, which prompt the user, call {CHECKS} with interactive set."
                ),
            ),
            (
                self.roots.is_some() && self.before_change.is_none(),
                format!("To check changes of roots, call {CHANGE}."),
            ),
        ];
        let advice: Vec<_> = advice.into_iter().filter_map(|(applies, text)| applies.then_some(text)).collect();
        self.tell(key, &advice.join("\n"), verdict);
        None
    }

    fn listing_case(&self) -> Rc<Case> {
        let questions = vec![Question { method: ROOTS.to_owned(), ..Question::default() }];
        let steps = vec![Step::new(Verb::Ask(Ask { questions, ..Ask::default() }))];
        Rc::new(Case::of(CHANGED, "A change of roots is announced, and the next list shows it", steps))
    }

    fn compare(&mut self, mut task: Task, verdict: &mut dyn FnMut(Vec<Action>) -> String) -> Option<Task> {
        let text = match (&self.before_change, &self.roots) {
            (_, None) => "The client listed no roots, so there is no change to check.".to_owned(),
            (Some(before), Some(now)) if before != now => {
                task.state = State::AwaitingAnnouncement;
                self.out().push(Action::Wait(Patience::Message));
                return if self.owes_announcement() && !self.announced {
                    Some(task)
                } else {
                    self.judge_change(task, verdict)
                };
            }
            (before, _) => {
                let lead = if before.is_some() { "The roots have not changed yet. " } else { "" };
                self.announced &= before.is_some();
                format!(
                    "{lead}Ask the user to add a folder to the workspace, or to remove one. When they have, call {CHANGE} again."
                )
            }
        };
        self.before_change = self.roots.clone();
        let reason = format!("no change of roots was seen; call the tool {CHANGE} before and after one");
        if !self.change_judged {
            self.out().event(0, Event::Stopped { verdict: Verdict::NotObserved, reason });
        }
        self.out().event(0, Event::Case(Host::heading()));
        self.answer(task.call?.0, text);
        None
    }

    fn owes_announcement(&self) -> bool {
        !self.cell().revision.is_modern() && self.capabilities()["roots"]["listChanged"] == true
    }

    fn judge_change(&mut self, task: Task, verdict: &mut dyn FnMut(Vec<Action>) -> String) -> Option<Task> {
        let event = if self.owes_announcement() {
            let missed = (!self.announced).then(|| format!("the list changed, but {LIST_CHANGED} did not come"));
            let rule = Some("roots/notify-on-change".to_owned());
            self.change_judged = true;
            Event::Expectation(Expectation { missed, rule, about: None, seen: None })
        } else {
            let reason = "the list changed, but only a client that declares roots.listChanged announces that";
            Event::Stopped { verdict: Verdict::NotObserved, reason: reason.to_owned() }
        };
        self.out().event(0, event);
        self.out().event(0, Event::Case(Host::heading()));
        (self.before_change, self.announced) = (self.roots.clone(), false);
        self.tell(task.call?.0, "The roots changed.", verdict);
        None
    }

    /// Answers a call with `lead` and then the verdict.
    fn tell(&mut self, key: u64, lead: &str, verdict: &mut dyn FnMut(Vec<Action>) -> String) {
        let text = verdict(self.stage.out.take());
        self.answer(key, format!("{lead}\n\n{text}").trim().to_owned());
    }

    fn answer(&mut self, key: u64, text: String) {
        let result = [("content".to_owned(), json!([{"type": "text", "text": text}]))].into_iter().collect();
        self.stage.servers[0].breaks = false;
        self.stage.servers[0].reply(key, &Reply { result: Some(result), ..Reply::default() }, &mut self.stage.out);
    }
}

fn sorted(roots: &[Value]) -> Value {
    let uris: std::collections::BTreeSet<_> = roots.iter().filter_map(|root| root["uri"].as_str()).collect();
    uris.into_iter().collect()
}

fn rounds(case: &Case) -> usize {
    case.steps.iter().filter(|step| matches!(step.verb, Verb::Ask(_))).count()
}

/// From 2026-07-28, a case that breaks the rules can only end the call, and the verdict would be lost with it.
fn ends_the_call(case: &Case, cell: Cell) -> bool {
    cell.revision.is_modern() && case.breaks.is_some()
}

fn is_alone(case: &Case) -> bool {
    case.id == AFTER_HANDSHAKE
}
