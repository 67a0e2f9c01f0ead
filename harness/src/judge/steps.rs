//! What became of a case's steps, and what that means for the run.

use super::Judge;
use crate::{
    conversation::{Connection, ServerRequest},
    rules::check::breach,
    transcript::{Event, Expectation},
};

/// Whether the event is one for [`Judge::step`]. Any other is part of the conversation.
pub fn is_step(event: &Event) -> bool {
    matches!(event, Event::Expectation(_) | Event::Unanswered { .. } | Event::Stopped { .. } | Event::Crashed { .. })
}

impl Judge {
    pub(super) fn step(&mut self, client: usize, event: &Event) {
        match event {
            Event::Expectation(expectation) => self.expectation(client, expectation),
            Event::Unanswered { session, id, why, rule, .. } => {
                self.give_up(Connection { client, number: *session }, id, why, rule.as_deref());
            }
            Event::Stopped { verdict, reason } => self.stop(client, *verdict, reason.clone()),
            Event::Crashed { how } => self.crash(client, how),
            _ => {}
        }
    }

    fn expectation(&mut self, client: usize, expectation: &Expectation) {
        let Some(rule) = &expectation.rule else { return };
        let Some(missed) = &expectation.missed else { return self.keep_rule(client, rule) };
        let mut found = breach(missed);
        if let Some(seen) = &expectation.seen {
            found = found.about(&self.seen(expectation.about, seen.clone()));
        }
        self.break_rule(client, rule, found);
    }

    /// Gives up on each request that was sent before `ms` and that no person has to answer.
    pub fn overdue(&self, ms: u64) -> Vec<Event> {
        let event = |(connection, request): (Connection, &ServerRequest)| Event::Unanswered {
            seq: request.message.position.seq,
            session: connection.number,
            id: request.message["id"].clone(),
            why: "was not answered within the timeout".to_owned(),
            rule: None,
        };
        self.conversation.overdue(ms).map(event).collect()
    }
}
