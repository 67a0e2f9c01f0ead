//! The choices that a conversation is made from.
//!
//! Each has a path, such as `2/end/result/content/0/emoji`, and is left out where it is the plainest. So taking some
//! choices away leaves all the others their meaning, and gives a plainer conversation that is still legal.

use std::{
    borrow::Cow,
    collections::{HashMap, HashSet},
};

use fastrand::Rng;

use super::{
    feature::{self, Feature, Ground},
    script::MOST_MOVES,
};

/// How often in a hundred a wanted feature is taken where it is offered, until the conversation has it.
const EAGERNESS: u8 = 80;

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub path: String,
    /// Never 0, which is the plainest.
    pub value: usize,
    /// Plainer values that were on offer too, plainest first.
    pub plainer: Vec<usize>,
    /// `None` if it only decides what is checked, or where.
    pub detail: Option<Detail>,
}

/// One way in which a conversation differs from the plain call.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Detail {
    /// That of a feature or a variant, or the place of a member.
    pub name: Cow<'static, str>,
    pub words: Cow<'static, str>,
    /// The index of its feature.
    pub feature: usize,
}

impl Detail {
    pub fn feature(&self) -> &'static Feature {
        &feature::all()[self.feature]
    }
}

/// The features that are on for one conversation.
pub struct Swarm {
    pub random: Rng,
    /// By the index of each feature.
    pub on: Vec<bool>,
    /// The indices of the features that the conversation is meant to have.
    pub wanted: Vec<usize>,
    pub most_moves: usize,
}

pub enum Source<'a> {
    Random(&'a mut Swarm),
    /// The value for each path.
    Given(HashMap<&'a str, usize>),
}

pub struct Choices<'a> {
    source: Source<'a>,
    pub ground: &'a Ground,
    pub path: String,
    pub made: Vec<Choice>,
    /// The names of the features and variants that have been chosen.
    used: HashSet<&'static str>,
}

impl Choice {
    /// Whether it is the choice at `path`, or one that is made inside that.
    pub fn is_within(&self, path: &str) -> bool {
        self.path.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }

    /// Each path that it is within, the outermost first.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.path.match_indices('/').map(|(end, _)| &self.path[..end]).chain([self.path.as_str()])
    }

    /// The place of the move that it is made for, if it is made for one.
    pub fn place_of_move(&self) -> Option<usize> {
        place_of_move(&self.path)
    }
}

/// The number that `path` begins with.
pub fn place_of_move(path: &str) -> Option<usize> {
    path.split(['/', '-']).next()?.parse().ok()
}

impl Detail {
    fn of(feature: &'static Feature) -> Detail {
        Detail { name: feature.name.as_str().into(), words: feature.words.as_str().into(), feature: feature.index }
    }
}

impl<'a> Choices<'a> {
    pub fn new(source: Source<'a>, ground: &'a Ground) -> Choices<'a> {
        Choices { source, ground, path: String::new(), made: Vec::new(), used: HashSet::new() }
    }

    pub fn has_used(&self, name: &str) -> bool {
        self.used.contains(name)
    }

    pub fn most_moves(&self) -> usize {
        match &self.source {
            Source::Random(swarm) => swarm.most_moves,
            Source::Given(_) => MOST_MOVES,
        }
    }

    /// Whether the conversation has this feature here.
    pub fn has(&mut self, name: &str) -> bool {
        let feature = feature::named(name);
        self.is_offered(feature) && self.choose(name, feature.chance, &[(1, feature)]).is_some()
    }

    /// Whether it has one particular thing of this feature's here, such as a certain optional member.
    pub fn has_one(&mut self, name: &str, label: &str, detail: impl FnOnce() -> (String, String)) -> bool {
        let feature = feature::named(name);
        if !self.is_offered(feature) || self.choose(label, feature.chance, &[(1, feature)]).is_none() {
            return false;
        }
        let (name, words) = detail();
        self.latest().detail = Some(Detail { name: name.into(), words: words.into(), feature: feature.index });
        true
    }

    pub fn variant(&mut self, name: &str) -> Option<&'static Feature> {
        self.variant_where(name, |_| true)
    }

    /// One of the feature's variants that `fits`, or `None` for the plain way.
    pub fn variant_where(&mut self, name: &str, fits: impl Fn(&Feature) -> bool) -> Option<&'static Feature> {
        let feature = feature::named(name);
        if !self.is_offered(feature) || matches!(&self.source, Source::Random(swarm) if !swarm.on[feature.index]) {
            return None;
        }
        let is_possible = |variant| self.ground.can_play_variant(variant) && self.suits(variant) && fits(variant);
        let options: Vec<_> = (1..).zip(&feature.variants).filter(|(_, variant)| is_possible(variant)).collect();
        self.choose(name, feature.chance, &options)
    }

    /// One of these features, which is taken `chance` times in a hundred. Each one's own chance is its weight.
    pub fn one_of(&mut self, label: &str, chance: u8, names: &[&str]) -> Option<&'static str> {
        let offered = names.iter().map(|name| feature::named(name)).filter(|feature| self.is_offered(feature));
        let mut options: Vec<_> = offered.map(|feature| (feature.index + 1, feature)).collect();
        options.sort_by_key(|(value, _)| *value);
        self.choose(label, chance, &options).map(|feature| feature.name.as_str())
    }

    /// Which of `most` places in a list are filled. At least one is.
    pub fn places(&mut self, most: usize) -> Vec<usize> {
        let several = feature::named("several-items");
        let mut filled = Vec::new();
        for place in 0..most {
            if self.choose(&place.to_string(), several.chance, &[(1, several)]).is_some() {
                if filled.is_empty() {
                    self.latest().detail = None;
                }
                filled.push(place);
            }
        }
        if filled.is_empty() { vec![0] } else { filled }
    }

    /// A number below `limit`, which makes no detail. 0 is the plainest.
    pub fn number(&mut self, label: &str, limit: usize) -> usize {
        let path = self.path_to(label);
        let value = match &mut self.source {
            Source::Random(swarm) => swarm.random.usize(..limit),
            Source::Given(values) => values.get(path.as_str()).copied().filter(|value| *value < limit).unwrap_or(0),
        };
        if value > 0 {
            self.made.push(Choice { path, value, plainer: Vec::new(), detail: None });
        }
        value
    }

    /// Whether a step that only checks something is kept. It always is, unless a shrinker has taken it away.
    pub fn keeps(&mut self, label: &str) -> bool {
        let path = self.path_to(label);
        let is_kept = match &self.source {
            Source::Random(_) => true,
            Source::Given(values) => values.contains_key(path.as_str()),
        };
        if is_kept {
            self.made.push(Choice { path, value: 1, plainer: Vec::new(), detail: None });
        }
        is_kept
    }

    /// Whether any choice since there were `count` has made a detail.
    pub fn has_varied_since(&self, count: usize) -> bool {
        self.made[count..].iter().any(|choice| choice.detail.is_some())
    }

    pub fn has_used_since(&self, name: &str, count: usize) -> bool {
        let index = feature::named(name).index;
        self.made[count..].iter().any(|choice| choice.detail.as_ref().is_some_and(|detail| detail.feature == index))
    }

    pub fn path_to(&self, label: &str) -> String {
        if self.path.is_empty() { label.to_owned() } else { format!("{}/{label}", self.path) }
    }

    fn latest(&mut self) -> &mut Choice {
        self.made.last_mut().expect("a choice has just been made")
    }

    fn is_offered(&self, feature: &Feature) -> bool {
        self.ground.can_play(feature) && self.suits(feature)
    }

    fn suits(&self, feature: &Feature) -> bool {
        feature.with.iter().all(|name| self.has_used(name)) && !feature.without.iter().any(|name| self.has_used(name))
    }

    /// Each option is a value, with the feature or variant that it stands for.
    fn choose(&mut self, label: &str, chance: u8, options: &[(usize, &'static Feature)]) -> Option<&'static Feature> {
        let position = match &mut self.source {
            Source::Random(swarm) => swarm.pick(chance, options, &self.used)?,
            Source::Given(_) => self.given(label, options)?,
        };
        let (value, chosen) = options[position];
        let plainer = options[..position].iter().map(|(value, _)| *value).collect();
        self.made.push(Choice { path: self.path_to(label), value, plainer, detail: Some(Detail::of(chosen)) });
        self.used.extend([chosen.name.as_str(), &feature::all()[chosen.index].name]);
        Some(chosen)
    }

    fn given(&self, label: &str, options: &[(usize, &'static Feature)]) -> Option<usize> {
        let Source::Given(values) = &self.source else { return None };
        let given = values.get(self.path_to(label).as_str())?;
        options.iter().position(|(value, _)| value == given)
    }
}

impl Swarm {
    /// The position of an option that is on, or `None` for the plain way.
    fn pick(&mut self, chance: u8, options: &[(usize, &'static Feature)], used: &HashSet<&str>) -> Option<usize> {
        let is_missing = |feature: &Feature| {
            self.wanted.contains(&feature.index) && !used.contains(feature::all()[feature.index].name.as_str())
        };
        let is_eager = options.iter().any(|(_, feature)| is_missing(feature)) && self.random.u8(..100) < EAGERNESS;
        if !is_eager && self.random.u8(..100) >= chance {
            return None;
        }
        let weight = |(_, feature): &(usize, &Feature)| {
            let is_possible = self.on[feature.index] && (!is_eager || is_missing(feature));
            if is_possible { usize::from(feature.chance) } else { 0 }
        };
        let weights: Vec<_> = options.iter().map(weight).collect();
        let mut rest = self.random.usize(..weights.iter().sum::<usize>().max(1));
        weights.into_iter().position(|weight| match rest.checked_sub(weight) {
            Some(less) => {
                rest = less;
                false
            }
            None => true,
        })
    }
}
