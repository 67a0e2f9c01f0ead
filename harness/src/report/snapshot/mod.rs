//! Snapshots: one summary of verdicts, and one file for each case that reads like the conversation.

mod closing;
mod block;
mod difference;
mod file;
mod heads;
mod normalise;
mod rendition;
mod store;

pub use self::{
    closing::hide_closing_check,
    block::are_alike,
    file::conversations,
    normalise::Surroundings,
    rendition::rendition,
    store::{Comparison, Store, Taken},
};
