//! One revision and transport of a search.

use std::{borrow::Cow, collections::BTreeSet};

use fastrand::Rng;

use super::{
    Play,
    swarms::{Pairs, Swarms, plainest_with},
};
use crate::{
    generate::{Conversation, Ground, feature},
    outcome::{Run, Verdict},
    protocol::{Cell, Revision, Transport},
    text::count,
};

/// The features after which, once they have gone well, the client is held to the optional behaviour that it has shown.
const OPTIONAL_BEHAVIOUR: [&str; 3] = ["overlap", "resume", "get-stream-returns"];

/// Each share divides this number.
const WHOLE_SHARE: usize = 8;

pub struct Field {
    pub ground: Ground,
    /// The features that have met in a conversation that was judged.
    pub played: Pairs,
    /// Every conversation here meets a fault that has been found.
    pub is_closed: bool,
    swarms: Swarms,
    passed: usize,
    /// The rules that those have kept.
    kept: BTreeSet<Cow<'static, str>>,
}

impl Field {
    pub fn new(ground: Ground) -> Field {
        let (played, swarms) = (Pairs::new(), Swarms::new());
        Field { ground, played, is_closed: false, swarms, passed: 0, kept: BTreeSet::new() }
    }

    /// For each optional behaviour that can be played here, a conversation that shows whether the client has it.
    pub fn trials(&self) -> impl Iterator<Item = (&'static str, Conversation)> {
        let playable = OPTIONAL_BEHAVIOUR.into_iter().filter(|name| self.ground.can_play(feature::named(name)));
        playable.filter_map(|name| Some((name, plainest_with(feature::named(name), &self.ground)?)))
    }

    /// How many conversations it has had, against its share. The newest revisions have the most features, and on stdio
    /// each conversation costs a process.
    pub fn progress(&self) -> usize {
        let Cell { revision, transport } = self.ground.cell;
        let of_revision = if revision >= Revision::V2025_11_25 { 4 } else { 1 };
        let share = if transport == Transport::Http { 2 * of_revision } else { of_revision };
        WHOLE_SHARE * self.swarms.generated / share
    }

    /// The next conversation, which does not depend on what is played on other revisions and transports.
    pub fn generate(&mut self, seed: u64) -> Conversation {
        let place = Cell::all().position(|cell| cell == self.ground.cell).unwrap_or_default();
        let own = [place, self.swarms.generated].into_iter();
        let seed = own.fold(seed, |seed, number| Rng::with_seed(seed).u64(..) ^ number as u64);
        self.swarms.generate(&self.ground, Rng::with_seed(seed).fork())
    }

    pub fn add_play(&mut self, conversation: &Conversation, play: &Play) {
        if play.run.verdict.is_judged() {
            self.played.add(conversation);
        }
        if !play.has_ended_early() {
            self.passed += 1;
            self.kept.extend(play.run.kept.iter().cloned());
        }
    }

    /// One run for all the conversations that have passed.
    pub fn summary(&self) -> Run {
        let verdict = if self.passed > 0 { Verdict::Pass } else { Verdict::NotObserved };
        Run {
            title: format!("The client comes through {}", count(self.passed, "generated conversation")),
            reason: (self.passed == 0).then(|| "no generated conversation was played to its end".to_owned()),
            kept: self.kept.iter().cloned().collect(),
            ..Run::new("explore/generated", self.ground.cell, verdict)
        }
    }
}
