//! The reference client against every case: correct it passes, each fault trips its own rule, and no quirk trips any.

mod alarms;
mod auth;
mod correct;
mod coverage;
mod drivers;
mod exploration;
mod faults;
mod masking;
mod pieces;
mod preconditions;
mod published;
mod quirks;
mod real;
mod repeats;
mod server;
mod steps;
mod sweep;
mod unsteady;

use std::ops::Range;

use super::{cells, to_text};
use crate::{case::Case, outcome::Run, protocol::Cell, text::shorten, transcript::Entry};

/// The seeds to try: `default` of them, or as many as `MCP_PROCTOR_SEEDS` says.
fn seeds(default: u64) -> Range<u64> {
    match std::env::var("MCP_PROCTOR_SEEDS") {
        Ok(count) => 0..count.parse().expect("MCP_PROCTOR_SEEDS is a number"),
        Err(_) => 0..default,
    }
}

/// With `MCP_PROCTOR_SEEDS` set, cases, faults and quirks are played in every cell. Without it a sample keeps the tests quick.
fn is_exhaustive() -> bool {
    std::env::var_os("MCP_PROCTOR_SEEDS").is_some()
}

/// The cells of `case`, starting from one that `turn` picks, so that samples from the front differ.
fn rotated_cells(case: &Case, turn: usize) -> Vec<Cell> {
    let mut cells = cells(case);
    let start = turn % cells.len();
    cells.rotate_left(start);
    cells
}

/// Every cell of `case` if the tests are exhaustive, and else one that `turn` picks.
fn sampled_cells(case: &Case, turn: usize) -> Vec<Cell> {
    let mut cells = rotated_cells(case, turn);
    if !is_exhaustive() {
        cells.truncate(1);
    }
    cells
}

/// Every other item, so that two tests can share the work.
fn half<T>(items: Vec<T>, which: usize) -> impl Iterator<Item = T> {
    items.into_iter().skip(which).step_by(2)
}

/// Collects what went wrong, so that one failing test shows all of it.
#[derive(Default)]
struct Problems {
    lines: Vec<String>,
    first_transcript: Option<String>,
}

impl Problems {
    fn add(&mut self, problem: String) {
        self.lines.push(problem);
    }

    fn add_run(&mut self, problem: &str, seed: u64, run: &Run, entries: &[Entry]) {
        let findings: Vec<_> = run.findings.iter().map(|finding| (&finding.rule, &finding.message)).collect();
        let reason = run.reason.as_deref().unwrap_or_default();
        self.add(format!(
            "{problem}: {} on {}, seed {seed}: {} {reason} {findings:?}",
            run.case,
            run.cell(),
            run.verdict
        ));
        self.first_transcript.get_or_insert_with(|| to_text(entries));
    }

    #[track_caller]
    fn assert_none(self) {
        let transcript = self.first_transcript.unwrap_or_default();
        let transcript: Vec<_> = transcript.lines().map(|line| shorten(line, 300)).collect();
        assert!(self.lines.is_empty(), "{}\n\nThe first such run:\n{}", self.lines.join("\n"), transcript.join("\n"));
    }
}
