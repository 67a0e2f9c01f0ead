//! Snapshots: one summary of verdicts, and one file for each case that reads like the conversation.

mod block;
mod causes;
mod closing;
mod commands;
mod difference;
mod file;
mod heads;
mod normalise;
mod oauth;
mod rendition;
mod store;
mod told;

pub use self::{
    block::are_alike,
    causes::causes,
    closing::hide_closing_check,
    file::conversations,
    normalise::Surroundings,
    rendition::rendition,
    store::{Comparison, Known, Store, Taken},
};
