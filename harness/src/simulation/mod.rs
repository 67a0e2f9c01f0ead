//! Joins the reference client to the fake server in memory, under a virtual clock.
//!
//! A seed decides every delay, and with them what overtakes what. The same seed always gives the same transcript.

mod adapter;
mod harness;
mod network;
mod tests;
mod timing;
pub mod traffic;

use std::{
    collections::BTreeSet,
    hash::{DefaultHasher, Hash, Hasher},
    rc::Rc,
};

pub use self::harness::judge;
use self::timing::Timing;
use crate::{
    case::Case,
    engine::Library,
    files,
    outcome::{Cell, Run, Severity},
    protocol::schema::Schemas,
    reference::{self, edit::Edit},
    rules,
    transcript::{Entry, read_line, write_line},
};

/// The directory that holds the roots. It exists only in the simulation.
pub const WORKSPACE: &str = if cfg!(windows) { r"C:\workspace" } else { "/workspace" };

thread_local! {
    /// Each schema is compiled when a test first needs it, and then kept.
    static SCHEMAS: Rc<Schemas> = Rc::new(Schemas::embedded());
}

pub fn schemas() -> Rc<Schemas> {
    SCHEMAS.with(Rc::clone)
}

/// Plays one run against the reference client with these faults, quirks or other variants.
pub fn play(case: &Rc<Case>, cell: Cell, variants: &[&str], seed: u64) -> (Run, Vec<Entry>) {
    play_with_edits(case, cell, reference::edits(variants).unwrap(), seed)
}

/// Plays one run against the reference client with a test's own edits.
pub fn play_with_edits(case: &Rc<Case>, cell: Cell, edits: Vec<Edit>, seed: u64) -> (Run, Vec<Entry>) {
    // Otherwise all the runs of one seed would begin with the same delays.
    let mut hasher = DefaultHasher::new();
    (seed, &case.id, cell).hash(&mut hasher);
    // An edit of what the client reads looks for its text in one chunk.
    let splits_chunks = !edits.iter().any(|edit| matches!(edit, Edit::Reads(_)));
    let timing = Timing::new(hasher.finish(), splits_chunks);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build().unwrap();
    tokio::task::LocalSet::new().block_on(&runtime, harness::run(case, cell, edits, timing))
}

/// Every built-in case, slow or not.
pub fn cases() -> Vec<Rc<Case>> {
    Library::open(&[]).unwrap().load(|_| true).unwrap()
}

/// The built-in case with this id.
pub fn case(id: &str) -> Rc<Case> {
    let mut found = Library::open(&[]).unwrap().load(|known| known == id).unwrap();
    found.pop().unwrap_or_else(|| panic!("there is no case {id}"))
}

/// A case that a test writes itself. Its id is `test/inline`, so its steps may name rules such as `test/own`.
pub fn inline_case(yaml: &str) -> Rc<Case> {
    let mut case: Case = files::parse_yaml("the inline case", yaml).unwrap();
    case.id = "test/inline".to_owned();
    let check_rule = |rule: &str| if rules::is_own(rule, &case.id) { Ok(()) } else { rules::find(rule).map(drop) };
    if let Err((_, cause)) = case.check(&check_rule) {
        panic!("the inline case is invalid: {cause}");
    }
    Rc::new(case)
}

/// The cell with this name, such as `http 2025-06-18`.
pub fn cell(name: &str) -> Cell {
    Cell::all().find(|cell| cell.to_string() == name).unwrap_or_else(|| panic!("there is no cell {name}"))
}

/// The cells that `case` covers.
pub fn cells(case: &Case) -> Vec<Cell> {
    Cell::all().filter(|cell| case.covers(*cell)).collect()
}

/// The rules with a warning or a failure.
pub fn broken_rules(run: &Run) -> BTreeSet<&str> {
    let findings = run.findings.iter().filter(|finding| finding.verdict != Severity::Note);
    findings.map(|finding| finding.rule.as_str()).collect()
}

/// The transcript as it is saved.
pub fn to_text(entries: &[Entry]) -> String {
    let mut bytes = Vec::new();
    for entry in entries {
        write_line(&mut bytes, entry).unwrap();
    }
    String::from_utf8(bytes).unwrap()
}

pub fn from_text(text: &str) -> Vec<Entry> {
    text.lines().map(|line| read_line(line.as_bytes()).unwrap()).collect()
}
