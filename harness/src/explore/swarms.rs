//! Decides which features are on in each conversation, so that every feature and then every pair comes early.

use fastrand::Rng;

use crate::generate::{
    Conversation, Ground, Swarm,
    feature::{self, Feature},
};

/// Over this many conversations the features that are on grow from the wanted ones to a whole swarm. The first faults
/// are thus found in conversations that need little shrinking.
const RAMP: usize = 120;

/// Which features have been played on one revision and transport, and with which others.
pub struct Coverage {
    /// For each two features, by their indices, whether they have met. A feature that has been played has met itself.
    met: Vec<bool>,
    /// How often each feature has been played or wanted.
    tries: Vec<usize>,
    swarms: usize,
}

impl Coverage {
    pub fn new() -> Coverage {
        let count = feature::all().len();
        Coverage { met: vec![false; count * count], tries: vec![0; count], swarms: 0 }
    }

    pub fn have_met(&self, one: usize, other: usize) -> bool {
        self.met[one * self.tries.len() + other]
    }

    pub fn add(&mut self, conversation: &Conversation) {
        let details = conversation.choices.iter().filter_map(|choice| choice.detail.as_ref());
        let mut features: Vec<_> = details.map(|detail| detail.feature).collect();
        features.sort_unstable();
        features.dedup();
        for one in &features {
            self.tries[*one] += 1;
            features.iter().for_each(|other| self.met[one * self.tries.len() + other] = true);
        }
    }

    /// It wants one of the features that have been tried least, and one that this has not met.
    pub fn next_swarm(&mut self, ground: &Ground, mut random: Rng) -> Swarm {
        self.swarms += 1;
        let mut playable: Vec<_> = feature::all().iter().filter(|feature| ground.can_play(feature)).collect();
        random.shuffle(&mut playable);
        let weight = |feature: &&&Feature| 100 * self.tries[feature.index] / usize::from(feature.rate.min(35));
        let rarest = *playable.iter().min_by_key(weight).expect("every client can be asked something");
        self.tries[rarest.index] += 1;
        let stranger = playable.iter().find(|other| !self.have_met(rarest.index, other.index));

        let mut wanted = Vec::new();
        for feature in [rarest].into_iter().chain(stranger.copied()) {
            want(feature, &mut wanted);
        }
        let density = random.f32().mul_add(0.9, 0.3) * (self.swarms as f32 / RAMP as f32).min(1.0);
        let is_on = |feature: &Feature| {
            wanted.contains(&feature.index) || random.f32() * 100.0 < f32::from(feature.rate) * density
        };
        Swarm { on: feature::all().iter().map(is_on).collect(), random, wanted }
    }
}

/// Adds `feature`, and those that lead to it.
fn want(feature: &Feature, wanted: &mut Vec<usize>) {
    if !wanted.contains(&feature.index) {
        wanted.push(feature.index);
        feature.with.iter().chain(&feature.via).for_each(|name| want(feature::named(name), wanted));
    }
}
