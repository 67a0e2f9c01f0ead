//! Searches for faults: says which conversations to play next, and learns from their verdicts. `docs/explore.md` explains it.
//!
//! It works in waves, so the same verdicts always lead to the same conversations, in whichever order the runs end.

mod fault;
mod field;
mod findings;
mod guesses;
mod shrink;
mod swarms;
mod symptom;

use std::collections::VecDeque;

use fastrand::Rng;

use self::{
    fault::Fault,
    field::Field,
    guesses::{Harmless, guesses},
    shrink::{FEW_CHOICES, Progress, Shrinker},
    symptom::Symptom,
};
pub use self::{
    findings::{FoundCase, Known},
    symptom::Play,
};
use crate::{
    generate::{Conversation, Ground},
    protocol::Cell,
};

/// A client with more faults than these has enough to mend. The limit also bounds the memory.
const MOST_FAULTS: usize = 150;

/// No new conversation is made while this many wait to be shrunk.
const MOST_WAITING: usize = 100;

/// Connecting and closing take about as long as this many steps.
const STEPS_OF_A_CONNECTION: usize = 8;

/// How much is played in one wave.
#[derive(Clone, Copy)]
pub struct Pace {
    /// New conversations fill the wave up to this many.
    pub steps: usize,
    pub shrinkers: usize,
    /// For each shrinker.
    pub tries: usize,
}

pub struct Explorer {
    seed: u64,
    pace: Pace,
    fields: Vec<Field>,
    /// How many conversations have been generated.
    generated: usize,
    /// How many of them have been played.
    played: usize,
    harmless: Harmless,
    waiting: Vec<Suspect>,
    /// Conversations that have ended at a fault which has been found. Each is played again, steered around that.
    cut_short: VecDeque<Conversation>,
    /// Those that have no round under way.
    shrinkers: Vec<(Shrinker, Suspect)>,
    under_way: VecDeque<Wave>,
    faults: Vec<Fault>,
    unconfirmed: usize,
}

/// What the conversations of a wave are for, in their order.
#[derive(Default)]
struct Wave {
    /// With the number of conversations in each one's round.
    shrinkers: Vec<(Shrinker, Suspect, usize)>,
    /// The optional behaviour that each of the next conversations tries out.
    trials: Vec<&'static str>,
    /// How many of the rest are new.
    generated: usize,
}

/// A conversation that has gone wrong, and that no fault explains.
struct Suspect {
    conversation: Conversation,
    symptom: Symptom,
    /// The rule that it has broken, if any.
    rule: Option<String>,
    /// Where it has ended, if that is its symptom.
    latest_step: Option<usize>,
}

impl Explorer {
    pub fn new(seed: u64, pace: Pace, grounds: Vec<Ground>) -> Explorer {
        let (harmless, waiting, cut_short, shrinkers, under_way, faults) = Default::default();
        Explorer {
            seed,
            pace,
            fields: grounds.into_iter().map(Field::new).collect(),
            generated: 0,
            played: 0,
            harmless,
            waiting,
            cut_short,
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

    /// The conversations that show which optional behaviour the client has. They must be learnt before any other wave.
    pub fn first_wave(&mut self) -> Vec<Conversation> {
        let (trials, conversations) = self.fields.iter().flat_map(Field::trials).unzip();
        self.under_way.push_back(Wave { trials, ..Wave::default() });
        conversations
    }

    /// The shrinkers' rounds, and then further conversations until `limit` have been generated. With a limit of 0, none
    /// is played again either. `None` if there is nothing to play until it has learned more.
    pub fn next_wave(&mut self, limit: usize) -> Option<Vec<Conversation>> {
        if self.has_too_many_faults() {
            return None;
        }
        let (mut wave, mut conversations) = (Wave::default(), Vec::new());
        while let Some((shrinker, suspect)) = self.shrinkers.pop().or_else(|| self.start_shrinker(&wave)) {
            if self.is_explained(&shrinker.symptom, &shrinker.best) {
                self.let_go(suspect);
                continue;
            }
            let grounds = self.fields.iter().map(|field| &field.ground);
            let (own, others): (Vec<_>, Vec<_>) = grounds.partition(|ground| ground.cell == shrinker.best.cell);
            match shrinker.round(own[0], &others) {
                round if round.is_empty() => self.add_fault(shrinker, suspect),
                round => {
                    wave.shrinkers.push((shrinker, suspect, round.len()));
                    conversations.extend(round);
                }
            }
        }
        // A fault goes on being found until it has been shrunk, so shrinking comes first.
        let mut steps: usize = conversations.iter().map(cost).sum();
        while steps < self.pace.steps && limit > 0 && self.waiting.len() < MOST_WAITING {
            let Some(conversation) = self.play_again().or_else(|| self.generate(limit, &mut wave)) else { break };
            steps += cost(&conversation);
            conversations.push(conversation);
        }
        if conversations.is_empty() {
            return None;
        }
        self.under_way.push_back(wave);
        Some(conversations)
    }

    /// Takes the plays of the oldest wave that is under way, in its order.
    pub fn learn(&mut self, plays: Vec<(Conversation, Play)>) {
        let Wave { shrinkers, trials, generated } = self.under_way.pop_front().unwrap_or_default();
        let mut plays = plays.into_iter();
        for (mut shrinker, suspect, count) in shrinkers {
            let ground = &self.field(shrinker.best.cell).ground;
            match shrinker.learn(plays.by_ref().take(count).collect(), ground) {
                Progress::GoesOn => self.shrinkers.push((shrinker, suspect)),
                Progress::Unsteady => self.unconfirmed += usize::from(shrinker.symptom != Symptom::Unplayed),
                Progress::Done => self.add_fault(shrinker, suspect),
            }
        }
        for (behaviour, (conversation, play)) in trials.into_iter().zip(plays.by_ref()) {
            if !play.has_ended_early() {
                self.field(conversation.cell).ground.shown.insert(behaviour);
            }
            self.look_at(&conversation, &play);
        }
        self.played += generated;
        for (conversation, play) in plays {
            self.field(conversation.cell).add_play(&conversation, &play);
            self.look_at(&conversation, &play);
        }
    }

    /// Ends the search. What is being shrunk counts as a fault as it is.
    pub fn stop(&mut self) {
        let trying = std::mem::take(&mut self.under_way).into_iter().flat_map(|wave| wave.shrinkers);
        let trying = trying.map(|(shrinker, suspect, _)| (shrinker, suspect));
        for (shrinker, suspect) in std::mem::take(&mut self.shrinkers).into_iter().chain(trying) {
            self.add_fault(shrinker, suspect);
        }
    }

    fn field(&mut self, cell: Cell) -> &mut Field {
        self.fields.iter_mut().find(|field| field.ground.cell == cell).expect("it was generated for one of these")
    }

    fn generate(&mut self, limit: usize, wave: &mut Wave) -> Option<Conversation> {
        while self.generated < limit {
            let open = self.fields.iter_mut().filter(|field| !field.is_closed);
            let field = open.min_by_key(|field| field.progress())?;
            let conversation = field.generate(self.seed);
            match steer(conversation, &field.ground, &self.faults) {
                Some(conversation) => {
                    self.generated += 1;
                    wave.generated += 1;
                    return Some(conversation);
                }
                None => field.is_closed = true,
            }
        }
        None
    }

    fn play_again(&mut self) -> Option<Conversation> {
        loop {
            let conversation = self.cut_short.pop_front()?;
            let (cell, before) = (conversation.cell, conversation.choices.len());
            let ground = &self.fields.iter().find(|field| field.ground.cell == cell)?.ground;
            if let Some(steered) = steer(conversation, ground, &self.faults).filter(|it| it.choices.len() < before) {
                return Some(steered);
            }
        }
    }

    fn look_at(&mut self, conversation: &Conversation, play: &Play) {
        let symptoms = play.symptoms();
        if symptoms.is_empty() {
            self.harmless.extend(conversation.details().map(|detail| detail.name.clone()));
        }
        for symptom in symptoms {
            let rule = play.rule_of(&symptom).map(str::to_owned);
            let latest_step = play.latest_step.filter(|_| !matches!(symptom, Symptom::Broken(_)));
            self.keep_if_unexplained(Suspect { conversation: conversation.clone(), symptom, rule, latest_step });
        }
    }

    fn is_explained(&self, symptom: &Symptom, conversation: &Conversation) -> bool {
        self.faults.iter().any(|fault| fault.explains(symptom, &conversation.choices, conversation.cell))
    }

    fn keep_if_unexplained(&mut self, suspect: Suspect) {
        if self.is_explained(&suspect.symptom, &suspect.conversation) {
            self.let_go(suspect);
        } else {
            self.waiting.push(suspect);
        }
    }

    /// A fault that has been found accounts for `suspect`, and may have hidden the rest of its conversation.
    fn let_go(&mut self, suspect: Suspect) {
        if !matches!(suspect.symptom, Symptom::Broken(_)) {
            self.cut_short.push_back(suspect.conversation);
        }
    }

    fn add_fault(&mut self, shrinker: Shrinker, suspect: Suspect) {
        let Some(new) = Fault::new(shrinker) else { return };
        match self.faults.iter_mut().find(|fault| fault.is_same_as(&new)) {
            Some(fault) => fault.absorb(new),
            None => self.faults.push(new),
        }
        self.let_go(suspect);
        for suspect in std::mem::take(&mut self.waiting) {
            self.keep_if_unexplained(suspect);
        }
    }

    /// The shortest suspect goes first. One that may well show the same fault as another that is being shrunk waits for that.
    fn start_shrinker(&mut self, wave: &Wave) -> Option<(Shrinker, Suspect)> {
        let waves = self.under_way.iter().chain([wave]);
        let active: Vec<_> = waves.flat_map(|wave| &wave.shrinkers).map(|(shrinker, ..)| shrinker).collect();
        if active.len() >= self.pace.shrinkers {
            return None;
        }
        let new = self.waiting.iter().enumerate().filter(|(_, suspect)| !active.iter().any(|it| suspect.resembles(it)));
        let (position, _) = new.min_by_key(|(_, suspect)| suspect.conversation.choices.len())?;
        let suspect = self.waiting.remove(position);
        let Suspect { conversation, symptom, rule, latest_step } = &suspect;
        let guesses = guesses(conversation, *latest_step, &self.harmless);
        Some((Shrinker::new(conversation.clone(), symptom.clone(), rule.clone(), guesses, self.pace.tries), suspect))
    }
}

impl Suspect {
    fn resembles(&self, shrinker: &Shrinker) -> bool {
        let has = |wanted| self.conversation.choices.iter().any(|choice| choice.detail.as_ref() == Some(wanted));
        let may_be_same = shrinker.best.choices.len() > FEW_CHOICES && self.rule == shrinker.first_rule;
        self.symptom == shrinker.symptom && (may_be_same || shrinker.best.details().all(has))
    }
}

fn cost(conversation: &Conversation) -> usize {
    STEPS_OF_A_CONNECTION + conversation.case.steps.len()
}

/// Takes out of a conversation what would only end it at a fault that has been found. `None` if nothing would be left.
fn steer(mut conversation: Conversation, ground: &Ground, faults: &[Fault]) -> Option<Conversation> {
    // The way around a fault does not depend on when the conversation is steered.
    let mut random = Rng::with_seed(conversation.choices.len() as u64);
    loop {
        let mut choices = conversation.choices.clone();
        for fault in faults.iter().filter(|fault| fault.ends_conversation()) {
            while let Some(trigger) = fault.trigger_in(&choices, ground.cell) {
                let paths = fault.way_around(trigger, &choices, &mut random)?;
                choices.retain(|choice| !paths.iter().any(|path| choice.is_within(path)));
            }
        }
        if choices.len() == conversation.choices.len() {
            return Some(conversation);
        }
        conversation = Conversation::with(ground, &choices);
    }
}
