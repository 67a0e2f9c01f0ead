//! Searches for faults: says which conversations to play next, and learns from their verdicts. `docs/explore.md` explains it.
//!
//! It works in waves, so the same verdicts always lead to the same conversations, in whichever order the runs end.

mod fault;
mod findings;
mod shrink;
mod swarms;
mod symptom;

use std::{
    borrow::Cow,
    collections::{BTreeSet, VecDeque},
};

use fastrand::Rng;

use self::{
    fault::Fault,
    shrink::{FEW_CHOICES, Progress, Shrinker},
    swarms::Coverage,
    symptom::Symptom,
};
pub use self::{findings::FoundCase, symptom::Play};
use crate::{
    generate::{Choice, Conversation, Ground},
    protocol::{Cell, Revision, Transport},
};

/// A client with more faults than these has enough to mend. The limit also bounds the memory.
const MOST_FAULTS: usize = 150;

/// No new conversation is made while this many wait to be shrunk.
const MOST_WAITING: usize = 300;

/// The features after which, once they have gone well, the client is held to the optional behaviour that it has shown.
const OPTIONAL_BEHAVIOUR: [&str; 3] = ["overlap", "resume", "get-stream-returns"];

/// A fault that a baseline excuses.
#[derive(Clone, PartialEq)]
pub struct Known {
    pub rule: String,
    pub needs: Vec<String>,
}

/// How much is played in one wave.
#[derive(Clone, Copy)]
pub struct Pace {
    pub conversations: usize,
    pub shrinkers: usize,
    /// For each shrinker.
    pub tries: usize,
}

pub struct Explorer {
    seed: u64,
    known: Vec<Known>,
    pace: Pace,
    fields: Vec<Field>,
    /// How many conversations have been generated.
    generated: usize,
    /// How many of them have been played.
    played: usize,
    waiting: Vec<Suspect>,
    /// Those that have no tries under way.
    shrinkers: Vec<Shrinker>,
    /// For each wave that is being played, its shrinkers and the number of tries of each.
    under_way: VecDeque<Vec<(Shrinker, usize)>>,
    faults: Vec<Fault>,
    unconfirmed: usize,
}

/// One revision and transport.
struct Field {
    ground: Ground,
    coverage: Coverage,
    /// Every conversation here meets a fault that has been found.
    is_closed: bool,
    generated: usize,
    passed: usize,
    /// The rules that those have kept.
    kept: BTreeSet<Cow<'static, str>>,
}

/// A conversation that has gone wrong, and that no fault explains.
struct Suspect {
    cell: Cell,
    choices: Vec<Choice>,
    symptom: Symptom,
    /// The rule that it has broken, if any.
    rule: Option<String>,
}

impl Explorer {
    pub fn new(seed: u64, known: Vec<Known>, pace: Pace, grounds: Vec<Ground>) -> Explorer {
        let field = |ground| Field {
            ground,
            coverage: Coverage::new(),
            is_closed: false,
            generated: 0,
            passed: 0,
            kept: BTreeSet::new(),
        };
        let fields = grounds.into_iter().map(field).collect();
        let (waiting, shrinkers, under_way, faults) = Default::default();
        Explorer {
            seed,
            known,
            pace,
            fields,
            generated: 0,
            played: 0,
            waiting,
            shrinkers,
            under_way,
            faults,
            unconfirmed: 0,
        }
    }

    pub fn played(&self) -> usize {
        self.played
    }

    pub fn count_faults(&self) -> usize {
        self.faults.iter().filter(|fault| fault.symptom != Symptom::Unplayed).count()
    }

    pub fn has_too_many_faults(&self) -> bool {
        self.faults.len() >= MOST_FAULTS
    }

    /// The shrinkers' tries, and then new conversations until `limit` have been generated. `None` if there is nothing to
    /// play until it has learned more.
    pub fn next_wave(&mut self, limit: usize) -> Option<Vec<Conversation>> {
        if self.has_too_many_faults() {
            return None;
        }
        let (mut wave, mut trying) = (Vec::new(), Vec::new());
        while let Some(shrinker) = self.shrinkers.pop().or_else(|| self.start_shrinker(&trying)) {
            let Shrinker { best, symptom, .. } = &shrinker;
            if self.faults.iter().any(|fault| fault.explains(symptom, &best.choices, best.cell)) {
                continue;
            }
            let grounds = self.fields.iter().map(|field| &field.ground);
            let (own, others): (Vec<_>, Vec<_>) = grounds.partition(|ground| ground.cell == best.cell);
            match shrinker.tries(own[0], &others) {
                tries if tries.is_empty() => self.add_fault(shrinker),
                tries => {
                    trying.push((shrinker, tries.len()));
                    wave.extend(tries);
                }
            }
        }
        // A fault goes on being found until it has been shrunk, so shrinking comes first.
        let wanted = self.pace.conversations.saturating_sub(wave.len()).max(self.pace.conversations / 4);
        let room = limit.saturating_sub(self.generated).min(MOST_WAITING.saturating_sub(self.waiting.len()));
        wave.extend(std::iter::from_fn(|| self.generate()).take(wanted.min(room)));
        if wave.is_empty() {
            return None;
        }
        self.under_way.push_back(trying);
        Some(wave)
    }

    /// Takes the plays of the oldest wave that is under way, in its order.
    pub fn learn(&mut self, plays: Vec<(Conversation, Play)>) {
        let mut plays = plays.into_iter();
        for (mut shrinker, count) in self.under_way.pop_front().unwrap_or_default() {
            match shrinker.learn(plays.by_ref().take(count).collect()) {
                Progress::GoesOn => self.shrinkers.push(shrinker),
                Progress::Unsteady => self.unconfirmed += usize::from(shrinker.symptom != Symptom::Unplayed),
                Progress::Done => self.add_fault(shrinker),
            }
        }
        for (conversation, play) in plays {
            self.add_play(conversation, play);
        }
    }

    /// Ends the search. What is being shrunk counts as a fault as it is.
    pub fn stop(&mut self) {
        let trying = std::mem::take(&mut self.under_way).into_iter().flatten().map(|(shrinker, _)| shrinker);
        for shrinker in std::mem::take(&mut self.shrinkers).into_iter().chain(trying) {
            self.add_fault(shrinker);
        }
    }

    fn field(&mut self, cell: Cell) -> &mut Field {
        self.fields.iter_mut().find(|field| field.ground.cell == cell).expect("it was generated for one of these")
    }

    fn generate(&mut self) -> Option<Conversation> {
        loop {
            // The one that is furthest behind its share.
            let open = self.fields.iter_mut().filter(|field| !field.is_closed);
            let field = open.min_by_key(|field| 6 * field.generated / share(field.ground.cell))?;
            let mut random = Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ self.generated as u64).fork();
            let mut swarm = field.coverage.next_swarm(&field.ground, random.fork());
            let conversation = Conversation::random(&field.ground, &mut swarm);
            match steer(conversation, &field.ground, &self.faults, &mut random) {
                Some(conversation) => {
                    self.generated += 1;
                    field.generated += 1;
                    return Some(conversation);
                }
                None => field.is_closed = true,
            }
        }
    }

    fn add_play(&mut self, conversation: Conversation, play: Play) {
        self.played += 1;
        let field = self.field(conversation.cell);
        if play.run.verdict.is_judged() {
            field.coverage.add(&conversation);
        }
        if !play.has_ended_early() {
            field.passed += 1;
            field.kept.extend(play.run.kept.iter().cloned());
            let has = |name: &&str| conversation.details().any(|detail| detail.name == *name);
            // A client may come back after a stream has broken, and not after one has ended.
            field.ground.shown.extend(OPTIONAL_BEHAVIOUR.into_iter().filter(|name| has(name) && !has(&"abrupt")));
        }
        let Conversation { cell, choices, .. } = conversation;
        for symptom in play.symptoms() {
            if !self.faults.iter().any(|fault| fault.explains(&symptom, &choices, cell)) {
                let rule = play.rule_of(&symptom).map(str::to_owned);
                self.waiting.push(Suspect { cell, choices: choices.clone(), symptom, rule });
            }
        }
    }

    fn add_fault(&mut self, shrinker: Shrinker) {
        let Some(new) = Fault::new(shrinker, &self.known) else { return };
        match self.faults.iter_mut().find(|fault| fault.is_same_as(&new)) {
            Some(fault) => fault.absorb(new),
            None => self.faults.push(new),
        }
        let faults = &self.faults;
        self.waiting.retain(|it| !faults.iter().any(|fault| fault.explains(&it.symptom, &it.choices, it.cell)));
    }

    /// The shortest suspect goes first. One that may well show the same fault as another that is being shrunk waits for that.
    fn start_shrinker(&mut self, trying: &[(Shrinker, usize)]) -> Option<Shrinker> {
        let active: Vec<_> = self.under_way.iter().flatten().chain(trying).map(|(shrinker, _)| shrinker).collect();
        if active.len() >= self.pace.shrinkers {
            return None;
        }
        let new = self.waiting.iter().enumerate().filter(|(_, suspect)| !active.iter().any(|it| suspect.resembles(it)));
        let (position, _) = new.min_by_key(|(_, suspect)| suspect.choices.len())?;
        let Suspect { cell, choices, symptom, rule } = self.waiting.remove(position);
        Some(Shrinker::new(Conversation::with(&self.field(cell).ground, &choices), symptom, rule, self.pace.tries))
    }
}

impl Suspect {
    fn resembles(&self, shrinker: &Shrinker) -> bool {
        let has = |wanted| self.choices.iter().any(|choice| choice.detail.as_ref() == Some(wanted));
        let may_be_same = shrinker.best.choices.len() > FEW_CHOICES && self.rule == shrinker.first_rule;
        self.symptom == shrinker.symptom && (may_be_same || shrinker.best.details().all(has))
    }
}

/// The newest revisions have the most features. On stdio each conversation costs a process.
fn share(cell: Cell) -> usize {
    let of_revision = if cell.revision >= Revision::V2025_11_25 { 3 } else { 1 };
    if cell.transport == Transport::Stdio { of_revision } else { 2 * of_revision }
}

/// Takes out of a conversation what would only end it at a fault that has been found. `None` if nothing would be left.
fn steer(mut conversation: Conversation, ground: &Ground, faults: &[Fault], random: &mut Rng) -> Option<Conversation> {
    loop {
        let mut choices = conversation.choices.clone();
        for fault in faults.iter().filter(|fault| fault.ends_conversation()) {
            while let Some(trigger) = fault.trigger_in(&choices, ground.cell) {
                let path = fault.way_around(trigger, &choices, random)?;
                choices.retain(|choice| !choice.is_within(&path));
            }
        }
        if choices.len() == conversation.choices.len() {
            return Some(conversation);
        }
        conversation = Conversation::with(ground, &choices);
    }
}
