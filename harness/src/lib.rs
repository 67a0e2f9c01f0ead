//! Conformance tests for Model Context Protocol clients.
//!
//! Most people use the `mcp-proctor` program. This library runs the same cases from a Rust test:
//!
//! ```no_run
//! use mcp_proctor::{Suite, Transport};
//!
//! let results = Suite::adapter(["target/debug/my-adapter"]).case("roots/*").transport(Transport::Http).run()?;
//! assert!(results.passed(), "{results}");
//! insta::assert_snapshot!(results.transcript("roots/list-changed"));
//! # Ok::<(), mcp_proctor::Error>(())
//! ```

#![warn(missing_docs)]

mod application;
mod boundary;
mod case;
mod cli;
mod conversation;
mod decode;
mod engine;
mod explore;
mod files;
mod generate;
mod judge;
mod legal;
mod limits;
mod logs;
mod outcome;
mod pattern;
mod platform;
mod player;
mod protocol;
mod reference;
mod report;
mod rules;
mod services;
#[cfg(test)]
mod simulation;
mod suite;
mod text;
mod transcript;
mod transport;

#[doc(hidden)]
pub use cli::main;
pub use outcome::Verdict;
pub use protocol::{Revision, Transport};
pub use suite::{Error, Results, Run, Suite};
