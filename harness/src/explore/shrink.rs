//! Makes a conversation as plain as it can be while it keeps its symptom.
//!
//! A try that hangs takes a whole wait, so the tries of a round are played at once. A round tries many changes, each by
//! itself. Those that keep the symptom give the next round's candidate, which must show it twice running.

use std::collections::{BTreeMap, BTreeSet};

use super::{Play, Symptom};
use crate::generate::{Change, Conversation, Detail, Ground, is_move};

/// A move is tried as each of this many of the plainest. Any other choice is tried with its plainest value alone.
const PLAINEST_MOVES: usize = 5;

/// With no more choices than these, a change that has lost the symptom is tried again after each success.
pub const FEW_CHOICES: usize = 8;

/// After so many steps it takes the conversation as it is. Most need a tenth of them.
const MOST_STEPS: usize = 6000;

/// A conversation with more steps is long, and so is each try of it.
const FEW_STEPS: usize = 20;

/// Into how many groups the parts of a long conversation are divided.
const GROUPS: usize = 4;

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
    /// What the round tries to make of `best`, unless it only tries changes to that.
    candidate: Option<Candidate>,
    /// The round plays nothing but the candidate.
    awaits_candidate: bool,
    /// The round's changes to the candidate, or else to `best`. With none, it plays on the other revisions and transports.
    tries: Vec<Try>,
    long_guesses: Vec<Try>,
    /// The tries that have lost the symptom.
    in_vain: BTreeSet<Try>,
    /// How many tries one round has.
    width: usize,
    /// The steps of all its rounds so far.
    steps: usize,
}

pub type Try = Vec<Change>;

struct Candidate {
    conversation: Conversation,
    /// The tries that it is made of. If it loses the symptom, half of them are tried next.
    tries: Vec<Try>,
}

pub enum Progress {
    GoesOn,
    /// The conversation did not keep its symptom when it was played again.
    Unsteady,
    Done,
}

impl Candidate {
    /// How often it is played. One that is made of a single try has shown the symptom once.
    fn plays(&self) -> usize {
        self.tries.len().clamp(1, 2)
    }
}

impl Shrinker {
    /// It tries the short guesses first. If none keeps the symptom, it plays the conversation as it is, with the long ones.
    pub fn new(
        best: Conversation,
        symptom: Symptom,
        first_rule: Option<String>,
        [short, long]: [Vec<Try>; 2],
        width: usize,
    ) -> Shrinker {
        let (play, unlowered, elsewhere, candidate, in_vain) = Default::default();
        let mut shrinker = Shrinker {
            best,
            play,
            symptom,
            unlowered,
            elsewhere,
            first_rule,
            candidate,
            awaits_candidate: false,
            tries: short,
            long_guesses: long,
            in_vain,
            width,
            steps: 0,
        };
        if shrinker.best.choices.len() <= FEW_CHOICES || shrinker.tries.is_empty() {
            shrinker.play_as_it_is();
        }
        shrinker
    }

    /// The conversations of this round. There are none if it is done.
    pub fn round(&self, ground: &Ground, others: &[&Ground]) -> Vec<Conversation> {
        let (base, plays) = (self.base(), self.candidate.as_ref().map_or(0, Candidate::plays));
        let mut round = vec![base.clone(); plays];
        if self.awaits_candidate {
            return round;
        }
        round.extend(self.tries.iter().map(|changes| base.changed(ground, changes)));
        if self.tries.is_empty() {
            let moved = others.iter().map(|other| base.changed(other, &[]));
            round.extend(moved.filter(|moved| moved.details().eq(base.details())));
        }
        round
    }

    /// Takes the plays of [`Shrinker::round`], in their order.
    pub fn learn(&mut self, mut plays: Vec<(Conversation, Play)>, ground: &Ground) -> Progress {
        self.steps += plays.iter().map(|(conversation, _)| conversation.case.steps.len()).sum::<usize>();
        if let Some(candidate) = self.candidate.take() {
            let mut own: Vec<_> = plays.drain(..candidate.plays()).collect();
            let has_kept_it = own.iter().all(|played| self.has_symptom(played));
            match (own.pop(), candidate.tries) {
                (Some((best, play)), tries) if has_kept_it => self.accept(best, play, &tries),
                (_, tries) if tries.is_empty() => return Progress::Unsteady,
                (_, tries) => return self.retreat(tries, ground),
            }
        }
        if std::mem::take(&mut self.awaits_candidate) {
            return Progress::GoesOn;
        }
        let kept: Vec<_> = plays.iter().map(|played| self.has_symptom(played)).collect();
        if self.tries.is_empty() {
            self.elsewhere = plays.into_iter().zip(kept).filter_map(|(it, kept)| kept.then_some(it)).collect();
            return Progress::Done;
        }
        let mut useful = Vec::new();
        for ((changes, (conversation, _)), has_kept_it) in self.tries.drain(..).zip(plays).zip(kept) {
            if has_kept_it {
                useful.push((changes, conversation.choices.len()));
            } else {
                self.in_vain.insert(changes);
            }
        }
        self.propose(self.combine(useful), ground)
    }

    fn base(&self) -> &Conversation {
        self.candidate.as_ref().map_or(&self.best, |candidate| &candidate.conversation)
    }

    fn has_symptom(&self, (conversation, play): &(Conversation, Play)) -> bool {
        // Without one of its checks it may still go wrong, but under a rule that says less.
        let is_same = conversation.details().eq(self.best.details());
        let rule = self.play.as_ref().map_or(self.first_rule.as_deref(), |own| own.rule_of(&self.symptom));
        play.symptoms().contains(&self.symptom) && (!is_same || play.rule_of(&self.symptom) == rule)
    }

    /// Which of the tries that have kept the symptom to make at once, given how many choices each has left. Nothing is
    /// lowered while something can be taken away.
    fn combine(&self, mut useful: Vec<(Try, usize)>) -> Vec<Try> {
        if useful.iter().any(|(changes, _)| is_removal(changes)) {
            useful.retain(|(changes, _)| is_removal(changes));
            useful.sort_by_key(|(_, left)| *left);
        }
        // After a try that takes most of the conversation, the others would only add the risk of taking too much.
        if useful.first().is_some_and(|(_, left)| 2 * left < self.best.choices.len()) {
            useful.truncate(1);
        }
        useful.into_iter().map(|(changes, _)| changes).collect()
    }

    /// Plans the next round around `best` with these changes.
    fn propose(&mut self, tries: Vec<Try>, ground: &Ground) -> Progress {
        if tries.is_empty() && self.play.is_none() {
            self.play_as_it_is();
            return Progress::GoesOn;
        }
        if !tries.is_empty() {
            self.candidate = Some(Candidate { conversation: self.best.changed(ground, &tries.concat()), tries });
        }
        self.tries = if self.steps < MOST_STEPS { self.untried() } else { Vec::new() };
        // Tries at a long candidate would be too much to waste, should it lose the symptom.
        self.awaits_candidate = self
            .candidate
            .as_ref()
            .is_some_and(|it| it.tries.len() > 1 && it.conversation.case.steps.len() > FEW_STEPS);
        Progress::GoesOn
    }

    fn play_as_it_is(&mut self) {
        self.candidate = Some(Candidate { conversation: self.best.clone(), tries: Vec::new() });
        self.tries = std::mem::take(&mut self.long_guesses);
        if self.best.choices.len() <= FEW_CHOICES || self.tries.is_empty() {
            self.tries = self.untried();
        }
    }

    /// The candidate that was made of `tries` has lost the symptom.
    fn retreat(&mut self, mut tries: Vec<Try>, ground: &Ground) -> Progress {
        if let [only] = &tries[..] {
            self.in_vain.insert(only.clone());
        }
        tries.truncate(tries.len() / 2);
        self.propose(tries, ground)
    }

    fn accept(&mut self, best: Conversation, play: Play, tries: &[Try]) {
        if !tries.is_empty() && !tries.iter().any(is_removal) {
            self.unlowered.get_or_insert_with(|| self.best.details().cloned().collect());
        }
        (self.best, self.play) = (best, Some(play));
    }

    /// A long conversation first loses whole groups of its parts, since each try of it is costly.
    fn untried(&self) -> Vec<Try> {
        let base = self.base();
        let is_short_and_new = self.candidate.is_some() && base.choices.len() <= FEW_CHOICES;
        let is_untried = |changes: &Try| is_short_and_new && is_removal(changes) || !self.in_vain.contains(changes);
        let (checks, parts) = removals(base);
        // Gives the next way to divide `units` that has not been tried in full.
        let in_groups = |units: &[Try], fewest: usize| {
            let sizes = std::iter::successors(Some(units.len().div_ceil(GROUPS)), |size| Some(size / 2));
            let groups = |size| Vec::from_iter(units.chunks(size).map(<[Try]>::concat).filter(is_untried));
            sizes.take_while(|size| *size >= fewest).map(groups).find(|groups| !groups.is_empty())
        };
        let outermost = parts.iter().filter(|(path, _)| !path.contains('/'));
        let outermost: Vec<_> = outermost.map(|change| vec![change.clone()]).collect();
        let moves = Some(whole_moves(base)).filter(|moves| moves.len() > 2).unwrap_or_default();
        if let Some(mut groups) = in_groups(&moves, 1).or_else(|| in_groups(&outermost, 3)) {
            groups.truncate(self.width);
            return groups;
        }
        let singly = |changes: Vec<Change>| changes.into_iter().map(|change| vec![change]).filter(is_untried);
        let mut tries: Vec<_> = singly(parts).collect();
        // The checks go last, since a rule may change while other things are taken away.
        if tries.is_empty() {
            tries.extend(singly(checks));
        }
        if tries.is_empty() || base.choices.len() <= FEW_CHOICES / 2 {
            tries.extend(singly(lowerings(base)));
        }
        tries.truncate(self.width);
        tries
    }
}

/// For each move, the removal of all that is chosen for it.
fn whole_moves(conversation: &Conversation) -> Vec<Try> {
    let mut moves: BTreeMap<usize, BTreeSet<&str>> = BTreeMap::new();
    for choice in &conversation.choices {
        if let Some(place) = choice.place_of_move() {
            moves.entry(place).or_default().extend(choice.paths().next());
        }
    }
    moves.into_values().map(|paths| paths.into_iter().map(|path| (path.to_owned(), None)).collect()).collect()
}

/// One for each path that has choices in it, the outermost first. Gives those that take only checks away, and the others.
fn removals(conversation: &Conversation) -> (Vec<Change>, Vec<Change>) {
    // By depth and path: how many choices it holds, and whether any of them makes a detail.
    let mut held: BTreeMap<(usize, &str), (usize, bool)> = BTreeMap::new();
    for choice in &conversation.choices {
        for key in choice.paths().enumerate() {
            let (count, has_detail) = held.entry(key).or_default();
            *count += 1;
            *has_detail |= choice.detail.is_some();
        }
    }
    let (mut checks, mut parts) = (Vec::new(), Vec::new());
    for (&(depth, path), &(count, has_detail)) in &held {
        // A path that holds the same choices as the one around it would make the same try.
        if path.rsplit_once('/').is_none_or(|(outer, _)| held[&(depth - 1, outer)].0 > count) {
            if has_detail { &mut parts } else { &mut checks }.push((path.to_owned(), None));
        }
    }
    (checks, parts)
}

fn lowerings(conversation: &Conversation) -> Vec<Change> {
    let mut changes = Vec::new();
    for choice in &conversation.choices {
        let is_move = choice.detail.as_ref().is_some_and(|detail| is_move(detail.feature()));
        let plainest = choice.plainer.iter().take(if is_move { PLAINEST_MOVES } else { 1 });
        changes.extend(plainest.map(|value| (choice.path.clone(), Some(*value))));
    }
    changes
}

fn is_removal(changes: &Try) -> bool {
    changes.iter().all(|(_, value)| value.is_none())
}
