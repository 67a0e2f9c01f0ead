//! Makes conversations from choices. Each is an ordinary case, for one revision and transport, in which the server does only
//! what `legal` allows. `docs/explore.md` says what varies.

mod calls;
mod choices;
mod elicitation;
mod endings;
mod extensions;
pub mod feature;
mod lists;
mod messages;
mod notifications;
mod opening;
mod questions;
mod roots;
mod sampling;
mod script;
mod streams;
mod subscriptions;
mod tasks;
#[cfg(test)]
mod tests;
mod tools;
mod values;

use std::collections::HashSet;

use serde_json::Value;

pub use self::{
    choices::{Choice, Detail, Swarm, place_of_move},
    feature::Ground,
    script::{MOST_MOVES, is_move},
};
use self::{
    choices::{Choices, Source},
    script::Script,
};
use crate::{case::Case, legal, protocol::Cell};

/// A path, and its new value.
pub type Change = (String, Option<usize>);

#[derive(Clone)]
pub struct Conversation {
    pub cell: Cell,
    pub choices: Vec<Choice>,
    /// The case as it would stand in a file, without a title, revisions or transports.
    pub written: Value,
    pub case: Case,
    /// For each step, the path of the move that wrote it. It is empty for a step that no move wrote.
    pub owners: Vec<String>,
}

impl Conversation {
    pub fn random(ground: &Ground, swarm: &mut Swarm) -> Conversation {
        Conversation::from_source(ground, Source::Random(swarm))
    }

    /// The conversation with those of the `choices` that are possible, and the plainest way everywhere else.
    pub fn with<'a>(ground: &Ground, choices: impl IntoIterator<Item = &'a Choice>) -> Conversation {
        let values = choices.into_iter().map(|choice| (choice.path.as_str(), choice.value));
        Conversation::from_source(ground, Source::Given(values.collect()))
    }

    /// A move whose steps the model does not allow is left out.
    fn from_source(ground: &Ground, source: Source) -> Conversation {
        let (written, owners, choices) = Script::write(Choices::new(source, ground));
        let case = prepare(&written, ground.cell).unwrap_or_else(|cause| panic!("{cause}, in {written}"));
        let Err(breach) = legal::check(&case, ground.cell) else {
            return Conversation { cell: ground.cell, choices, written, case, owners };
        };
        let owner = breach.step.map_or("", |step| &owners[step]);
        assert!(choices.iter().any(|choice| choice.is_within(owner)), "the server {}, in {written}", breach.what);
        Conversation::with(ground, choices.iter().filter(|choice| !choice.is_within(owner)))
    }

    /// The same conversation with other values at some paths. At a path with `None` it takes the plainest way.
    pub fn changed(&self, ground: &Ground, changes: &[Change]) -> Conversation {
        let removed: HashSet<_> =
            changes.iter().filter(|(_, value)| value.is_none()).map(|(path, _)| &**path).collect();
        let is_left = |choice: &&Choice| !choice.paths().any(|path| removed.contains(path));
        let mut choices = self.choices.iter().filter(is_left).cloned().collect();
        for (path, value) in changes {
            value.inspect(|value| script::replace(&mut choices, path, *value));
        }
        Conversation::with(ground, &choices)
    }

    /// How it differs from the plain call, in order. What it has twice stands twice.
    pub fn details(&self) -> impl Iterator<Item = &Detail> {
        let all = self.choices.iter().filter_map(|choice| choice.detail.as_ref());
        let first_call = all.clone().position(|detail| detail.name == "call");
        all.enumerate().filter(move |(place, _)| Some(*place) != first_call).map(|(_, detail)| detail)
    }

    /// The details that have no other inside them.
    pub fn innermost_details(&self) -> impl Iterator<Item = &Detail> {
        let detailed = || self.choices.iter().filter(|choice| choice.detail.is_some());
        let is_innermost = move |outer: &&Choice| detailed().filter(|it| it.is_within(&outer.path)).count() == 1;
        let details = detailed().filter(is_innermost).filter_map(|choice| choice.detail.as_ref());
        details.filter(|detail| self.details().any(|other| std::ptr::eq(*detail, other)))
    }
}

fn prepare(written: &Value, cell: Cell) -> Result<Case, String> {
    let mut whole = written.clone();
    whole["title"] = "".into();
    whole["revisions"] = cell.revision.as_str().into();
    whole["transports"] = cell.transport.as_str().into();
    let mut case: Case = serde_json::from_value(whole).map_err(|error| error.to_string())?;
    case.prepare(&|_| Ok(())).map_err(|(_, cause)| cause)?;
    Ok(case)
}
