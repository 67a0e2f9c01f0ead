//! The step `reach`: the client connects and calls, and deals with authorization on the way.

use serde_json::json;

use super::{Context, Operation, Player, Progress, Task, Wait, closing::Refusal, results};
use crate::{
    case::{Goal, Reach, Step, Verb},
    protocol::{Message, message::CALLS},
    services::{
        mcp::{Reply, answers},
        oauth::{AuthSetup, Purpose, Service},
    },
    transcript::{
        Peers,
        adapter::{Command, Outcome, Request},
        step::{Miss, Skip, StepOutcome, StepResult, WaitEnd},
    },
};

/// How an attempt ended.
enum End {
    Succeeded,
    /// With the operation that failed, if the application takes commands.
    Failed(Option<usize>),
    TimedOut,
}

impl Player {
    pub(super) fn reach(&mut self, reach: Reach, step: &Step, context: &mut Context) -> Progress {
        if self.case.auth.as_ref().is_some_and(AuthSetup::needs_missing_registration) {
            return self.skip(Skip::CannotRegister, context);
        }
        if !self.operations.iter().any(|operation| operation.is_connect) {
            let command = self.connect_command(Peers::MAIN, context);
            self.start(command, Operation { is_connect: true, ..Operation::default() }, context);
            return self.then([Task::AwaitAttempt(0, reach, step.clone())]);
        }
        self.start_calls(reach, step, context)
    }

    /// Gives the application its command, if it takes any, and waits for nothing.
    pub(super) fn start(&mut self, command: Command, mut operation: Operation, context: &mut Context) {
        if context.abilities.takes_commands {
            operation.command = Some(context.command(operation.peers, command));
        }
        self.operations.push(operation);
    }

    pub(super) fn start_call_that_may_fail(&mut self, operation: Operation, context: &mut Context) {
        let request = Request { params: answers::call_params("tools/call"), ..Request::default() };
        let operation = Operation { message: request.as_message(), may_fail: true, ..operation };
        self.start(Command::Request(request), operation, context);
    }

    fn start_calls(&mut self, reach: Reach, step: &Step, context: &mut Context) -> Progress {
        if let Some(earlier) = self.exchanges[Peers::MAIN].open_call.take() {
            self.reply(earlier, &Reply::default(), context);
        }
        self.evidence.served_calls = 0;
        let first = self.operations.len();
        for _ in 0..reach.calls {
            self.start_call_that_may_fail(Operation::default(), context);
        }
        self.then([Task::AwaitAttempt(first, reach, step.clone())])
    }

    /// Waits for the operations from `first` on.
    pub(super) fn await_attempt(&mut self, first: usize, reach: Reach, step: &Step, context: &mut Context) -> Progress {
        self.serve_requests(context);
        let takes_commands = context.abilities.takes_commands;
        let end = if takes_commands { self.end_of_commands(first, context) } else { self.end_of_launch(context) };
        let end = match end {
            Some(End::Succeeded) if takes_commands && self.operations[first].is_connect => {
                return self.start_calls(reach, step, context);
            }
            Some(end) => end,
            None if self.wait_end(Peers::MAIN, context) == Some(WaitEnd::TimedOut) => End::TimedOut,
            None => return self.wait_for(step, context),
        };
        self.conclude_attempt(end, reach, step, context)
    }

    /// Answers what the guard has let through. The call of a launched client stays open for the closing check.
    fn serve_requests(&mut self, context: &mut Context) {
        while let Some(request) = context.server_mut(Peers::MAIN).claim(|_| true) {
            let is_call = CALLS.contains(&request.message.method());
            self.evidence.served_calls += usize::from(is_call);
            if is_call && !context.abilities.takes_commands && self.exchanges[Peers::MAIN].open_call.is_none() {
                self.exchanges[Peers::MAIN].open_call = Some(self.operations.len());
                let call = Operation { message: request.message, held: Some(request.key), ..Operation::default() };
                self.operations.push(call);
            } else {
                context.reply(Peers::MAIN, request.key, &Reply::default());
            }
        }
    }

    /// A launched client need not call in a scenario of authorization, unless the case is about its call.
    fn end_of_launch(&self, context: &Context) -> Option<End> {
        let may_still_call = context.conduct.has_called && !context.has_exited() && self.wait != Wait::RanOut;
        let is_done_without_call = has_connected(context) && !self.case.needs_own_call() && !may_still_call;
        if self.evidence.served_calls > 0 || is_done_without_call {
            return Some(End::Succeeded);
        }
        context.has_exited().then_some(End::Failed(None))
    }

    fn end_of_commands(&self, first: usize, context: &Context) -> Option<End> {
        let mut end = End::Succeeded;
        for index in first..self.operations.len() {
            if let (_, Outcome::Error(_)) = self.returned(index, context)? {
                end = End::Failed(Some(index));
            }
        }
        Some(end)
    }

    fn conclude_attempt(&mut self, end: End, reach: Reach, step: &Step, context: &mut Context) -> Progress {
        let takes_commands = context.abilities.takes_commands;
        if !takes_commands && !oauth(context).is_taken_up() {
            self.missed = true;
            return self.skip(Skip::AuthUnused { extension: oauth(context).has_extension() }, context);
        }
        // A client of another revision is not held to this one's authorization.
        let speaks_revision = takes_commands || context.server(Peers::MAIN).disagreement().is_none();
        // Such a client may have an id of its own that the harness cannot know, and every way to get one is optional.
        let may_need_own_id = !context.abilities.sets_client_up() && self.case.is_auth_control() && speaks_revision;
        let has_stopped_at_id = oauth(context).has_seen(Purpose::ServerMetadata) && !has_client_id(context);
        if may_need_own_id && has_stopped_at_id && matches!(end, End::Failed(_)) {
            self.missed = true;
            return self.skip(Skip::NoClientId, context);
        }
        let was_reached = speaks_revision && purpose_of(reach.goal).is_some_and(|it| oauth(context).has_seen(it));
        let was_call_refused = oauth(context).has_seen(Purpose::RefusedCall);
        // Each step of a login answers the one before. Only the result of a call needs further evidence.
        self.evidence.has_responded = self.exchanges[Peers::MAIN].open_call.is_none();
        self.evidence.refusal = None;
        match end {
            End::Succeeded if was_reached || reach.goal == Goal::Result => self.met(step, context),
            // Whatever the login was like, a call that the server has answered must succeed.
            End::Failed(Some(index)) if self.evidence.served_calls >= reach.calls => {
                self.await_success(index, &Step { rule: None, ..step.clone() }, context)
            }
            // The server has accepted the client's token, so this failure is no refusal of the login.
            End::Failed(_) if was_reached && context.server(Peers::MAIN).contact().heard && !was_call_refused => {
                let miss = self.miss_before_goal(end, Goal::Result, context);
                self.miss(&Step { rule: None, ..step.clone() }, StepResult::missed(miss), context)
            }
            End::Failed(operation) if was_reached => {
                // A client that could not connect takes no further command, but an `expect` can still look back.
                let acts = |task: &Task| matches!(task, Task::Step(step) if !matches!(step.verb, Verb::Expect { .. }));
                self.stopped =
                    operation.is_some_and(|index| self.operations[index].is_connect) && self.tasks.iter().any(acts);

                self.evidence.refusal = Some(if was_call_refused { Refusal::OfCall } else { Refusal::OfLogin });
                let Some((seq, outcome)) = operation.and_then(|index| self.returned(index, context)) else {
                    return self.met(step, context);
                };
                results::record(step, StepResult::new(StepOutcome::Met).showing(seq, json!(outcome)), context);
                Progress::Done
            }
            // A launched client that never exits shows a refusal only by doing nothing more.
            End::TimedOut if was_reached && context.conduct.lingers => self.met(step, context),
            // A host may ignore a bad callback, and go on waiting for its user.
            End::TimedOut if was_reached && is_waiting_for_user(context) => {
                self.evidence.refusal = Some(Refusal::OfLogin);
                self.timed_out = true;
                self.met(step, context)
            }
            End::TimedOut if was_reached => {
                self.miss(step, StepResult::missed(Miss::AttemptNeverEnded { is_commanded: takes_commands }), context)
            }
            end => {
                let miss = self.miss_before_goal(end, reach.goal, context);
                self.miss(step, StepResult::missed(miss), context)
            }
        }
    }

    fn miss_before_goal(&self, end: End, goal: Goal, context: &Context) -> Miss {
        let wait = match end {
            End::Failed(Some(index)) => {
                self.returned(index, context).map_or(WaitEnd::ClientLeft, |(_, outcome)| WaitEnd::returned(&outcome))
            }
            End::Failed(None) => WaitEnd::ClientLeft,
            End::Succeeded => WaitEnd::Returned { error: None },
            End::TimedOut => WaitEnd::TimedOut,
        };
        let has_only_connected = has_connected(context) && !oauth(context).has_seen(Purpose::RefusedCall);
        if !context.abilities.takes_commands && has_only_connected && self.case.needs_own_call() {
            return Miss::NoCall { wait, has_control: false };
        }
        Miss::NotReached { goal, wait }
    }

    /// Whether the client gave up on the login where it would have needed an id of its own.
    pub(super) fn lacks_client_id(&self, context: &Context) -> bool {
        let Some(oauth) = &context.services[Peers::MAIN].oauth else { return false };
        let has_tried = context.abilities.takes_commands || oauth.is_taken_up();
        self.missed && has_tried && !has_client_id(context)
    }
}

/// Whether the client has asked for an id, or used one.
fn has_client_id(context: &Context) -> bool {
    oauth(context).has_seen(Purpose::Registration) || oauth(context).has_seen(Purpose::Authorization)
}

fn oauth(context: &Context) -> &Service {
    context.services[Peers::MAIN].oauth.as_ref().expect("`reach` was checked to go with `auth`")
}

fn is_waiting_for_user(context: &Context) -> bool {
    let has_no_token = !oauth(context).has_seen(Purpose::Token);
    context.abilities.has_only_model && oauth(context).has_seen(Purpose::Authorization) && has_no_token
}

fn has_connected(context: &Context) -> bool {
    context.server(Peers::MAIN).has_connected() && context.server(Peers::MAIN).disagreement().is_none()
}

/// The request that shows that the client has come as far as `goal`. Only the end of its call shows a result.
fn purpose_of(goal: Goal) -> Option<Purpose> {
    match goal {
        Goal::ResourceMetadata => Some(Purpose::ResourceMetadata),
        Goal::ServerMetadata => Some(Purpose::ServerMetadata),
        Goal::Registration => Some(Purpose::Registration),
        Goal::Authorization => Some(Purpose::Authorization),
        Goal::Token => Some(Purpose::Token),
        Goal::RefusedCall => Some(Purpose::RefusedCall),
        Goal::Result => None,
    }
}
