//! Snapshots: one summary of verdicts, and one file for each case that reads like the conversation.

mod file;
mod normalise;
mod rendition;
mod store;

pub use self::{
    file::conversations,
    normalise::Surroundings,
    rendition::rendition,
    store::{Difference, Store, Taken},
};
