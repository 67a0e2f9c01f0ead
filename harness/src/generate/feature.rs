//! What can vary in a conversation. The files in `features/` list it.

use std::{
    collections::{BTreeSet, HashMap},
    sync::LazyLock,
};

use serde::Deserialize;
use serde_json::Value;

use crate::{
    case::{
        CommandKind, Need,
        real::{Kind, Likeness},
    },
    protocol::{Cell, Revisions, Transport},
    transcript::adapter,
};

/// One thing that is on or off in a conversation, or one of its variants.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Feature {
    /// Baselines name it, so it does not change.
    pub name: String,
    /// What it is, to follow "works with".
    pub words: String,
    revisions: Revisions,
    transports: Vec<Transport>,
    /// What the application must be able to do, by the names in [`abilities`].
    needs: Vec<String>,
    /// It is offered only in a conversation that has all of these already.
    pub with: Vec<String>,
    /// It is not offered in a conversation that has any of these already.
    pub without: Vec<String>,
    /// Features that lead to a place where it is offered.
    pub via: Vec<String>,
    /// In how many of a hundred conversations it is on.
    pub rate: u8,
    /// How often in a hundred it is taken where it is offered, if it is on.
    pub chance: u8,
    /// Nothing can follow the steps in its `value`.
    pub last: bool,
    /// Mostly it is only one of many ways to bring another feature about, so it does not tell two faults apart.
    pub carrier: bool,
    /// Features of one kind mostly bring out the same faults. It is the name of no feature.
    pub kind: Option<String>,
    /// Each of its variants opens up a part of the protocol, so many faults may need the same one.
    pub leads_on: bool,
    /// The rule that a plain call breaks if it fails with this feature. Of several, the one named after the transport.
    rules: Vec<String>,
    pub value: Value,
    pub variants: Vec<Feature>,
    /// Its place in [`all`]. A variant has that of its feature.
    #[serde(skip)]
    pub index: usize,
    #[serde(skip)]
    pub part: Part,
}

/// The file that a feature is from.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Part {
    Authorization,
    Setup,
    #[default]
    Moves,
    Values,
}

impl Default for Feature {
    fn default() -> Feature {
        Feature {
            name: String::new(),
            words: String::new(),
            revisions: Revisions::ALL,
            transports: Vec::new(),
            needs: Vec::new(),
            with: Vec::new(),
            without: Vec::new(),
            via: Vec::new(),
            rate: 35,
            chance: 50,
            last: false,
            carrier: false,
            kind: None,
            leads_on: false,
            rules: Vec::new(),
            value: Value::Null,
            variants: Vec::new(),
            index: 0,
            part: Part::default(),
        }
    }
}

static ALL: LazyLock<Vec<Feature>> = LazyLock::new(|| {
    let files = [
        (Part::Authorization, include_str!("features/authorization.yaml")),
        (Part::Setup, include_str!("features/setup.yaml")),
        (Part::Moves, include_str!("features/moves.yaml")),
        (Part::Values, include_str!("features/values.yaml")),
    ];
    let mut all = Vec::new();
    for (part, text) in files {
        let options = serde_saphyr::options! { strict_booleans: true };
        let features: Vec<Feature> = serde_saphyr::from_str_with_options(text, options).expect("a test reads these");
        for mut feature in features {
            feature.part = part;
            feature.index = all.len();
            feature.variants.iter_mut().for_each(|variant| variant.index = all.len());
            all.push(feature);
        }
    }
    all
});

static BY_NAME: LazyLock<HashMap<&str, &Feature>> = LazyLock::new(|| {
    let with_variants = all().iter().flat_map(|feature| [feature].into_iter().chain(&feature.variants));
    with_variants.map(|feature| (feature.name.as_str(), feature)).collect()
});

pub fn all() -> &'static [Feature] {
    &ALL
}

/// The names of all features and variants.
pub fn names() -> impl Iterator<Item = &'static str> {
    all().iter().flat_map(|feature| [feature].into_iter().chain(&feature.variants)).map(|it| it.name.as_str())
}

pub fn exists(name: &str) -> bool {
    BY_NAME.contains_key(name)
}

/// The feature or the variant with this name.
pub fn named(name: &str) -> &'static Feature {
    BY_NAME.get(name).unwrap_or_else(|| panic!("there is no feature {name}"))
}

/// Each name that `needs` can have, with what a driver must provide for it.
pub fn abilities() -> Vec<(&'static str, Need)> {
    let general = [
        ("setup", Need::ExactSetup),
        ("status", Need::Status),
        ("results", Need::ExactResult),
        ("requests", Need::Command(CommandKind::Request)),
        ("calls", Need::Calls { count: 2, at_once: false }),
        ("overlap", Need::Calls { count: 2, at_once: true }),
        ("session", Need::LastingSession),
        ("clients", Need::Clients(2)),
    ];
    let of_adapters = adapter::Feature::ALL.iter().map(|feature| (feature.name(), Need::Feature(*feature)));
    general.into_iter().chain(of_adapters).collect()
}

impl Feature {
    /// Whether the specification has it on this revision and transport.
    pub fn exists_in(&self, cell: Cell) -> bool {
        self.revisions.contains(cell.revision)
            && (self.transports.is_empty() || self.transports.contains(&cell.transport))
            && self.with.iter().all(|other| named(other).exists_in(cell))
            && (self.variants.is_empty() || self.variants.iter().any(|variant| variant.exists_in(cell)))
    }

    pub(super) fn rule(&'static self, transport: Transport) -> Option<&'static str> {
        let own = self.rules.iter().find(|rule| rule.split('/').next() == Some(transport.as_str()));
        own.or(self.rules.first()).map(String::as_str)
    }
}

/// Where conversations are played: a revision, a transport, and what is known of the client there.
pub struct Ground {
    pub cell: Cell,
    abilities: BTreeSet<&'static str>,
    /// By the index of each feature.
    playable: Vec<bool>,
    /// The optional behaviour that the client has shown. Until it has, a step that needs it is `optional`.
    pub shown: BTreeSet<&'static str>,
}

impl Ground {
    pub fn new(cell: Cell, provides: impl Fn(&Need) -> bool) -> Ground {
        let abilities = abilities().into_iter().filter(|(_, need)| provides(need)).map(|(name, _)| name).collect();
        let mut ground = Ground { cell, abilities, playable: Vec::new(), shown: BTreeSet::new() };
        ground.playable =
            all().iter().map(|feature| feature.exists_in(cell) && ground.lack(feature).is_none()).collect();
        ground
    }

    /// Leaves out the features that would set up a layer which one of these profiles is to play.
    pub fn make_room_for(&mut self, likeness: &Likeness) {
        for feature in all() {
            let values = || [feature].into_iter().chain(&feature.variants).map(|it| &it.value);
            let is_taken = match feature.part {
                Part::Authorization => likeness.has(Kind::Provider) && !feature.with.is_empty(),
                Part::Setup => likeness.has(Kind::Server) && values().any(|value| value.get("server").is_some()),
                Part::Moves | Part::Values => false,
            };
            self.playable[feature.index] &= !is_taken;
        }
    }

    pub fn can(&self, ability: &str) -> bool {
        self.abilities.contains(ability)
    }

    pub fn can_play(&self, feature: &Feature) -> bool {
        self.playable[feature.index]
    }

    pub(super) fn can_play_variant(&self, variant: &'static Feature) -> bool {
        variant.exists_in(self.cell) && self.lack(variant).is_none()
    }

    /// An ability that the feature needs, and that the application does not have.
    pub fn lack(&self, feature: &'static Feature) -> Option<&'static str> {
        let own = feature.needs.iter().map(String::as_str).find(|need| !self.can(need));
        let of_variants = || {
            let existing = feature.variants.iter().filter(|variant| variant.exists_in(self.cell));
            existing.map(|variant| self.lack(variant)).collect::<Option<Vec<_>>>()?.first().copied()
        };
        own.or_else(|| feature.with.iter().find_map(|other| self.lack(named(other)))).or_else(of_variants)
    }
}
