//! Plays the steps of a case against the services and an application, and records what became of each.
//!
//! The steps become a queue of [`Task`]s. The first task is tried again after every input, until it is done or missed.
//! The player gives no verdicts: what a miss means is for the judge.

mod application;
mod ask;
mod closing;
mod context;
mod disrupt;
mod expect;
mod names;
mod person;
mod questions;
mod reach;
mod restart;
mod results;
mod returns;
mod run;
pub mod served;
#[cfg(test)]
mod tests;
mod together;

use std::{collections::VecDeque, rc::Rc};

use serde_json::Value;

use self::{closing::Evidence, context::Context, expect::Prohibition, questions::Questions};
pub use self::{
    context::{Abilities, Addresses, Conduct, OwnRequest, Reading},
    run::{Ending, WholeRun},
};
use crate::{
    boundary::{Action, Input, TimeLimit},
    case::{Case, Do, Reach, Step, Verb},
    protocol::{Kind, Message},
    services::{
        Observation,
        mcp::{Key, Reply, Request, answers},
    },
    transcript::{
        ByPeers, ClientId, Event, Peers, Seq,
        imitation::Stage,
        step::{Miss, StepResult, WaitEnd},
    },
};

/// What the engine drives: inputs in, actions out.
pub trait Script {
    fn start(&mut self) -> Vec<Action>;
    fn handle(&mut self, input: Input) -> Vec<Action>;
    fn is_over(&self) -> bool;
}

struct Player {
    case: Rc<Case>,
    tasks: VecDeque<Task>,
    operations: Vec<Operation>,
    exchanges: ByPeers<Exchanges>,
    prohibitions: Vec<Prohibition>,
    /// The latest step was a change of roots.
    just_changed_roots: bool,
    /// How many more `input_required` rounds the open call may take, if there is a limit.
    rounds_left: Option<usize>,
    evidence: Evidence,
    wait: Wait,
    /// Something has come from a client.
    has_observed: bool,
    /// A wait for the client ran out.
    timed_out: bool,
    /// The part of a working day that is being played.
    stage: Option<Stage>,
    /// The place of the latest of the case's steps that has begun.
    latest_step: Option<usize>,
    /// A step was missed that the case gives no leave to miss.
    missed: bool,
    /// The steps were cut short.
    stopped: bool,
    /// The client has shown that it does not have the case's extension.
    lacks_extension: bool,
}

/// What the player keeps about what has passed between a client and one of its servers.
#[derive(Default)]
struct Exchanges {
    /// The operation of its open call.
    open_call: Option<usize>,
    /// What it has done since the latest step that could have caused it.
    inbox: Vec<Observation>,
    /// What it did before that, if a step of the case looks back.
    earlier: Vec<Observation>,
    questions: Questions,
    /// Its answers to the latest `ask`.
    answers: Vec<(Seq, Value)>,
}

/// A step, or the part of one that waits. A `usize` is the index of an operation.
enum Task {
    /// The case's step at this place comes next.
    Mark(usize),
    Step(Step),
    /// The operation's request reaches the server.
    AwaitArrival(usize, Step),
    /// The operation's command returns, and succeeds.
    AwaitSuccess(usize, Step),
    /// The operation's command returns, in whichever way.
    AwaitReturn(usize),
    /// The calls of a `together` reach the server.
    AwaitTogether(together::Together, Step),
    /// The operations from this one on have ended.
    AwaitAttempt(usize, Reach, Step),
    /// The client answers the server's open requests.
    AwaitAnswers(Step),
    /// The client retries the operation's call, with answers under these keys.
    AwaitRetry(usize, Vec<String>, Step),
    /// A person changes the roots, which were these.
    AwaitChange(Vec<String>),
    /// Stops until the player is given another call.
    Pause(Pause),
    /// A client that takes no commands answers one more request.
    AskForASign,
    /// The open calls are answered, and return.
    FinishCalls,
    AwaitInitialized,
}

/// Something that the application was told to do, or that a step saw the client do.
#[derive(Default)]
struct Operation {
    peers: Peers,
    /// The step's `as`.
    name: Option<String>,
    /// The latest entry when its step began.
    began: Seq,
    command: Option<u64>,
    /// The request as it was commanded, and then as it arrived.
    message: Value,
    /// Its request, while the server holds it.
    held: Option<Key>,
    /// If it is `connect`, no step awaits it and it has not returned: the step that is missed if it fails.
    unconfirmed_connect: Option<Step>,
    is_connect: bool,
    /// It is a command of an extension's, for which the client makes requests of its own choosing.
    uses_server: bool,
    /// It reads one of the server's `contents`, so it is answered at once and is no call.
    reads_content: bool,
    /// The case has named the tool, prompt or resource, so no other call can stand in.
    has_target: bool,
    /// The player made this call, in order to ask inside it.
    is_implicit: bool,
    /// It was cancelled, has a time limit or its client was closed, so it need not succeed.
    may_fail: bool,
    /// A step has decided how it must end, or has made its end uncertain.
    is_settled: bool,
    /// A `reply` has given it `input_required`, so it goes on in another request.
    has_interim_result: bool,
}

/// The time limit of the first task.
#[derive(Clone, Copy, PartialEq)]
enum Wait {
    NotStarted,
    Running,
    RanOut,
}

/// What became of one try at a task.
enum Progress {
    Done,
    Wait(TimeLimit),
}

/// How far the player has got.
#[derive(Clone, Copy, PartialEq)]
enum Status {
    Waiting,
    /// It goes on when it is given another call.
    Paused(Pause),
    Over,
}

/// Why the open call should be answered, and the client's user asked to call again.
#[derive(Clone, Copy, PartialEq)]
enum Pause {
    /// The call has had as many round trips as a client can be expected to make.
    RoundsUsedUp,
    ChangeRoots,
    RootsUnchanged,
}

impl Player {
    /// Plays a whole conversation, from connecting to the end of the last call.
    fn whole(case: Rc<Case>) -> Player {
        let mut tasks = VecDeque::new();
        for peers in case.first_peers() {
            let connects =
                |step: &Step| step.peers.client == peers.client && matches!(step.verb, Verb::Do(Do::Connect));
            if !case.steps.iter().any(connects) && case.reaches().next().is_none() {
                let connect = Step::new(Verb::Do(Do::Connect));
                tasks.push_back(Task::Step(Step { peers, optional: case.has_bad_roots(), ..connect }));
            }
        }
        for (place, step) in case.steps.iter().enumerate() {
            tasks.extend([Task::Mark(place), Task::Step(step.clone())]);
        }
        tasks.extend([Task::AskForASign, Task::FinishCalls, Task::AwaitInitialized]);
        Player::new(case, tasks)
    }

    /// Plays only the steps, on a connection that exists.
    fn on_shared_connection(case: Rc<Case>) -> Player {
        let steps = case.steps.iter().filter(|step| !matches!(step.verb, Verb::Do(Do::Connect)));
        let tasks = steps.cloned().map(Task::Step).chain([Task::AskForASign]).collect();
        Player::new(case, tasks)
    }

    fn new(case: Rc<Case>, tasks: VecDeque<Task>) -> Player {
        // In such a case the client's next message is its response to what the case is about.
        let server_has_spoken = case.only_connects() || case.server.answers.first.is_some();
        Player {
            exchanges: ByPeers::new(case.peers(), |_| Exchanges::default()),
            case,
            tasks,
            operations: Vec::new(),
            prohibitions: Vec::new(),
            just_changed_roots: false,
            rounds_left: None,
            evidence: Evidence { server_has_spoken, ..Evidence::default() },
            wait: Wait::NotStarted,
            has_observed: false,
            timed_out: false,
            stage: None,
            latest_step: None,
            missed: false,
            stopped: false,
            lacks_extension: false,
        }
    }

    /// Makes a held request the first client's open call, for at most this many round trips.
    fn give_call(&mut self, call: &Request, rounds: usize) {
        self.exchanges[Peers::MAIN].open_call = Some(self.operations.len());
        self.operations.push(Operation { message: call.message.clone(), held: Some(call.key), ..Operation::default() });
        self.rounds_left = Some(rounds);
    }

    /// The key of a client's open call. A retry has a new one.
    fn open_call(&self, peers: Peers) -> Option<Key> {
        self.operations[self.exchanges[peers].open_call?].held
    }

    /// Takes what a client has done. It goes on after the steps are over, since a `forbid` holds until the end.
    fn observe(&mut self, peers: Peers, observation: Observation, context: &mut Context) {
        self.has_observed = true;
        if !self.is_closing_request(&observation) {
            self.check_prohibitions(peers, &observation, context);
        }
        let state = &mut self.exchanges[peers];
        let is_answer = observation.view.kind() == Kind::Response && state.questions.answer(&observation);
        let is_progress = observation.view.get("oauth").is_some_and(|purpose| purpose != "unknown");
        if is_progress || is_answer && matches!(self.tasks.front(), Some(Task::AwaitAnswers(_))) {
            // Each answer, and each step of authorization, gets the full time.
            self.wait = Wait::NotStarted;
        }
        state.inbox.push(observation);
    }

    fn time_up(&mut self) {
        self.wait = Wait::RanOut;
    }

    /// Goes as far as it can.
    fn advance(&mut self, context: &mut Context) -> Status {
        loop {
            self.notice_failed_connects(context);
            if self.stopped {
                return Status::Over;
            }
            let Some(task) = self.tasks.pop_front() else { return Status::Over };
            let progress = match &task {
                Task::Mark(place) => {
                    self.latest_step = Some(*place);
                    Progress::Done
                }
                Task::Step(step) => self.step(step, context),
                Task::AwaitArrival(operation, step) => self.await_arrival(*operation, step, context),
                Task::AwaitSuccess(operation, step) => self.await_success(*operation, step, context),
                Task::AwaitReturn(operation) => {
                    self.await_return(*operation, None, &Step::new(Verb::Do(Do::Call)), context)
                }
                Task::AwaitTogether(together, step) => self.await_together(together, step, context),
                Task::AwaitAttempt(first, reach, step) => self.await_attempt(*first, *reach, step, context),
                Task::AwaitAnswers(step) => self.await_answers(step, context),
                Task::AwaitRetry(operation, keys, step) => self.await_retry(*operation, keys, step, context),
                Task::AwaitChange(before) => self.await_change(before),
                Task::Pause(pause) => return Status::Paused(*pause),
                Task::AskForASign => self.ask_for_a_sign(context),
                Task::FinishCalls => self.finish_calls(context),
                Task::AwaitInitialized => self.await_initialized(context),
            };
            let Progress::Wait(limit) = progress else {
                self.wait = Wait::NotStarted;
                continue;
            };
            self.tasks.push_front(task);
            if self.case.names_its_requests() && !context.abilities.takes_commands {
                context.answer_unclaimed_calls(Peers::MAIN);
            }
            if self.wait == Wait::NotStarted {
                self.wait = Wait::Running;
                context.out.push(Action::Wait(limit));
            }
            return Status::Waiting;
        }
    }

    /// Puts `tasks` next, in this order.
    fn then(&mut self, tasks: impl IntoIterator<Item = Task, IntoIter: DoubleEndedIterator>) -> Progress {
        for task in tasks.into_iter().rev() {
            self.tasks.push_front(task);
        }
        Progress::Done
    }

    fn step(&mut self, step: &Step, context: &mut Context) -> Progress {
        let peers = step.peers;
        if peers.client == ClientId::FIRST
            && step.closing.is_none()
            && let Some(declared) = &context.server(peers).session().capabilities
            && let Some(skip) = self.case.unsuited(declared, context.abilities.sets_client_up())
        {
            return self.skip(skip, context);
        }
        if let Some(stage) = step.stage.filter(|stage| self.stage.replace(*stage) != Some(*stage)) {
            context.out.event(peers, Event::Stage(stage));
        }
        if !matches!(step.verb, Verb::Do(_)) {
            self.just_changed_roots = false;
        }
        match &step.verb {
            Verb::Do(action) => self.act(action, step, context),
            Verb::Await { name, returns } => self.await_return(self.named(name), returns.as_ref(), step, context),
            Verb::Ask(ask) => self.ask(ask, step, context),
            Verb::Send(message) => self.send(message, step, context),
            Verb::Expect { pattern, until } => self.expect(pattern, until.as_deref(), step, context),
            Verb::Forbid(pattern) => self.forbid(pattern, step, context),
            Verb::Reply { reply, to } => {
                match to.as_deref().map(|name| self.named(name)).or(self.exchanges[peers].open_call) {
                    Some(operation) => self.reply(operation, reply, context),
                    None => self.miss(step, StepResult::missed(Miss::NothingToReplyTo), context),
                }
            }
            Verb::Offer(offer) => {
                let mut offer = offer.clone();
                self.resolve_all(offer.values_mut(), context);
                for sharing in self.case.peers().into_iter().filter(|sharing| sharing.server == peers.server) {
                    context.server_mut(sharing).offer(offer.clone());
                }
                Progress::Done
            }
            Verb::Reach(reach) => self.reach(*reach, step, context),
            Verb::Disrupt(disruption) => self.disrupt(*disruption, step, context),
            Verb::Pause(_) if self.wait == Wait::RanOut => Progress::Done,
            Verb::Pause(time) => Progress::Wait(TimeLimit::Exactly(*time)),
        }
    }

    fn reply(&mut self, operation: usize, reply: &Reply, context: &mut Context) -> Progress {
        let peers = self.operations[operation].peers;
        if let Some(key) = self.operations[operation].held.take() {
            let mut reply = reply.clone();
            self.resolve_all(reply.values_mut(), context);
            for value in reply.headers.values_mut().chain(&mut reply.body) {
                if let Value::String(text) = self.resolve(&value.as_str().into(), context) {
                    *value = text;
                }
            }
            if self.operations[operation].may_fail && self.case.breaks.is_some() {
                context.services[peers].mcp.reply_despite_cancellation(key, &reply, &mut context.out);
            } else {
                context.reply(peers, key, &reply);
            }
            self.operations[operation].has_interim_result = reply.result.as_ref().is_some_and(answers::is_interim);
            if reply == Reply::default() {
                self.evidence.has_planted_text |= self.operations[operation].is_call();
            } else {
                self.evidence.server_spoke();
                self.evidence.had_http_error |= reply.status >= Some(400);
            }
        }
        self.clear_inbox(peers, context);
        Progress::Done
    }

    /// Over HTTP, `notifications/initialized` may be overtaken by all that the case does.
    fn await_initialized(&mut self, context: &Context) -> Progress {
        for peers in self.case.peers_of(ClientId::FIRST) {
            let server = context.server(peers);
            let is_owed = server.session().has_handshake() && !server.session().initialized;
            if is_owed && !server.contact().methods.is_empty() && self.wait_end(peers, context).is_none() {
                return Progress::Wait(TimeLimit::Message);
            }
        }
        Progress::Done
    }

    /// Forgets what a client has done so far, except for requests that are still held.
    fn clear_inbox(&mut self, peers: Peers, context: &Context) {
        let is_held = |key: Key| context.server(peers).find_held(key).is_some();
        let state = &mut self.exchanges[peers];
        let cleared: Vec<_> =
            state.inbox.extract_if(.., |observation| !observation.held.is_some_and(is_held)).collect();
        if self.case.steps.iter().any(|step| step.since.is_some()) {
            state.earlier.extend(cleared);
        }
    }

    /// Why to stop waiting for this client, or `None` to go on. It records a timeout.
    fn wait_end(&mut self, peers: Peers, context: &Context) -> Option<WaitEnd> {
        if self.wait == Wait::RanOut {
            self.timed_out = true;
            return Some(WaitEnd::TimedOut);
        }
        context.has_left(peers).then_some(WaitEnd::ClientLeft)
    }

    /// Waits for as long as `step` allows. A client's start gets its own, longer time.
    fn wait_for(&self, step: &Step, context: &Context) -> Progress {
        let has_started = context.has_heard_client() || context.commands.any_returned();
        let default = if has_started { TimeLimit::Message } else { TimeLimit::Startup };
        Progress::Wait(step.within.unwrap_or(default))
    }
}
