//! What only a report of `explore` has.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How far an exploration has gone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Explored {
    pub seed: u64,
    /// How many were generated and played, without those of shrinking.
    pub conversations: usize,
    /// The features that some conversation had.
    pub covered: Vec<String>,
    /// How many pairs of them have met in a conversation.
    pub pairs: usize,
    /// The features that could have been played, and that no conversation had.
    pub unreached: Vec<String>,
    /// The features that could not be played, by what the client or its application lacks.
    pub unplayable: BTreeMap<String, Vec<String>>,
    /// How many conversations went wrong, and did not when they were played again or with the full wait.
    pub unconfirmed: usize,
    /// It had the default seed and count, on every revision and transport.
    pub is_whole: bool,
}

/// What a conversation must have in order to show a fault.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct Needs {
    /// Those that tell it from other faults, by the names that a baseline uses. One that is needed twice stands twice.
    pub features: Vec<String>,
    pub words: String,
}

impl Needs {
    pub fn include(&self, features: &[String]) -> bool {
        let times = |all: &[String], name: &String| all.iter().filter(|other| *other == name).count();
        features.iter().all(|name| times(features, name) <= times(&self.features, name))
    }
}
