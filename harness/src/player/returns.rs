//! Waiting for what the application was told to do: its requests arrive, and its commands return.

use serde_json::{Value, json};

use super::{Context, Operation, OwnRequest, Player, Progress, Task, Wait, results};
use crate::{
    case::{Do, Step, Verb},
    pattern,
    protocol::{
        Message,
        extension::STREAM_EVENTS,
        message::{CALLS, same_call},
    },
    services::mcp::{self, Reply, answers},
    transcript::{
        Peers, Seq,
        adapter::Outcome,
        step::{Miss, StepOutcome, StepResult, WaitEnd},
    },
};

impl Player {
    /// What the operation's command returned, and in which entry.
    pub(super) fn returned(&self, operation: usize, context: &Context) -> Option<(Seq, Outcome)> {
        context.commands.get(self.operations[operation].command?).reply.clone()
    }

    /// The method of the operation's request, or else the name of its command.
    fn command_name(&self, operation: usize, context: &Context) -> String {
        let operation = &self.operations[operation];
        match operation.command {
            Some(id) if operation.message.is_null() => context.commands.get(id).name.to_owned(),
            _ => operation.message.method().to_owned(),
        }
    }

    /// Ends the steps if connecting has failed where the case did not expect it to.
    pub(super) fn notice_failed_connects(&mut self, context: &mut Context) {
        for index in 0..self.operations.len() {
            let Some(step) = &self.operations[index].unconfirmed_connect else { continue };
            let has_failed = self.returned(index, context).is_some_and(|(_, outcome)| outcome.failure().is_some());
            if has_failed && !self.stopped {
                self.await_success(index, &step.clone(), context);
            }
        }
    }

    pub(super) fn await_arrival(&mut self, index: usize, step: &Step, context: &mut Context) -> Progress {
        let peers = step.peers;
        if self.take_arrival(index, true, context) || self.take_arrival(index, false, context) {
            return Progress::Done;
        }
        if self.operations[index].command.is_none() {
            return match self.wait_end(peers, context) {
                Some(wait) => {
                    let has_control = context.conduct.has_called && !context.server(peers).refuses_calls();
                    self.miss(step, StepResult::missed(Miss::NoCall { wait, has_control }), context)
                }
                None => self.wait_for(step, context),
            };
        }
        // A model makes one call at a time, so one at another server is this one, gone astray.
        for other in self.case.peers_of(peers.client).into_iter().filter(|other| *other != peers) {
            context.answer_unclaimed_calls(other);
        }
        let command = self.command_name(index, context);
        let may_fail = self.operations[index].may_fail;
        if let Some((seq, outcome)) = self.returned(index, context) {
            let miss = Miss::NeverArrived { command, wait: WaitEnd::returned(&outcome), may_fail };
            return self.miss(step, StepResult::missed(miss).showing(seq, json!(outcome)), context);
        }
        // A client that has lost its server may start another, so only its command's return says that it has given up.
        if self.wait != Wait::RanOut {
            return self.wait_for(step, context);
        }
        self.timed_out = true;
        self.miss(step, StepResult::missed(Miss::NeverArrived { command, wait: WaitEnd::TimedOut, may_fail }), context)
    }

    /// Makes a held request the operation's own, and gives whether there was one. Unless it `is_exact`, one like the
    /// commanded call will do.
    pub(super) fn take_arrival(&mut self, index: usize, is_exact: bool, context: &mut Context) -> bool {
        let Operation { peers, command, message: wanted, has_target, .. } = &self.operations[index];
        let methods = match &context.conduct.own_request {
            _ if command.is_some() => vec![wanted.method()],
            OwnRequest::Other(method) => vec![method.as_str()],
            OwnRequest::Call | OwnRequest::None => CALLS.to_vec(),
        };
        let needs_target = *has_target && command.is_none();
        let fits = |request: &mcp::Request| {
            methods.contains(&request.message.method())
                && (!needs_target || request.message.target() == wanted.target())
                && (!is_exact || same_call(&request.message, wanted))
        };
        let Some(request) = context.services[*peers].mcp.claim(fits) else { return false };
        self.exchanges[*peers].open_call = Some(index);
        self.operations[index].held = Some(request.key);
        self.operations[index].message = request.message;
        true
    }

    pub(super) fn await_success(&mut self, index: usize, step: &Step, context: &mut Context) -> Progress {
        if self.operations[index].command.is_none() {
            self.operations[index].unconfirmed_connect = None;
            return Progress::Done;
        }
        let command = self.command_name(index, context);
        let Some((seq, outcome)) = self.returned(index, context) else {
            return self.keep_waiting_for_return(command, false, step, context);
        };
        let operation = &mut self.operations[index];
        operation.unconfirmed_connect = None;
        let seen = json!(outcome);
        if outcome.failure().is_some() {
            // Whether a client may refuse a change of roots, a cancellation or closing is for the wire to show.
            let may_refuse = operation.message.is_null() && !operation.is_connect && !operation.uses_server;
            if may_refuse && step.rule.is_none() && !step.optional {
                return Progress::Done;
            }
            return self.miss(step, StepResult::missed(Miss::Failed { command }).showing(seq, seen), context);
        }
        let text = answers::planted_text(&operation.message);
        if operation.is_call() && !seen.to_string().contains(&text) {
            return self.miss(step, StepResult::missed(Miss::LacksText { command, text }).showing(seq, seen), context);
        }
        self.met(step, context)
    }

    pub(super) fn await_return(
        &mut self,
        index: usize,
        returns: Option<&Value>,
        step: &Step,
        context: &mut Context,
    ) -> Progress {
        if self.operations[index].command.is_none() {
            return Progress::Done;
        }
        self.operations[index].is_settled = true;
        let command = self.command_name(index, context);
        let Some((seq, outcome)) = self.returned(index, context) else {
            // The client may be sending the call again.
            context.answer_unclaimed_calls(self.operations[index].peers);
            return self.keep_waiting_for_return(command, true, step, context);
        };
        let seen = json!(outcome);
        let returns = returns.map(|pattern| self.resolve(pattern, context));
        let outcome = match &returns {
            // How a command ended is recorded only where the case says how it should, since other endings may race.
            None => StepOutcome::Met,
            Some(pattern) if pattern::matches(pattern, Some(&seen)) => {
                StepOutcome::Returned { command, ok: outcome.failure().is_none() }
            }
            Some(pattern) => {
                let miss = Miss::ReturnDidNotFit { command, pattern: pattern.clone() };
                return self.miss(step, StepResult::missed(miss).showing(seq, seen), context);
            }
        };
        results::record(step, StepResult { about: Some(seq), ..StepResult::new(outcome) }, context);
        Progress::Done
    }

    fn keep_waiting_for_return(
        &mut self,
        command: String,
        awaited: bool,
        step: &Step,
        context: &mut Context,
    ) -> Progress {
        if self.wait != Wait::RanOut {
            return self.wait_for(step, context);
        }
        self.timed_out = true;
        self.miss(step, StepResult::missed(Miss::NeverReturned { command, awaited }), context)
    }

    /// Answers the calls that are still open. Those that the case does not await must then succeed.
    pub(super) fn finish_calls(&mut self, context: &mut Context) -> Progress {
        let mut tasks = Vec::new();
        for index in 0..self.operations.len() {
            let operation = &self.operations[index];
            if let Some(key) = operation.held
                && operation.command.is_none()
                && !operation.is_settled
            {
                self.evidence.abandoned_call |= context.server(operation.peers).is_abandoned(key);
            }
            if let Some(connect) = &operation.unconfirmed_connect {
                tasks.push(Task::AwaitSuccess(index, connect.clone()));
            } else if self.must_succeed(index, context) && self.may_disconnect() {
                self.evidence.open_calls.push(index);
            } else if self.must_succeed(index, context) {
                tasks.push(Task::AwaitSuccess(index, Step::new(Verb::Do(Do::Call))));
            } else if operation.has_interim_result && !operation.is_settled && !self.may_disconnect() {
                tasks.push(Task::AwaitReturn(index));
            }
        }
        // In the order of the steps, since the order of arrival is free.
        for operation in 0..self.operations.len() {
            self.withdraw_if_given_up(operation, context);
            // A stream of events stays open, since the client would only open it again.
            if self.operations[operation].message.method() != STREAM_EVENTS {
                self.reply(operation, &Reply::default(), context);
            }
        }
        context.answer_all_held();
        self.then(tasks)
    }

    /// A call that has been cancelled or has timed out gets no response, even if the client's cancellation is still on
    /// its way to the server.
    fn withdraw_if_given_up(&mut self, index: usize, context: &mut Context) {
        let has_returned = self.returned(index, context).is_some();
        let operation = &mut self.operations[index];
        if let Some(key) = operation.held.take_if(|_| operation.may_fail && has_returned) {
            context.server_mut(operation.peers).cancel(key);
        }
    }

    /// Whether it is a call that the steps have left open. Unless a step has settled its end, it counts even if the
    /// client has dropped it by now, so that the verdict does not depend on how soon it did.
    fn must_succeed(&self, index: usize, context: &Context) -> bool {
        let operation = &self.operations[index];
        let Some(key) = operation.held else { return false };
        if !operation.is_call() || operation.command.is_none() || operation.may_fail {
            return false;
        }
        let server = context.server(operation.peers);
        let can_be_answered = server.find_held(key).is_some() && server.can_send(Some(key));
        let is_alive = can_be_answered && self.returned(index, context).is_none();
        is_alive || !operation.is_settled
    }

    /// The clients that have been told to connect, each with its first server.
    pub(super) fn connected_clients(&self) -> Vec<Peers> {
        let connects = self.operations.iter().filter(|operation| operation.is_connect);
        let mut clients = Vec::new();
        for operation in connects {
            if !clients.contains(&operation.peers) {
                clients.push(operation.peers);
            }
        }
        clients
    }
}
