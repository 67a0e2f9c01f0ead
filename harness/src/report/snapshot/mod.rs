//! Snapshots: one summary of verdicts, and one file for each case that reads like the conversation.

mod block;
mod closing;
mod difference;
mod file;
mod heads;
mod normalise;
mod rendition;
mod store;

pub use self::{
    block::are_alike,
    closing::hide_closing_check,
    file::conversations,
    normalise::Surroundings,
    rendition::rendition,
    store::{Comparison, Store, Taken},
};
