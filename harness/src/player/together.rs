//! The step `do: { together: … }`. The client may make those calls at once or in turn.

use std::time::Duration;

use super::{Context, Operation, Player, Progress, Task, Wait};
use crate::{
    boundary::TimeLimit,
    case::Step,
    services::mcp::Reply,
    transcript::adapter::{Command, Request},
};

/// After this long without a further call, the client is taken to wait for the results of those that it has made.
const GATHERING: TimeLimit = TimeLimit::Exactly(Duration::from_secs(1));

/// The operations whose calls have no answer yet.
pub struct Together {
    operations: Vec<usize>,
    /// One of them has arrived.
    is_gathering: bool,
}

impl Player {
    pub(super) fn call_together(&mut self, calls: &[Request], step: &Step, context: &mut Context) -> Progress {
        if let Some(progress) = self.connect_first(step) {
            return progress;
        }
        let peers = step.peers;
        self.clear_inbox(peers, context);
        let first = self.operations.len();
        for call in calls {
            let call = Request { params: self.resolve(&call.params, context), ..call.clone() };
            let message = call.as_message();
            let command = context.abilities.takes_commands.then(|| context.command(peers, Command::Request(call)));
            self.operations.push(Operation { peers, command, message, has_target: true, ..Operation::default() });
        }
        let operations = first..self.operations.len();
        let together = Together { operations: operations.clone().collect(), is_gathering: false };
        let successes = operations.map(|index| Task::AwaitSuccess(index, step.clone()));
        self.then([Task::AwaitTogether(together, step.clone())].into_iter().chain(successes))
    }

    pub(super) fn await_together(&mut self, together: &Together, step: &Step, context: &mut Context) -> Progress {
        for is_exact in [true, false] {
            for &index in &together.operations {
                if self.operations[index].held.is_none() {
                    self.take_arrival(index, is_exact, context);
                }
            }
        }
        let (arrived, awaited): (Vec<_>, Vec<_>) =
            together.operations.iter().partition(|index| self.operations[**index].held.is_some());
        if arrived.is_empty() {
            return self.await_arrival(awaited[0], step, context);
        }
        if !awaited.is_empty() && !together.is_gathering {
            let together = Together { operations: together.operations.clone(), is_gathering: true };
            return self.then([Task::AwaitTogether(together, step.clone())]);
        }
        if !awaited.is_empty() && self.wait != Wait::RanOut {
            return Progress::Wait(GATHERING);
        }
        for &index in arrived.iter().rev() {
            self.reply(index, &Reply::default(), context);
        }
        let rest = (!awaited.is_empty()).then_some(Together { operations: awaited, is_gathering: false });
        self.then(rest.map(|rest| Task::AwaitTogether(rest, step.clone())))
    }
}
