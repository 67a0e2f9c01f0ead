//! The steps that the application takes: `do` and `await`.

use serde_json::{Value, json};

use super::{Done, Errand, Op, Player, Progress, WAIT};
use crate::{
    case::{Detects, Do, Reply, RootSpec, Step, Verb, Within, pattern},
    protocol::{
        Message,
        message::{CALLS, same_call},
    },
    rules::BASE_PROTOCOL,
    script::{
        NEEDS_CALL, answers,
        io::Patience,
        stage::{Carrier, Stage},
    },
    text::shorten,
    transcript::{
        Event, Expectation, Seq,
        adapter::{self, Command, Connect, Outcome, Request},
    },
};

pub fn failure(outcome: &Outcome) -> Option<String> {
    let Outcome::Error(failure) = outcome else { return None };
    Some(shorten(&failure.message, 300).into_owned())
}

/// A step that is about nothing in particular is still held to the base protocol.
fn with_rule(step: &Step) -> Step {
    Step { rule: step.rule.clone().or(Some(BASE_PROTOCOL.to_owned())), ..step.clone() }
}

impl Player {
    pub(super) fn act(&mut self, action: &Do, step: &Step, stage: &mut Stage) -> Progress {
        let client = step.client();
        let resolve =
            |roots: &[RootSpec]| roots.iter().flat_map(|root| root.resolve(&stage.places.workspace)).collect();
        let mut errand = Errand { client, name: step.name.clone(), ..Errand::default() };
        let command = match action {
            Do::Connect => {
                let awaits =
                    |other: &Step| matches!(&other.verb, Verb::Await { name, .. } if Some(name) == step.name.as_ref());
                errand.guard = (!self.case.steps.iter().any(awaits)).then(|| step.clone());
                errand.is_connect = true;
                let setup = self.case.setups().nth(client).expect("the case was checked");
                let server = match (stage.places.servers[client].clone(), setup.detects) {
                    (adapter::Server::Http { url } | adapter::Server::Sse { url }, Some(Detects::Transport)) => {
                        adapter::Server::Auto { url }
                    }
                    (server, _) => server,
                };
                Command::Connect(Box::new(Connect {
                    revision: stage.servers[client].revision(),
                    server,
                    roots: setup.roots.as_deref().map(resolve),
                    list_changed: setup.list_changed,
                    sampling: setup.sampling.clone(),
                    elicitation: setup.elicitation.clone(),
                    auto: setup.detects == Some(Detects::Version),
                    timeout_ms: setup.timeout_ms,
                }))
            }
            Do::Call | Do::Request(_) => {
                let connecting = |errand: &Errand| errand.client == client && errand.guard.is_some();
                if let Some(index) = self.errands.iter().position(connecting) {
                    let connect = self.errands[index].guard.clone().expect("just found");
                    self.then([Op::Success(index, connect), Op::Step(step.clone())]);
                    return Done;
                }
                let mut request = if let Do::Request(request) = action { request.clone() } else { Request::default() };
                if request.params.is_null() {
                    request.params = answers::call_params(&request.method);
                }
                (errand.message, errand.may_fail) = (request.as_message(), request.timeout_ms.is_some());
                Command::Request(request)
            }
            Do::SetRoots(roots) => {
                // A client that does one thing at a time cannot change its roots until the call that was opened to ask it is over.
                let is_implicit = |index: &usize| {
                    self.errands[*index].held.is_some() && self.errands[*index].name.as_deref() == Some("")
                };
                if let Some(call) = self.open[client].filter(is_implicit) {
                    self.then([
                        Op::Success(call, Step { other: step.other, ..Step::new(Verb::Do(Do::Call)) }),
                        Op::Step(step.clone()),
                    ]);
                    return self.reply(call, &Reply::default(), stage);
                }
                Command::SetRoots { roots: resolve(roots) }
            }
            Do::BreakRoots => Command::BreakRoots,
            Do::Cancel(name) => {
                let index = self.named(name);
                self.errands[index].may_fail = true;
                Command::Cancel { request: self.errands[index].command.unwrap_or_default() }
            }
            Do::Close => Command::Close,
        };
        // One announcement may stand for several changes in a row, and it may come after any of them.
        let is_change = matches!(action, Do::SetRoots(_));
        if !(std::mem::replace(&mut self.changing, is_change) && is_change) {
            stage.servers[client].clear_inbox();
        }
        errand.command = stage.is_driven().then(|| stage.command(client, command));
        let (index, is_call) = (self.errands.len(), CALLS.contains(&errand.message.method()));
        self.errands.push(errand);
        let arrival = is_call.then(|| Op::Arrival(index, step.clone()));
        let reply =
            Op::Step(Step { other: step.other, ..Step::new(Verb::Reply { reply: Reply::default(), to: None }) });
        let rest = [is_call.then_some(reply), Some(Op::Success(index, step.clone()))];
        self.then(arrival.into_iter().chain(rest.into_iter().flatten().filter(|_| step.name.is_none())));
        Done
    }

    /// Puts `ops` next, in this order.
    pub(super) fn then(&mut self, ops: impl IntoIterator<Item = Op, IntoIter: DoubleEndedIterator>) {
        ops.into_iter().rev().for_each(|op| self.ops.push_front(op));
    }

    pub(super) fn returned(&self, errand: usize, stage: &Stage) -> Option<(Seq, Outcome)> {
        stage.replies.get(&self.errands[errand].command?).cloned()
    }

    /// Ends the steps if connecting has failed where the case did not expect it to.
    pub(super) fn guard_connects(&mut self, stage: &mut Stage) {
        for index in 0..self.errands.len() {
            let failed = self.returned(index, stage).is_some_and(|(_, outcome)| failure(&outcome).is_some());
            if let Some(step) = self.errands[index].guard.clone().filter(|_| failed && !self.stopped) {
                self.success(index, &step, stage);
                self.ops.clear();
            }
        }
    }

    pub(super) fn arrival(&mut self, index: usize, step: &Step, stage: &mut Stage) -> Progress {
        let (client, returned) = (step.client(), self.returned(index, stage));
        let (errand, driven) = (&mut self.errands[index], stage.is_driven());
        let mut unclaimed: Vec<_> = stage.servers[client].held.iter_mut().filter(|held| !held.claimed).collect();
        let fits = |message: &Value| match &stage.carrier {
            _ if driven => message.method() == errand.message.method(),
            Carrier::Request(method) => message.method() == method,
            _ => CALLS.contains(&message.method()),
        };
        unclaimed.sort_by_key(|held| !same_call(&held.message, &errand.message));
        if let Some(held) = unclaimed.into_iter().find(|held| fits(&held.message)) {
            held.claimed = true;
            (errand.held, errand.message) = (Some(held.key), held.message.clone());
            self.open[client] = Some(index);
            return Done;
        }
        let method = errand.message.method().to_owned();
        // On a busy machine, a call's own time limit can end before it is sent.
        let step = &if errand.may_fail || !driven { step.clone() } else { with_rule(step) };
        // Only the adapter's reply can tell that a client which has lost its server will not start another.
        let over = (self.time_up || !driven) && self.gave_up(client, stage);
        match returned {
            Some((seq, outcome)) => {
                let cause = failure(&outcome).map_or("returned".to_owned(), |cause| format!("failed: {cause}"));
                self.miss(
                    step,
                    format!("{method} never reached the server, and {cause}"),
                    Some((seq, json!(outcome))),
                    stage,
                )
            }
            None if over && driven => {
                self.miss(step, format!("{method} did not reach the server within the timeout"), None, stage)
            }
            None if over => {
                let what = format!("the client made no call; {NEEDS_CALL}");
                let server = &stage.servers[client];
                let connected = server.session().initialized
                    || server.revision().is_modern() && server.session().revision.is_some();
                // A client that asked for nothing has not met what is unusual about the server.
                let setup = &self.case.server;
                let met = !server.methods.is_empty() || setup.habits.is_empty() && setup.capabilities.is_none();
                if connected && met && step.name.is_none() && step.rule.is_none() {
                    // The case wanted a call only to see that the connection works.
                    (self.stalled, self.stopped) = (false, true);
                    return Done;
                }
                self.miss(&Step { rule: None, optional: false, ..step.clone() }, what, None, stage)
            }
            None => self.patience(stage),
        }
    }

    pub(super) fn patience_for(&self, step: &Step, stage: &Stage) -> Progress {
        match step.within {
            Some(Within::StartupTimeout) => Progress::Wait(Patience::Startup),
            Some(Within::Time(time)) => Progress::Wait(Patience::Exactly(time)),
            None => self.patience(stage),
        }
    }

    /// Starting up gets its own, longer time.
    pub(super) fn patience(&self, stage: &Stage) -> Progress {
        let connected = stage.is_driven() && !stage.replies.is_empty();
        if stage.heard() || connected { WAIT } else { Progress::Wait(Patience::Startup) }
    }

    pub(super) fn success(&mut self, index: usize, step: &Step, stage: &mut Stage) -> Progress {
        let errand = &self.errands[index];
        let Some(command) = errand.command else {
            self.errands[index].guard = None;
            return Done;
        };
        let is_request = !errand.message.is_null();
        let name = if is_request { errand.message.method() } else { stage.sent(command).1 }.to_owned();
        let planted = CALLS.contains(&&*name).then(|| answers::planted_text(&errand.message));
        let Some((seq, outcome)) = self.returned(index, stage) else {
            if !self.time_up {
                return self.patience(stage);
            }
            self.stalled = true;
            let step = Step { optional: false, ..with_rule(step) };
            return self.miss(&step, format!("{name} did not return within the timeout"), None, stage);
        };
        self.errands[index].guard = None;
        let what = match (failure(&outcome), planted) {
            // Whether a client may refuse these is for the wire to show.
            (Some(_), _) if !is_request && !self.errands[index].is_connect && step.rule.is_none() && !step.optional => {
                return Done;
            }
            (Some(cause), _) => format!("{name} failed: {cause}"),
            (None, Some(text)) if !json!(outcome).to_string().contains(&text) => {
                format!("{name} returned without the server's text, {text:?}")
            }
            (None, _) => return Done,
        };
        self.miss(&with_rule(step), what, Some((seq, json!(outcome))), stage)
    }

    pub(super) fn awaited(
        &mut self,
        index: usize,
        returns: Option<&Value>,
        step: &Step,
        stage: &mut Stage,
    ) -> Progress {
        let errand = &self.errands[index];
        let Some(command) = errand.command else { return Done };
        let name = if errand.message.is_null() { stage.sent(command).1 } else { errand.message.method() }.to_owned();
        let Some((seq, outcome)) = self.returned(index, stage) else {
            if !self.time_up {
                // The client may be sending the call again.
                let server = &mut stage.servers[errand.client];
                while let Some(held) =
                    server.held.iter().find(|held| !held.claimed && CALLS.contains(&held.message.method()))
                {
                    server.reply(held.key, &Reply::default(), &mut stage.out);
                }
                return self.patience_for(step, stage);
            }
            self.stalled = true;
            return self.miss(
                &Step { optional: false, ..step.clone() },
                format!("{name} did not return within the timeout"),
                None,
                stage,
            );
        };
        let view = json!(outcome);
        let Some(pattern) = returns.filter(|pattern| !pattern::matches(pattern, Some(&view))) else {
            // How a call ended is shown only where the case says how it should, since the other endings may race.
            let seen = returns.map(|_| json!({"returned": name, "ok": failure(&outcome).is_none()}));
            stage.out.event(
                step.client(),
                Event::Expectation(Expectation { missed: None, rule: None, about: Some(seq), seen }),
            );
            return Done;
        };
        let what = match failure(&outcome) {
            Some(cause) => format!("{name} failed: {cause}"),
            None if pattern.get("ok").is_none() => format!("{name} succeeded, where it should have failed"),
            None => {
                format!("in what {name} returned, {}", pattern::departure(&pattern["ok"], &view["ok"]))
            }
        };
        self.miss(step, what, Some((seq, view)), stage)
    }
}
