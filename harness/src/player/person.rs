//! `set_roots` where a person makes the change. Nobody reports that it is done, so the server lists the roots to see.

use super::{Context, Operation, Pause, Player, Progress, Task};
use crate::{
    case::{Ask, Question, Step, Verb},
    protocol::{Kind, Message, message::ROOTS},
    transcript::Peers,
};

/// Notifications that are kept while the person takes their time.
const MOST_NOTIFICATIONS: usize = 100;

impl Player {
    pub(super) fn ask_person_for_change(&mut self, operation: Operation, context: &Context) -> Progress {
        self.operations.push(operation);
        self.clear_inbox(Peers::MAIN, context);
        match self.listed_roots() {
            Some(before) => self.check_after(Pause::ChangeRoots, before),
            None => {
                self.stopped = true;
                Progress::Done
            }
        }
    }

    pub(super) fn await_change(&mut self, before: &[String]) -> Progress {
        if self.listed_roots().is_some_and(|now| now != before) {
            return Progress::Done;
        }
        self.check_after(Pause::RootsUnchanged, before.to_vec())
    }

    /// While the player is paused, only an announcement matters, and the rest would pile up.
    pub(super) fn keep_only_notifications(&mut self) {
        let inbox = &mut self.exchanges[Peers::MAIN].inbox;
        inbox.retain(|observation| observation.view.kind() == Kind::Notification);
        inbox.drain(..inbox.len().saturating_sub(MOST_NOTIFICATIONS));
    }

    fn check_after(&mut self, pause: Pause, before: Vec<String>) -> Progress {
        let questions = vec![Question { method: ROOTS.to_owned(), ..Question::default() }];
        let listing = Step { is_implicit: true, ..Step::new(Verb::Ask(Ask { questions, ..Ask::default() })) };
        self.then([Task::Pause(pause), Task::Step(listing), Task::AwaitChange(before)])
    }

    /// The URIs in the latest answer, sorted, if that was a list of roots.
    pub(super) fn listed_roots(&self) -> Option<Vec<String>> {
        let (_, answer) = self.exchanges[Peers::MAIN].answers.last()?;
        let roots = answer["result"]["roots"].as_array()?;
        let mut uris: Vec<_> = roots.iter().filter_map(|root| root["uri"].as_str()).map(String::from).collect();
        uris.sort();
        uris.dedup();
        Some(uris)
    }
}
