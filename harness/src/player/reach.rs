//! The step `reach`: the client connects and calls, and deals with authorization on the way.

use serde_json::json;

use super::{Context, Operation, Player, Progress, Task};
use crate::{
    case::{Goal, Reach, Step},
    protocol::{Message, message::CALLS},
    services::{
        mcp::{Reply, answers},
        oauth::Purpose,
    },
    transcript::{
        Event,
        adapter::{Command, Outcome, Request},
        step::{Miss, Skip, StepResult, WaitEnd},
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
        if !self.operations.iter().any(|operation| operation.is_connect) {
            let command = self.connect_command(0, context);
            self.start(command, Operation { is_connect: true, ..Operation::default() }, context);
            return self.then([Task::AwaitAttempt(0, reach, step.clone())]);
        }
        self.start_calls(reach, step, context)
    }

    fn start(&mut self, command: Command, mut operation: Operation, context: &mut Context) {
        if context.abilities.takes_commands {
            operation.command = Some(context.command(0, command));
        }
        self.operations.push(operation);
    }

    fn start_calls(&mut self, reach: Reach, step: &Step, context: &mut Context) -> Progress {
        let first = self.operations.len();
        let request = Request { params: answers::call_params("tools/call"), ..Request::default() };
        for _ in 0..reach.calls {
            let operation = Operation { message: request.as_message(), may_fail: true, ..Operation::default() };
            self.start(Command::Request(request.clone()), operation, context);
        }
        self.then([Task::AwaitAttempt(first, reach, step.clone())])
    }

    /// Waits for the operations from `first` on.
    pub(super) fn await_attempt(&mut self, first: usize, reach: Reach, step: &Step, context: &mut Context) -> Progress {
        let mut has_called = false;
        while let Some(call) = context.server_mut(0).claim(|_| true) {
            context.reply(0, call.key, &Reply::default());
            has_called |= CALLS.contains(&call.message.method());
        }
        let server = context.server(0);
        let has_connected = server.contact().heard && server.disagreement().is_none();
        let end = if context.abilities.takes_commands {
            self.end_of_commands(first, context)
        } else if has_called || has_connected && !self.case.needs_own_call() {
            Some(End::Succeeded)
        } else if context.has_exited {
            Some(End::Failed(None))
        } else {
            None
        };
        let end = match end {
            Some(End::Succeeded) if context.abilities.takes_commands && self.operations[first].is_connect => {
                return self.start_calls(reach, step, context);
            }
            Some(end) => end,
            None if self.wait_end(0, context) == Some(WaitEnd::TimedOut) => End::TimedOut,
            None => return self.wait_for(step, context),
        };
        self.conclude_attempt(end, reach.goal, step, context)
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

    fn conclude_attempt(&mut self, end: End, goal: Goal, step: &Step, context: &mut Context) -> Progress {
        let oauth = context.services[0].oauth.as_ref().expect("`reach` was checked to go with `auth`");
        if !context.abilities.takes_commands && !oauth.is_taken_up() {
            let lack = if oauth.has_extension() { "this extension of authorization" } else { "authorization" };
            context
                .out
                .event(0, Event::Skipped(Skip::NotApplicable { reason: format!("the client does not use {lack}") }));
            self.stopped = true;
            self.missed = true;
            return Progress::Done;
        }
        // A client of another revision is not held to this one's authorization.
        let speaks_revision = context.abilities.takes_commands || context.server(0).disagreement().is_none();
        let was_reached = speaks_revision && goal.purpose().is_some_and(|purpose| oauth.has_seen(purpose));
        let never_came = |wait| {
            let pattern = goal.purpose().map_or(json!({"method": "tools/call"}), |purpose| json!({"oauth": purpose}));
            StepResult::missed(Miss::NeverCame { pattern, wait })
        };
        // Each step of the flow answers the one before, so no closing check is needed.
        self.evidence.has_responded = true;
        // A launched client may connect and leave, without the call that the case is about.
        let had_occasion =
            context.abilities.takes_commands || !self.case.needs_own_call() || oauth.has_seen(Purpose::RefusedCall);
        let unjudged = Step { rule: None, ..step.clone() };
        match end {
            End::Succeeded if goal == Goal::Result => self.met(step, context),
            End::Succeeded | End::Failed(_) if was_reached => {
                // A client that could not connect takes no further command.
                self.stopped = matches!(end, End::Failed(Some(index)) if self.operations[index].is_connect);
                self.met(step, context)
            }
            // A launched client that stays when it is done has refused, as far as anyone can tell.
            End::TimedOut if was_reached && context.profile.lingers => self.met(step, context),
            End::TimedOut if was_reached => {
                let command = if context.abilities.takes_commands { "the command" } else { "the client" }.to_owned();
                self.miss(step, StepResult::missed(Miss::NeverReturned { command, awaited: true }), context)
            }
            _ => {
                let wait = match end {
                    End::Failed(Some(index)) => {
                        self.returned(index, context).map_or(WaitEnd::ClientLeft, |(_, it)| WaitEnd::returned(&it))
                    }
                    End::Failed(None) => WaitEnd::ClientLeft,
                    End::Succeeded => WaitEnd::Returned { error: None },
                    End::TimedOut => WaitEnd::TimedOut,
                };
                // A client that never came to the bad value has shown nothing about the rule.
                self.miss(
                    if goal == Goal::Result && had_occasion { step } else { &unjudged },
                    never_came(wait),
                    context,
                )
            }
        }
    }
}
