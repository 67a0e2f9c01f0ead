//! Decides which features are on in each conversation, so that every feature and then every pair comes early.
//!
//! It goes only by the conversations that have been generated, and never by how they went. So a seed gives the same
//! conversations, however fast the client is today.

use fastrand::Rng;

use crate::{
    generate::{
        Conversation, Ground, MOST_MOVES, Swarm,
        feature::{self, Feature, Part},
        is_move,
    },
    protocol::Cell,
};

/// Over this many conversations they grow from the wanted features to a whole swarm. The first faults are thus found in
/// conversations that need little shrinking.
const RAMP: usize = 30;

/// A conversation has room for one of these numbers of moves.
const LENGTHS: [usize; 4] = [MOST_MOVES / 6, MOST_MOVES / 3, MOST_MOVES / 2, MOST_MOVES];

/// Each kind of feature is on at one of these multiples of its usual rate.
///
/// Moves crowd each other out, so with few of them each comes often, and meets itself. Values and manners do not, and
/// many faults need four or five at once, so mostly they are nearly all on.
const OF_MOVES: [f32; 4] = [0.25, 0.4, 0.7, 1.5];
const OF_MANNERS: [f32; 3] = [1.0, 3.0, 3.0];
const OF_VALUES: [f32; 4] = [0.2, 1.0, 3.0, 3.0];
const OF_SETUP: [f32; 3] = [0.3, 0.8, 1.3];
const OF_LOGIN: [f32; 2] = [1.0, 2.0];

/// A feature with a lower rate is slow to play, or ends a conversation. It is never on more often than that.
const COSTLY_BELOW: u8 = 25;

/// How many conversations are drawn to find the shortest that has a feature.
const DRAWS: u64 = 40;

/// Which features have met in the conversations on one revision and transport.
pub struct Pairs {
    /// For each two features, by their indices. A feature that any conversation has had has met itself.
    met: Vec<bool>,
}

/// Makes the conversations of one revision and transport.
pub struct Swarms {
    pairs: Pairs,
    /// How often each feature has been generated or wanted.
    tries: Vec<usize>,
    pub generated: usize,
}

impl Pairs {
    pub fn new() -> Pairs {
        Pairs { met: vec![false; feature::all().len().pow(2)] }
    }

    pub fn have_met(&self, one: usize, other: usize) -> bool {
        self.met[one * feature::all().len() + other]
    }

    pub fn add(&mut self, conversation: &Conversation) {
        let features = features_of(conversation);
        for one in &features {
            features.iter().for_each(|other| self.met[one * feature::all().len() + other] = true);
        }
    }
}

impl Swarms {
    pub fn new() -> Swarms {
        Swarms { pairs: Pairs::new(), tries: vec![0; feature::all().len()], generated: 0 }
    }

    pub fn generate(&mut self, ground: &Ground, random: Rng) -> Conversation {
        self.generated += 1;
        let conversation = Conversation::random(ground, &mut self.next_swarm(ground, random));
        self.pairs.add(&conversation);
        features_of(&conversation).into_iter().for_each(|feature| self.tries[feature] += 1);
        conversation
    }

    /// It wants one of the features that have been tried least, and one that this has not met.
    fn next_swarm(&mut self, ground: &Ground, mut random: Rng) -> Swarm {
        let mut playable: Vec<_> = feature::all().iter().filter(|feature| ground.can_play(feature)).collect();
        random.shuffle(&mut playable);
        let weight = |feature: &Feature| 100 * self.tries[feature.index] / usize::from(feature.rate.min(35));
        // Of those, one that few other revisions and transports can play.
        let places = |feature: &Feature| Cell::all().filter(|cell| feature.exists_in(*cell)).count();
        let rarest = playable.iter().min_by_key(|feature| (weight(feature), places(feature)));
        let rarest = *rarest.expect("every client can be asked something");
        self.tries[rarest.index] += 1;
        let stranger = playable.iter().find(|other| !self.pairs.have_met(rarest.index, other.index));

        let mut wanted = Vec::new();
        for feature in [rarest].into_iter().chain(stranger.copied()) {
            want(feature, &mut wanted);
        }
        let growth = (self.generated as f32 / RAMP as f32).min(1.0);
        let most_moves = LENGTHS[(random.f32() * growth * LENGTHS.len() as f32) as usize];
        let [moves, manners, values, setup, login] = [&OF_MOVES[..], &OF_MANNERS, &OF_VALUES, &OF_SETUP, &OF_LOGIN]
            .map(|densities| growth * densities[random.usize(..densities.len())]);
        let is_on = |feature: &Feature| {
            let density = match feature.part {
                Part::Authorization if feature.with.is_empty() => 1.0,
                Part::Authorization => login,
                Part::Setup => setup,
                Part::Moves if is_move(feature) => moves,
                Part::Moves => manners,
                Part::Values => values,
            };
            let density = if feature.rate < COSTLY_BELOW { density.min(1.0) } else { density };
            wanted.contains(&feature.index) || random.f32() * 100.0 < f32::from(feature.rate) * density
        };
        Swarm { on: feature::all().iter().map(is_on).collect(), random, wanted, most_moves }
    }
}

/// A short conversation that has `feature`, and beside it only what leads there.
pub fn plainest_with(feature: &Feature, ground: &Ground) -> Option<Conversation> {
    let mut wanted = Vec::new();
    want(feature, &mut wanted);
    let draw = |seed| {
        let on = feature::all().iter().map(|it| wanted.contains(&it.index)).collect();
        let mut swarm = Swarm { on, random: Rng::with_seed(seed), wanted: wanted.clone(), most_moves: 2 };
        Conversation::random(ground, &mut swarm)
    };
    let with_it = (0..DRAWS).map(draw).filter(|conversation| features_of(conversation).contains(&feature.index));
    with_it.min_by_key(|conversation| conversation.choices.len())
}

/// Their indices.
fn features_of(conversation: &Conversation) -> Vec<usize> {
    let details = conversation.choices.iter().filter_map(|choice| choice.detail.as_ref());
    let mut features: Vec<_> = details.map(|detail| detail.feature).collect();
    features.sort_unstable();
    features.dedup();
    features
}

/// Adds `feature`, and those that lead to it.
fn want(feature: &Feature, wanted: &mut Vec<usize>) {
    if !wanted.contains(&feature.index) {
        wanted.push(feature.index);
        feature.with.iter().chain(&feature.via).for_each(|name| want(feature::named(name), wanted));
    }
}
