//! Makes a conversation as plain as it can be while it keeps its symptom.
//!
//! A try that hangs takes a whole wait, so the tries of a round are played at once. One round tries many changes, each
//! by itself. The next tries those that kept the symptom together, and must see it twice running.

use std::collections::BTreeSet;

use super::{Play, Symptom};
use crate::generate::{Change, Conversation, Detail, Ground};

/// How many of the plainest values of a choice are tried, beside the one just before its own.
const PLAINEST_VALUES: usize = 2;

/// With no more choices than these, a change that has lost the symptom is tried again after each success.
pub const FEW_CHOICES: usize = 8;

/// Into how many groups the outermost parts of a long conversation are divided.
const GROUPS: usize = 6;

pub struct Shrinker {
    pub best: Conversation,
    /// A play of `best` that has the symptom, once it has been played again.
    pub play: Option<Play>,
    pub symptom: Symptom,
    /// The details that were left when nothing more could be taken away, before any got a plainer value.
    pub unlowered: Option<Vec<Detail>>,
    /// Its plays on the other revisions and transports where it has the symptom too.
    pub elsewhere: Vec<(Conversation, Play)>,
    /// The rule that it broke before it was shrunk.
    pub first_rule: Option<String>,
    round: Round,
    /// The tries that have lost the symptom.
    in_vain: BTreeSet<Try>,
    /// How many tries one round has.
    width: usize,
}

type Try = Vec<Change>;

enum Round {
    Singly(Vec<Try>),
    /// If that loses the symptom, half of them are tried next.
    Together(Vec<Try>),
    Elsewhere,
}

pub enum Progress {
    GoesOn,
    /// The conversation did not keep its symptom when it was played again.
    Unsteady,
    Done,
}

impl Shrinker {
    pub fn new(best: Conversation, symptom: Symptom, first_rule: Option<String>, width: usize) -> Shrinker {
        let (play, unlowered, elsewhere, in_vain) = Default::default();
        let round = Round::Elsewhere;
        let mut shrinker = Shrinker { best, play, symptom, unlowered, elsewhere, first_rule, round, in_vain, width };
        shrinker.round = Round::Singly(shrinker.untried());
        shrinker
    }

    /// The first round begins with the conversation as it is. There are no tries if it is done.
    pub fn tries(&self, ground: &Ground, others: &[&Ground]) -> Vec<Conversation> {
        let twice = |one: Conversation| [one.clone(), one];
        match &self.round {
            Round::Singly(tries) => {
                let again = self.play.is_none().then(|| self.best.clone());
                again.into_iter().chain(tries.iter().map(|changes| self.best.changed(ground, changes))).collect()
            }
            Round::Together(tries) => twice(self.best.changed(ground, &tries.concat())).into(),
            Round::Elsewhere => {
                let moved = others.iter().map(|other| self.best.changed(other, &[]));
                moved.filter(|moved| moved.details().eq(self.best.details())).flat_map(twice).collect()
            }
        }
    }

    /// Takes the plays of [`Shrinker::tries`], in their order.
    pub fn learn(&mut self, mut plays: Vec<(Conversation, Play)>) -> Progress {
        let has_symptom = |(conversation, play): &(Conversation, Play)| {
            // Without one of its checks it may still go wrong, but under a rule that says less.
            let is_same = conversation.details().eq(self.best.details());
            let rule = self.play.as_ref().map_or(self.first_rule.as_deref(), |own| own.rule_of(&self.symptom));
            play.symptoms().contains(&self.symptom) && (!is_same || play.rule_of(&self.symptom) == rule)
        };
        let mut kept: Vec<_> = plays.iter().map(has_symptom).collect();
        if self.play.is_none() {
            if !kept.remove(0) {
                return Progress::Unsteady;
            }
            self.play = Some(plays.remove(0).1);
        }
        let is_second_of_two = |(place, _): &(usize, _)| place % 2 == 1 && kept[place - 1] && kept[*place];
        let mut steady = plays.into_iter().enumerate().filter(is_second_of_two).map(|(_, played)| played);
        let useful = match std::mem::replace(&mut self.round, Round::Elsewhere) {
            Round::Singly(tries) => self.sort_out(tries, &kept),
            Round::Together(mut tries) => {
                match steady.next() {
                    Some((best, play)) => self.accept(best, play, &tries),
                    None if tries.len() == 1 => self.in_vain.extend(tries.pop()),
                    None => {
                        self.round = Round::Together(tries[..tries.len() / 2].to_vec());
                        return Progress::GoesOn;
                    }
                }
                Vec::new()
            }
            Round::Elsewhere => {
                self.elsewhere = steady.collect();
                return Progress::Done;
            }
        };
        self.round = match self.untried() {
            _ if !useful.is_empty() => Round::Together(useful),
            untried if untried.is_empty() => Round::Elsewhere,
            untried => Round::Singly(untried),
        };
        Progress::GoesOn
    }

    /// Gives the tries that have kept the symptom. Nothing is lowered while something can be taken away.
    fn sort_out(&mut self, tries: Vec<Try>, kept: &[bool]) -> Vec<Try> {
        let (useful, in_vain): (Vec<_>, Vec<_>) = tries.into_iter().zip(kept).partition(|(_, kept)| **kept);
        self.in_vain.extend(in_vain.into_iter().map(|(changes, _)| changes));
        let (removals, lowerings): (Vec<_>, Vec<_>) =
            useful.into_iter().map(|(changes, _)| changes).partition(is_removal);
        if removals.is_empty() { lowerings } else { removals }
    }

    fn accept(&mut self, best: Conversation, play: Play, tries: &[Try]) {
        if !tries.iter().any(is_removal) {
            self.unlowered.get_or_insert_with(|| self.best.details().cloned().collect());
        }
        (self.best, self.play) = (best, Some(play));
        if self.best.choices.len() <= FEW_CHOICES {
            self.in_vain.retain(|changes| !is_removal(changes));
        }
    }

    /// A long conversation first loses whole groups of its parts, since each try of it is costly.
    fn untried(&self) -> Vec<Try> {
        let is_untried = |changes: &Try| !self.in_vain.contains(changes);
        let is_check = |path: &str| self.best.choices.iter().all(|it| !it.is_within(path) || it.detail.is_none());
        let removals = self.removals();
        let parts: Vec<_> =
            removals.iter().filter(|(path, _)| !path.contains('/') && !is_check(path)).cloned().collect();
        let groups: Vec<_> =
            parts.chunks(parts.len().div_ceil(GROUPS).max(1)).map(Vec::from).filter(is_untried).collect();
        if parts.len() > GROUPS && !groups.is_empty() {
            return groups;
        }
        let tries: Vec<_> = removals.into_iter().map(|change| vec![change]).filter(is_untried).collect();
        // The checks go last, since a rule may change while other things are taken away.
        let (checks, others): (Vec<_>, Vec<_>) = tries.into_iter().partition(|changes: &Try| is_check(&changes[0].0));
        let mut tries = if others.is_empty() { checks } else { others };
        if tries.is_empty() || self.best.choices.len() <= FEW_CHOICES / 2 {
            tries.extend(self.lowerings().into_iter().map(|change| vec![change]).filter(is_untried));
        }
        tries.truncate(self.width);
        tries
    }

    /// One for each path that has choices in it, the outermost first.
    fn removals(&self) -> Vec<Change> {
        let mut paths = BTreeSet::new();
        for choice in &self.best.choices {
            let ends = choice.path.match_indices('/').map(|(end, _)| end).chain([choice.path.len()]);
            paths.extend(ends.map(|end| &choice.path[..end]).enumerate());
        }
        // A path that holds the same choices as the one around it would make the same try.
        let held = |path: &str| self.best.choices.iter().filter(|choice| choice.is_within(path)).count();
        let differs = |path: &&str| path.rsplit_once('/').is_none_or(|(outer, _)| held(outer) > held(path));
        paths.into_iter().map(|(_, path)| path).filter(differs).map(|path| (path.to_owned(), None)).collect()
    }

    fn lowerings(&self) -> Vec<Change> {
        let mut changes = Vec::new();
        for choice in &self.best.choices {
            let values = choice
                .plainer
                .iter()
                .take(PLAINEST_VALUES)
                .chain(choice.plainer.iter().skip(PLAINEST_VALUES).next_back());
            changes.extend(values.map(|value| (choice.path.clone(), Some(*value))));
        }
        changes
    }
}

fn is_removal(changes: &Try) -> bool {
    changes.iter().all(|(_, value)| value.is_none())
}
