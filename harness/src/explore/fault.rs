//! What shrinking has found, and how to tell that another conversation would only find it again.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::{Play, Symptom, shrink::Shrinker};
use crate::{
    generate::{
        Choice, Conversation, Detail,
        feature::{self, Feature, Part},
    },
    outcome::Needs,
    protocol::Cell,
};

/// A fault that has been found in this many guises is taken to need only what they have in common.
const MOST_GUISES: usize = 4;

pub struct Fault {
    pub symptom: Symptom,
    /// `None` if no rule is broken.
    pub rule: Option<String>,
    /// What all its guises have, and what tells it from other faults of its rule.
    pub needs: Vec<Detail>,
    /// Its plainest conversation on each revision and transport that shows it.
    pub plays: Vec<(Conversation, Play)>,
    /// The names of its innermost details, sorted, and no moves if there is a value. Its guises differ only around these.
    core: Vec<String>,
    triggers: Vec<Trigger>,
}

/// Details that bring a fault out.
struct Trigger {
    /// Those of variants, features or members.
    names: Vec<String>,
    cells: Vec<Cell>,
}

impl Fault {
    /// `None` if the conversation has not gone wrong again yet.
    pub fn new(shrinker: Shrinker) -> Option<Fault> {
        let Shrinker { best, play, symptom, unlowered, elsewhere, .. } = shrinker;
        let play = play?;
        let rule = play.rule_of(&symptom).map(str::to_owned);
        let details: Vec<_> = best.details().cloned().collect();
        let needs = telling(&details, &symptom);
        let is_move = |detail: &&Detail| detail.feature().part == Part::Moves;
        let (moves, others): (Vec<_>, Vec<_>) = best.innermost_details().partition(is_move);
        let has_value = others.iter().any(|detail| detail.feature().part == Part::Values);
        let mut core = names(others.into_iter().chain(moves.into_iter().filter(|_| !has_value)));
        core.sort();
        let plays: Vec<_> = [(best, play)].into_iter().chain(elsewhere).collect();

        let mut triggers = vec![names(&details)];
        triggers.extend(unlowered.iter().filter(|unlowered| **unlowered != details).map(names));
        if details.len() > 1 {
            triggers.push(details.iter().map(|it| widest_name(it, unlowered.as_deref().unwrap_or_default())).collect());
        }
        let cells: Vec<_> = plays.iter().map(|(conversation, _)| conversation.cell).collect();
        let triggers = triggers.into_iter().map(|names| Trigger { names, cells: cells.clone() }).collect();
        Some(Fault { symptom, rule, needs, plays, core, triggers })
    }

    pub fn is_same_as(&self, other: &Fault) -> bool {
        let is_alike = self.core == other.core || self.is_part_of(other) || other.is_part_of(self);
        let has_same_reason =
            self.symptom == Symptom::Unplayed && self.plays[0].1.run.reason == other.plays[0].1.run.reason;
        let is_of_same_kind = self.rule == other.rule && (self.rule.is_some() || self.symptom == other.symptom);
        is_of_same_kind && (is_alike || has_same_reason)
    }

    fn is_part_of(&self, other: &Fault) -> bool {
        let has_its_needs = Needs { features: names(&other.needs), ..Needs::default() }.include(&names(&self.needs));
        // One that shows without any carrier is another fault than one that needs some.
        has_its_needs && (other.has_carrier() || !self.has_carrier())
    }

    /// Whether its example needs a move that is not among its `needs`, other than a call.
    fn has_carrier(&self) -> bool {
        let mut details = self.plays[0].0.details();
        self.symptom == Symptom::Missed && details.any(|it| it.name != "call" && !self.needs.contains(it))
    }

    /// How many details its example has.
    pub fn size(&self) -> usize {
        self.plays[0].0.details().count()
    }

    /// Takes in another guise of the same fault. The one that needs less stays the example.
    pub fn absorb(&mut self, mut other: Fault) {
        if other.size() < self.size() {
            std::mem::swap(self, &mut other);
        }
        if self.plays[0].0.details().eq(other.plays[0].0.details()) {
            other.plays.retain(|(new, _)| self.plays.iter().all(|(own, _)| own.cell != new.cell));
            self.plays.append(&mut other.plays);
        }
        self.triggers.append(&mut other.triggers);
        if self.core != other.core && !self.is_part_of(&other) && !other.is_part_of(self) {
            return;
        }
        self.needs
            .retain(|need| other.needs.iter().position(|it| it == need).map(|at| other.needs.remove(at)).is_some());
        if self.core == other.core {
            self.generalise();
        }
    }

    /// Once it has been found in many guises, what they have in common is a trigger too.
    fn generalise(&mut self) {
        let guises: BTreeSet<_> = self.triggers.iter().map(|trigger| &trigger.names).collect();
        let common = |need: &Detail| {
            let is_in_all =
                |is_like: &dyn Fn(&str) -> bool| guises.iter().all(|names| names.iter().any(|name| is_like(name)));
            let feature = need.feature();
            let is_variant = |name: &str| name == feature.name || is_variant_of(name, &feature.name);
            let own = is_in_all(&|name| name == need.name).then(|| need.name.to_string());
            own.or_else(|| is_in_all(&is_variant).then(|| feature.name.clone()))
        };
        let names: Vec<_> = self.plays[0].0.details().filter_map(common).collect();
        if guises.len() >= MOST_GUISES && !names.is_empty() {
            let cells = self.triggers.iter().flat_map(|trigger| trigger.cells.clone()).collect::<BTreeSet<_>>();
            self.triggers.push(Trigger { names, cells: cells.into_iter().collect() });
        }
    }

    /// The variants that its example needs, other than those that only lead somewhere.
    pub fn values(&self) -> impl Iterator<Item = &str> {
        let is_value = |detail: &&Detail| detail.feature().variants.iter().any(|it| it.name == detail.name);
        self.plays[0].0.details().filter(is_value).filter(|it| !it.feature().leads_on).map(|detail| &*detail.name)
    }

    /// Has it account for every conversation with this value, on its revisions and transports.
    pub fn blame(&mut self, value: &str) {
        let cells = self.plays.iter().map(|(conversation, _)| conversation.cell).collect();
        self.triggers.push(Trigger { names: vec![value.to_owned()], cells });
    }

    /// Whether nothing can be seen behind it.
    pub fn ends_conversation(&self) -> bool {
        !matches!(self.symptom, Symptom::Broken(_)) || self.plays[0].1.has_ended_early()
    }

    /// Whether it accounts for this symptom of a conversation with these choices.
    pub fn explains(&self, symptom: &Symptom, choices: &[Choice], cell: Cell) -> bool {
        let is_its_end = self.ends_conversation() && !matches!(symptom, Symptom::Broken(_));
        (is_its_end || self.symptom == *symptom) && self.trigger_in(choices, cell).is_some()
    }

    pub fn trigger_in(&self, choices: &[Choice], cell: Cell) -> Option<&[String]> {
        let times = |name: &String| choices.iter().filter(|choice| is_named(choice, name)).count();
        let is_in_it =
            |names: &[String]| names.iter().all(|name| times(name) >= names.iter().filter(|it| *it == name).count());
        let here = self.triggers.iter().filter(|trigger| trigger.cells.contains(&cell));
        here.map(|trigger| &trigger.names[..]).find(|names| is_in_it(names))
    }

    /// The paths of choices without which `choices` lack one part of `trigger`. `None` if it needs no choice.
    ///
    /// The part is left out everywhere, so that the others stay everywhere.
    pub fn way_around(&self, trigger: &[String], choices: &[Choice], random: &mut Rng) -> Option<Vec<String>> {
        let places_of = |name: &String| Vec::from_iter(choices.iter().filter(|choice| is_named(choice, name)));
        // Taking an innermost one away keeps the most of the conversation.
        let is_innermost = |name: &&String| {
            let others: Vec<_> = trigger.iter().filter(|other| other != name).flat_map(places_of).collect();
            places_of(name).iter().all(|outer| others.iter().all(|inner| !inner.is_within(&outer.path)))
        };
        let is_of_core = |name: &&String| self.core.iter().any(|own| own == *name || is_variant_of(own, name));
        let of_core = trigger.iter().filter(is_of_core).collect();
        let innermost = trigger.iter().filter(is_innermost).collect();
        let names = [of_core, innermost, trigger.iter().collect::<Vec<_>>()].into_iter().find(|it| !it.is_empty())?;
        let name = random.choice(names)?;
        // Of one that it needs several times, one fewer can stay.
        let harmless = trigger.iter().filter(|other| *other == name).count() - 1;
        Some(places_of(name).into_iter().skip(harmless).map(|choice| choice.path.clone()).collect())
    }
}

/// A rule on the traffic says what is wrong, whichever moves have led there. A rule of a step says much less.
fn telling(details: &[Detail], symptom: &Symptom) -> Vec<Detail> {
    let is_on_traffic = matches!(symptom, Symptom::Broken(_));
    let tells = |feature: &Feature| !(feature.carrier || is_on_traffic && feature.part == Part::Moves);
    let telling: Vec<_> = details.iter().filter(|detail| tells(detail.feature())).cloned().collect();
    let is_one_move = telling.len() <= 1 && telling.iter().all(|it| it.feature().part == Part::Moves);
    if is_one_move && !is_on_traffic { details.to_vec() } else { telling }
}

/// The name of all that would probably serve in place of `detail`: the moves of its kind, or the other variants of its
/// feature if one of them was among the `unlowered` details.
fn widest_name(detail: &Detail, unlowered: &[Detail]) -> String {
    let feature = detail.feature();
    let has_other_variant = |other: &Detail| other.feature == detail.feature && other.name != detail.name;
    match &feature.kind {
        Some(kind) => kind.clone(),
        None if !feature.variants.is_empty() && unlowered.iter().any(has_other_variant) => feature.name.clone(),
        None => detail.name.to_string(),
    }
}

fn is_variant_of(name: &str, other: &str) -> bool {
    feature::exists(other) && feature::named(other).variants.iter().any(|variant| variant.name == name)
}

/// By its own name, that of its feature or that of its kind.
fn is_named(choice: &Choice, name: &str) -> bool {
    let Some(detail) = &choice.detail else { return false };
    detail.name == name || detail.feature().name == name || detail.feature().kind.as_deref() == Some(name)
}

fn names<'a>(details: impl IntoIterator<Item = &'a Detail>) -> Vec<String> {
    details.into_iter().map(|detail| detail.name.to_string()).collect()
}

pub fn in_words(details: &[Detail]) -> Needs {
    let mut parts: Vec<(&str, usize)> = Vec::new();
    for detail in details {
        match parts.iter_mut().find(|(words, _)| *words == detail.words) {
            Some((_, times)) => *times += 1,
            None => parts.push((&detail.words, 1)),
        }
    }
    let counted = |(words, times): &(&str, usize)| match times {
        1 => words.to_string(),
        2 => format!("{words} (twice)"),
        _ => format!("{words} ({times} times)"),
    };
    let words = match &parts.iter().map(counted).collect::<Vec<_>>()[..] {
        [] => "a plain call".to_owned(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    };
    Needs { features: names(details), words }
}
