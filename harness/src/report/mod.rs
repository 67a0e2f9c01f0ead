//! Showing results, and comparing them with what the user has stored.

pub mod baseline;
pub mod catalogue;
pub mod compare;
pub mod github;
pub mod html;
pub mod junit;
pub mod markdown;
pub mod phrases;
#[cfg(test)]
mod samples;
pub mod snapshot;
pub mod terminal;
