//! Plays the steps of a case. Each step is tried again after every input, until it is done.

mod application;
mod ask;
mod expect;

use std::{collections::VecDeque, rc::Rc};

use serde_json::Value;

use super::{
    io::{Action, Patience},
    stage::Stage,
};
use crate::{
    case::{Case, Disruption, Do, Reply, Step, Verb, pattern},
    outcome::Verdict,
    protocol::message::CALLS,
    transcript::{Event, Expectation, Seq},
};

pub struct Player {
    case: Rc<Case>,
    ops: VecDeque<Op>,
    errands: Vec<Errand>,
    /// For each client, the errand of its open call.
    open: [Option<usize>; 2],
    forbidden: Vec<(usize, Value, String)>,
    /// The latest entry that has been checked against `forbidden`.
    checked: Seq,
    /// The latest step was a change of roots.
    changing: bool,
    /// The time limit of the first op is running, or has run out.
    waiting: bool,
    time_up: bool,
    /// The wait for a message ran out.
    pub stalled: bool,
    /// Something went wrong that would go wrong again in a similar case.
    pub missed: bool,
    /// The steps were cut short.
    pub stopped: bool,
}

/// A step, or the part of one that waits.
enum Op {
    Step(Step),
    /// The errand's request reaches the server.
    Arrival(usize, Step),
    /// The errand's command returns, with a result.
    Success(usize, Step),
    /// The client answers the server's open requests.
    Answers(Step),
    /// The client retries the errand's call with answers under these keys.
    Retry(usize, Vec<String>, Step),
    /// The open calls are answered, and return.
    Finish,
    Initialized,
}

/// Something that the client was told to do, or was seen to do.
#[derive(Default)]
struct Errand {
    client: usize,
    name: Option<String>,
    command: Option<u64>,
    /// The request as it was commanded, and then as it arrived.
    message: Value,
    held: Option<u64>,
    /// If it is `connect` and no step awaits it, the step that it fails.
    guard: Option<Step>,
    is_connect: bool,
    /// It was cancelled or has a time limit, so it need not succeed.
    may_fail: bool,
}

enum Progress {
    Done,
    Wait(Patience),
}

use Progress::Done;

const WAIT: Progress = Progress::Wait(Patience::Message);

impl Step {
    fn client(&self) -> usize {
        usize::from(self.other)
    }
}

impl Player {
    /// Plays a whole conversation, from connecting to the end of the last call.
    pub fn new(case: Rc<Case>) -> Player {
        let mut player = Player::of(case.clone());
        let has_bad_roots = case.roots().any(|root| matches!(root, crate::case::RootSpec::Bad { .. }));
        for other in [true, false].into_iter().filter(|other| !other || case.other.is_some()) {
            if !case.steps.iter().any(|step| step.other == other && matches!(step.verb, Verb::Do(Do::Connect))) {
                player.ops.push_front(Op::Step(Step {
                    other,
                    optional: has_bad_roots,
                    ..Step::new(Verb::Do(Do::Connect))
                }));
            }
        }
        player.ops.extend([Op::Finish, Op::Initialized]);
        player
    }

    /// Plays only the steps, on a connection that exists and inside a call that stays open.
    pub fn inside(case: Rc<Case>, call: Option<(u64, Value)>) -> Player {
        let mut player = Player::of(case);
        player.ops.retain(|op| !matches!(op, Op::Step(Step { verb: Verb::Do(Do::Connect), .. })));
        if let Some((key, message)) = call {
            player.errands.push(Errand { message, held: Some(key), ..Errand::default() });
            player.open[0] = Some(0);
        }
        player
    }

    fn of(case: Rc<Case>) -> Player {
        Player {
            ops: case.steps.iter().cloned().map(Op::Step).collect(),
            case,
            errands: Vec::new(),
            open: [None; 2],
            forbidden: Vec::new(),
            checked: 0,
            changing: false,
            waiting: false,
            time_up: false,
            stalled: false,
            missed: false,
            stopped: false,
        }
    }

    /// The key of the first client's open call. A retry has a new one.
    pub fn open_call(&self) -> Option<u64> {
        self.held_call(0)
    }

    fn held_call(&self, client: usize) -> Option<u64> {
        self.errands[self.open[client]?].held
    }

    /// The clients that have been told to connect.
    pub fn connected(&self) -> Vec<usize> {
        self.errands.iter().filter(|errand| errand.is_connect).map(|errand| errand.client).collect()
    }

    pub fn time_up(&mut self) {
        self.time_up = true;
    }

    /// Something came that the step was waiting for, though not the last of it, so it gets its full time again.
    pub fn extend_wait(&mut self) {
        self.waiting &= !matches!(self.ops.front(), Some(Op::Answers(_)));
    }

    /// Goes as far as it can, and gives whether the steps are over.
    pub fn advance(&mut self, stage: &mut Stage) -> bool {
        self.check_forbidden(stage);
        while !self.stopped {
            self.guard_connects(stage);
            let Some(op) = self.ops.pop_front() else { break };
            match self.attempt(&op, stage) {
                Done => (self.waiting, self.time_up) = (false, false),
                Progress::Wait(patience) => {
                    self.ops.push_front(op);
                    if !std::mem::replace(&mut self.waiting, true) {
                        stage.out.push(Action::Wait(patience));
                    }
                    return false;
                }
            }
        }
        true
    }

    fn attempt(&mut self, op: &Op, stage: &mut Stage) -> Progress {
        match op {
            Op::Step(step) => self.step(step, stage),
            Op::Arrival(errand, step) => self.arrival(*errand, step, stage),
            Op::Success(errand, step) => self.success(*errand, step, stage),
            Op::Answers(step) => self.answers(step, stage),
            Op::Retry(errand, keys, step) => self.retry(*errand, keys, step, stage),
            Op::Finish => self.finish(stage),
            Op::Initialized => {
                let session = stage.servers[0].session();
                let owed = session.revision.is_some_and(|revision| !revision.is_modern()) && !session.initialized;
                let went_on = !stage.servers[0].methods.is_empty();
                if owed && went_on && !self.gave_up(0, stage) { WAIT } else { Done }
            }
        }
    }

    fn step(&mut self, step: &Step, stage: &mut Stage) -> Progress {
        let client = step.client();
        let unsuited = stage.servers[client]
            .session()
            .capabilities
            .as_ref()
            .and_then(|declared| self.case.unsuited(declared, stage.is_driven()));
        if let Some(reason) = unsuited.filter(|_| client == 0) {
            return self.stop(Verdict::NotApplicable, reason, stage);
        }
        self.changing &= matches!(step.verb, Verb::Do(_));
        match &step.verb {
            Verb::Do(action) => self.act(action, step, stage),
            Verb::Await { name, returns } => self.awaited(self.named(name), returns.as_ref(), step, stage),
            Verb::Ask(ask) => self.ask(ask, step, stage),
            Verb::Send(message) => self.send(message, step, stage),
            Verb::Expect { pattern, until } => self.expect(pattern, until.as_deref(), step, stage),
            Verb::Forbid(pattern) => {
                self.forbidden.push((client, self.resolve(pattern, stage), step.rule.clone().unwrap_or_default()));
                Done
            }
            Verb::Reply { reply, to } => match to.as_deref().map(|name| self.named(name)).or(self.open[client]) {
                Some(errand) => self.reply(errand, reply, stage),
                None => self.stop(Verdict::Error, "the case has a `reply` with no open call".to_owned(), stage),
            },
            Verb::Disrupt(disruption) => {
                let server = &mut stage.servers[client];
                match disruption {
                    Disruption::Drop => server.drop_connection(self.held_call(client), &mut stage.out),
                    Disruption::ExpireSession => server.sessions[server.main].expired = true,
                }
                server.clear_inbox();
                Done
            }
            Verb::Pause(_) if self.time_up => Done,
            Verb::Pause(time) => Progress::Wait(Patience::Exactly(*time)),
        }
    }

    fn reply(&mut self, errand: usize, reply: &Reply, stage: &mut Stage) -> Progress {
        let Errand { client, held, .. } = &mut self.errands[errand];
        let server = &mut stage.servers[*client];
        held.take().into_iter().for_each(|key| server.reply(key, reply, &mut stage.out));
        server.clear_inbox();
        Done
    }

    /// Answers the calls that are still open. Those that the case does not await must then succeed.
    fn finish(&mut self, stage: &mut Stage) -> Progress {
        for index in (0..self.errands.len()).rev() {
            let errand = &self.errands[index];
            let is_call = CALLS.contains(&crate::protocol::Message::method(&errand.message));
            let is_open = errand.held.is_some_and(|key| stage.servers[errand.client].can_send(Some(key)));
            let is_running = errand.command.is_some_and(|id| !stage.replies.contains_key(&id));
            if is_call && is_open && is_running && !errand.may_fail || errand.guard.is_some() {
                let step = errand.guard.clone().unwrap_or(Step::new(Verb::Do(Do::Call)));
                self.ops.push_front(Op::Success(index, step));
            }
        }
        // In the order of the steps, not of arrival, which is free.
        for errand in 0..self.errands.len() {
            self.reply(errand, &Reply::default(), stage);
        }
        stage.servers.iter_mut().for_each(|server| server.release(&mut stage.out));
        Done
    }

    /// The case has been checked, so every name in it belongs to an earlier step.
    fn named(&self, name: &str) -> usize {
        self.errands.iter().rposition(|errand| errand.name.as_deref() == Some(name)).expect("the case was checked")
    }

    /// Fills in references such as `$call.id`.
    fn resolve(&self, template: &Value, stage: &Stage) -> Value {
        pattern::substitute(template, &|reference| {
            if reference == "bait" {
                return Some(stage.places.bait.as_str().into());
            }
            let mut path = reference.split('.');
            let name = path.next();
            let errand = self.errands.iter().rfind(|errand| errand.name.as_deref() == name)?;
            path.try_fold(&errand.message, |value, key| value.get(key)).cloned()
        })
    }

    /// Whether waiting for this client is over, in vain.
    fn gave_up(&mut self, client: usize, stage: &Stage) -> bool {
        self.stalled |= self.time_up;
        self.time_up || stage.is_gone(client)
    }

    fn why_not(&self) -> &'static str {
        if self.time_up { "within the timeout" } else { "before the client hung up" }
    }

    fn stop(&mut self, verdict: Verdict, reason: String, stage: &mut Stage) -> Progress {
        stage.out.event(0, Event::Stopped { verdict, reason });
        self.stopped = true;
        Done
    }

    /// Ends the steps because `step` went wrong: a breach of its rule, or else only the end of what can be observed.
    fn miss(&mut self, step: &Step, what: String, seen: Option<(Seq, Value)>, stage: &mut Stage) -> Progress {
        if let Some((verdict, reason)) = self.excuse(stage).filter(|_| !step.optional || !stage.is_driven()) {
            self.missed = true;
            return self.stop(verdict, reason, stage);
        }
        if step.optional {
            // Giving up is allowed, but a wait that ran out has shown nothing.
            return self.stop(if self.time_up { Verdict::NotObserved } else { Verdict::Pass }, what, stage);
        }
        self.record_miss(step, what.clone(), seen, stage);
        self.stop(Verdict::NotObserved, what, stage)
    }

    fn record_miss(&mut self, step: &Step, what: String, seen: Option<(Seq, Value)>, stage: &mut Stage) {
        self.missed = true;
        if step.rule.is_some() {
            let (about, seen) = seen.unzip();
            let expectation = Expectation { missed: Some(what), rule: step.rule.clone(), about, seen };
            stage.out.event(step.client(), Event::Expectation(expectation));
        }
    }

    /// Why a miss says nothing about the rule: the client never came, or does not have the revision.
    fn excuse(&self, stage: &Stage) -> Option<(Verdict, String)> {
        let (server, session) = (&stage.servers[0], stage.servers[0].session());
        if !stage.heard() {
            let failure =
                stage.replies.values().filter_map(|(seq, outcome)| Some((seq, application::failure(outcome)?))).min();
            if failure.is_none()
                && stage.is_driven()
                && !stage.replies.is_empty()
                && stage.find_command(0, "request").is_none()
            {
                return Some((Verdict::NotObserved, "the client sends nothing until its first request".to_owned()));
            }
            let how = match (failure, &stage.exit) {
                (Some((_, failure)), _) => format!("its adapter reported: {failure}"),
                (_, Some(exit)) => format!("it {}", exit.how),
                _ if self.time_up => "the wait for its first message ran out".to_owned(),
                _ => "its adapter replied, but nothing reached the server".to_owned(),
            };
            return Some((Verdict::Error, format!("the client never connected: {how}")));
        }
        // An adapter has said which revisions its client speaks.
        if stage.is_driven() || !self.case.server.hold.is_empty() {
            return None;
        }
        let negotiated =
            session.revision.is_some_and(|revision| !revision.is_modern() && session.offered != Some(revision));
        let turned_down = negotiated && !session.initialized && server.methods.is_empty();
        let how = server.mismatch.clone().or(turned_down.then(|| "it did not go on after initialize".to_owned()))?;
        Some((Verdict::NotApplicable, format!("the client does not speak {}: {how}", server.revision())))
    }
}
