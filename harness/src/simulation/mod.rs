//! Joins the reference client to the fake server in memory, under a virtual clock.
//!
//! A seed decides every delay, and with them what overtakes what. The same seed always gives the same transcript.

mod harness;
mod machine;
mod network;
mod programs;
mod proxy;
mod tests;
mod timing;
pub mod traffic;

use std::{
    collections::BTreeSet,
    hash::{DefaultHasher, Hash, Hasher},
    rc::Rc,
};

pub use self::harness::{Searching, Simulation, Through, judge};
use crate::{
    case::{Case, Need},
    engine::{Job, Library, Selection},
    files,
    outcome::{Run, Severity},
    protocol::{Cell, schema::Schemas},
    reference::{
        edit::Edit,
        {self},
    },
    rules,
    transcript::{Entry, read_line, write_line},
};

/// The directory that holds the roots. It exists only in the simulation.
pub const WORKSPACE: &str = if cfg!(windows) { r"C:\workspace" } else { "/workspace" };

thread_local! {
    /// Each schema is compiled when a test first needs it, and then kept.
    static SCHEMAS: Rc<Schemas> = Rc::new(Schemas::embedded());
    static CONTROL: Rc<Case> = Library::open(&[]).unwrap().control().unwrap();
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
    let is_beyond_adapters =
        case.needs().iter().any(|need| matches!(need, Need::Servers(_) | Need::ListeningProxy | Need::ServersPrompt));
    let through = match (is_beyond_adapters, case.client.proxy) {
        (false, _) => Through::Adapter,
        (true, false) => Through::Host,
        (true, true) => Through::Proxy,
    };
    play_through(through, case, cell, edits, seed)
}

/// Plays one run through any driver. A program that is launched first plays the control, without the edits.
pub fn play_through(through: Through, case: &Rc<Case>, cell: Cell, edits: Vec<Edit>, seed: u64) -> (Run, Vec<Entry>) {
    // Otherwise all the runs of one seed would begin with the same delays.
    let mut hasher = DefaultHasher::new();
    (seed, &case.id, cell).hash(&mut hasher);
    let wave_of = |case: &Rc<Case>| vec![Job { case: case.clone(), cell, selected: true }];
    let mut waves = vec![wave_of(case)];
    if through != Through::Adapter && !case.is_control() {
        waves.insert(0, wave_of(&control()));
    }
    let simulation = Simulation {
        edits,
        only_in_case: Some(case.id.clone()),
        selection: Selection {
            revisions: vec![cell.revision],
            transports: vec![cell.transport],
            ..Selection::default()
        },
        waves: Some(waves),
        seed: hasher.finish(),
        ..Simulation::through(through)
    };
    let mut simulated = simulation.run();
    simulated.runs.pop().unwrap_or_else(|| panic!("{} on {cell} was not played: {:?}", case.id, simulated.errors))
}

pub fn control() -> Rc<Case> {
    CONTROL.with(Rc::clone)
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
    let check_rule = |rule: &str| if rules::is_own(rule, "test/inline") { Ok(()) } else { rules::find(rule).map(drop) };
    if let Err((_, cause)) = case.prepare(&check_rule) {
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
