//! Showing results, and comparing them with what the user has stored.

pub mod baseline;
pub mod catalogue;
pub mod compare;
mod compatibility;
mod diff;
pub mod excerpt;
mod exercise;
mod explored;
pub mod github;
pub mod html;
pub mod junit;
pub mod lock;
pub mod markdown;
mod marks;
pub mod phrases;
#[cfg(test)]
pub mod samples;
pub mod secrets;
pub mod snapshot;
pub mod terminal;
