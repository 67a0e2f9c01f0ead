//! Searches for faults: says which conversations to play next, and learns from their verdicts. `docs/explore.md` explains it.
//!
//! Many batches of conversations are under way at once. It learns from them in an order that it has fixed beforehand, so
//! the same verdicts always lead to the same conversations, in whichever order the runs end.

mod fault;
mod field;
mod findings;
mod guesses;
mod shrink;
mod swarms;
mod symptom;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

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

/// A value that this many shrunk conversations have needed is taken for their cause, and is steered around by itself.
const TIMES_TO_BLAME: usize = 3;

/// Connecting and closing take about as long as this many steps.
const STEPS_OF_A_CONNECTION: usize = 8;

/// How much is under way at once. The search counts its time in the steps that it has given out.
#[derive(Clone, Copy)]
pub struct Pace {
    /// How many further steps are given out before a conversation must be over.
    pub conversation: usize,
    /// The same for a round of shrinking. It is less, since a fault goes on being found until it has been shrunk.
    pub round: usize,
    pub shrinkers: usize,
    /// In one round.
    pub tries: usize,
}

/// What the search needs next. A batch goes by its number.
pub enum Next {
    Play(usize, Vec<Conversation>),
    /// The plays of this batch, for [`Explorer::learn`].
    Learn(usize),
    Done,
}

pub struct Explorer {
    seed: u64,
    pace: Pace,
    fields: Vec<Field>,
    /// The steps of all batches so far. As it was after a batch, it is that batch's number.
    steps: usize,
    /// How many conversations have been generated.
    generated: usize,
    /// How many of them have been played.
    played: usize,
    /// The conversations that show which optional behaviour the client has. All others wait for them.
    trials: Vec<(&'static str, Conversation)>,
    harmless: Harmless,
    waiting: Vec<Suspect>,
    /// Conversations that have ended at a fault which has been found. Each is played again, steered around that.
    cut_short: VecDeque<Conversation>,
    /// Those that have no round under way.
    shrinkers: Vec<Shrinking>,
    /// By when each batch is due, and by its number.
    under_way: BTreeMap<(usize, usize), Purpose>,
    faults: Vec<Fault>,
    /// How many shrunk conversations have needed each value.
    needed_values: BTreeMap<String, usize>,
    unconfirmed: usize,
}

enum Purpose {
    /// It tries out this optional behaviour.
    Trial(&'static str),
    New,
    Again,
    Round(Shrinking),
}

type Shrinking = Box<(Shrinker, Suspect)>;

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
        let fields: Vec<_> = grounds.into_iter().map(Field::new).collect();
        let (harmless, waiting, cut_short, shrinkers, under_way, faults) = Default::default();
        Explorer {
            seed,
            pace,
            trials: fields.iter().flat_map(Field::trials).collect(),
            fields,
            steps: 0,
            generated: 0,
            played: 0,
            harmless,
            waiting,
            cut_short,
            shrinkers,
            under_way,
            faults,
            needed_values: BTreeMap::new(),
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

    /// It generates conversations until there have been `limit`. With a limit of 0, none is played again either.
    pub fn next(&mut self, limit: usize) -> Next {
        let must_learn = self.under_way.first_key_value().is_some_and(|((due, _), _)| *due <= self.steps);
        let batch = match self.trials.pop() {
            Some((behaviour, conversation)) => Some((Purpose::Trial(behaviour), vec![conversation])),
            None if must_learn || self.has_too_many_faults() => None,
            None => self.next_round().or_else(|| self.next_conversation(limit)),
        };
        let Some((purpose, conversations)) = batch else { return self.next_to_learn() };
        self.steps += conversations.iter().map(|it| STEPS_OF_A_CONNECTION + it.case.steps.len()).sum::<usize>();
        let time = match purpose {
            Purpose::Trial(_) => 0,
            Purpose::Round(_) => self.pace.round,
            // At first most conversations meet a fault that has not been found yet.
            Purpose::New | Purpose::Again => (self.steps / 4).clamp(self.pace.round / 2, self.pace.conversation),
        };
        self.under_way.insert((self.steps + time, self.steps), purpose);
        Next::Play(self.steps, conversations)
    }

    /// The same, but it gives out nothing more.
    pub fn next_to_learn(&self) -> Next {
        self.under_way.first_key_value().map_or(Next::Done, |((_, batch), _)| Next::Learn(*batch))
    }

    /// Takes the plays that [`Next::Learn`] has asked for, in their order.
    pub fn learn(&mut self, plays: Vec<(Conversation, Play)>) {
        let (_, purpose) = self.under_way.pop_first().expect("it has asked for them");
        if let Purpose::Round(shrinking) = purpose {
            return self.learn_round(shrinking, plays);
        }
        for (conversation, play) in plays {
            self.played += usize::from(matches!(purpose, Purpose::New));
            let field = self.field(conversation.cell);
            match purpose {
                Purpose::Trial(behaviour) => field.ground.shown.extend((!play.has_ended_early()).then_some(behaviour)),
                _ => field.add_play(&conversation, &play),
            }
            self.look_at(&conversation, &play);
        }
    }

    /// Ends the search. What is being shrunk counts as a fault as it is.
    pub fn stop(&mut self) {
        for purpose in std::mem::take(&mut self.under_way).into_values() {
            if let Purpose::Round(shrinking) = purpose {
                self.shrinkers.push(shrinking);
            }
        }
        for shrinking in std::mem::take(&mut self.shrinkers) {
            self.add_fault(*shrinking);
        }
    }

    fn next_round(&mut self) -> Option<(Purpose, Vec<Conversation>)> {
        loop {
            let shrinking = self.shrinkers.pop().or_else(|| self.start_shrinker())?;
            let (shrinker, _) = &*shrinking;
            if self.is_explained(&shrinker.symptom, &shrinker.best) {
                self.let_go(shrinking.1);
                continue;
            }
            let grounds = self.fields.iter().map(|field| &field.ground);
            let (own, others): (Vec<_>, Vec<_>) = grounds.partition(|ground| ground.cell == shrinker.best.cell);
            match shrinker.round(own[0], &others) {
                round if round.is_empty() => self.add_fault(*shrinking),
                round => return Some((Purpose::Round(shrinking), round)),
            }
        }
    }

    fn learn_round(&mut self, mut shrinking: Shrinking, plays: Vec<(Conversation, Play)>) {
        let (shrinker, _) = &mut *shrinking;
        match shrinker.learn(plays, &self.field(shrinker.best.cell).ground) {
            Progress::GoesOn => self.shrinkers.push(shrinking),
            Progress::Unsteady => self.unconfirmed += usize::from(shrinker.symptom != Symptom::Unplayed),
            Progress::Done => self.add_fault(*shrinking),
        }
    }

    fn next_conversation(&mut self, limit: usize) -> Option<(Purpose, Vec<Conversation>)> {
        if limit == 0 || self.waiting.len() >= MOST_WAITING {
            return None;
        }
        let again = self.play_again().map(|conversation| (Purpose::Again, conversation));
        let (purpose, conversation) = again.or_else(|| Some((Purpose::New, self.generate(limit)?)))?;
        Some((purpose, vec![conversation]))
    }

    fn field(&mut self, cell: Cell) -> &mut Field {
        self.fields.iter_mut().find(|field| field.ground.cell == cell).expect("it was generated for one of these")
    }

    fn generate(&mut self, limit: usize) -> Option<Conversation> {
        while self.generated < limit {
            let open = self.fields.iter_mut().filter(|field| !field.is_closed);
            let field = open.min_by_key(|field| field.progress())?;
            let conversation = field.generate(self.seed);
            match steer(conversation, &field.ground, &self.faults) {
                Some(conversation) => {
                    self.generated += 1;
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

    fn add_fault(&mut self, (shrinker, suspect): (Shrinker, Suspect)) {
        let Some(new) = Fault::new(shrinker) else { return };
        let values: BTreeSet<_> = new.values().map(str::to_owned).collect();
        let place = self.faults.iter().position(|fault| fault.is_same_as(&new)).unwrap_or(self.faults.len());
        match self.faults.get_mut(place) {
            Some(fault) => fault.absorb(new),
            None => self.faults.push(new),
        }
        for value in values {
            let times = self.needed_values.entry(value.clone()).or_default();
            *times += 1;
            if *times >= TIMES_TO_BLAME {
                self.faults[place].blame(&value);
            }
        }
        self.let_go(suspect);
        for suspect in std::mem::take(&mut self.waiting) {
            self.keep_if_unexplained(suspect);
        }
    }

    /// The shortest suspect goes first. One that may well show the same fault as another that is being shrunk waits for that.
    fn start_shrinker(&mut self) -> Option<Shrinking> {
        let rounds = self.under_way.values().filter_map(|purpose| match purpose {
            Purpose::Round(shrinking) => Some(&shrinking.0),
            Purpose::Trial(_) | Purpose::New | Purpose::Again => None,
        });
        let active: Vec<_> = rounds.collect();
        if active.len() >= self.pace.shrinkers {
            return None;
        }
        let new = self.waiting.iter().enumerate().filter(|(_, suspect)| !active.iter().any(|it| suspect.resembles(it)));
        let (position, _) = new.min_by_key(|(_, suspect)| suspect.conversation.choices.len())?;
        let suspect = self.waiting.remove(position);
        let Suspect { conversation, symptom, rule, latest_step } = &suspect;
        let guesses = guesses(conversation, *latest_step, &self.harmless);
        let shrinker = Shrinker::new(conversation.clone(), symptom.clone(), rule.clone(), guesses, self.pace.tries);
        Some(Box::new((shrinker, suspect)))
    }
}

impl Suspect {
    fn resembles(&self, shrinker: &Shrinker) -> bool {
        let has = |wanted| self.conversation.choices.iter().any(|choice| choice.detail.as_ref() == Some(wanted));
        let may_be_same = shrinker.best.choices.len() > FEW_CHOICES && self.rule == shrinker.first_rule;
        self.symptom == shrinker.symptom && (may_be_same || shrinker.best.details().all(has))
    }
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
