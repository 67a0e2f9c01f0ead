//! The coverage that the docs claim is the coverage that the cases have.

use std::{
    collections::{BTreeSet, HashSet},
    rc::Rc,
};

use rstest::rstest;

use super::is_exhaustive;
use crate::{
    case::Case,
    outcome::area,
    protocol::{Cell, Revision},
    reference::faults,
    rules::{self, Rule, coverage},
    simulation::{cases, cells, play},
};

/// The rules that the correct client has kept in the runs played so far.
#[derive(Default)]
struct Kept {
    played: HashSet<(String, Cell)>,
    rules: BTreeSet<(String, Revision)>,
}

impl Kept {
    fn play(&mut self, case: &Rc<Case>, cell: Cell) {
        if self.played.insert((case.id.clone(), cell)) {
            let (run, _) = play(case, cell, &[], 0);
            self.rules.extend(run.kept.iter().map(|id| (id.to_string(), cell.revision)));
        }
    }

    fn has(&self, rule: &Rule, revision: Revision) -> bool {
        self.rules.iter().any(|(id, served)| id == rule.id() && counts_for(rule, revision, *served))
    }

    /// Plays the cases in turn until one exercises the rule.
    fn search<'a>(&mut self, rule: &Rule, revision: Revision, cases: impl Iterator<Item = &'a Rc<Case>>) {
        for case in cases {
            for cell in cells(case) {
                if self.has(rule, revision) {
                    return;
                }
                if counts_for(rule, revision, cell.revision) && rule.clause(cell.revision, cell.transport).is_some() {
                    self.play(case, cell);
                }
            }
        }
    }
}

/// Whether a run against a server of the revision `served` counts for what `revision` requires. A rule on falling back
/// is exercised by an older server.
fn counts_for(rule: &Rule, revision: Revision, served: Revision) -> bool {
    rule.any_server || served == revision
}

/// A claim that a requirement is exercised is always proved by a run. The opposite claim is tried on the cases of the
/// rule's faults, and on every case if the tests are exhaustive.
#[rstest]
fn a_requirement_counts_as_exercised_exactly_where_a_case_exercises_it(#[values(0, 1, 2, 3, 4)] index: usize) {
    let revision = Revision::ALL[index];
    let (cases, faults) = (cases(), faults());
    let mut kept = Kept::default();
    let mut wrong = Vec::new();
    let requirements = coverage::requirements().into_iter();
    for row in requirements.filter(|row| row.why_unjudged.is_none() && row.stated_in.contains(&revision)) {
        let rule = rules::find(row.id).unwrap();
        let is_claimed = row.exercised_in.contains(&revision);
        let shows_fault = |case: &&Rc<Case>| faults.iter().any(|fault| fault.rule == row.id && fault.case == case.id);
        kept.search(rule, revision, cases.iter().filter(shows_fault));
        if is_claimed || is_exhaustive() {
            let same_area = cases.iter().filter(|case| area(&case.id) == area(row.id));
            kept.search(rule, revision, same_area.chain(&cases));
        }
        if kept.has(rule, revision) != is_claimed {
            wrong.push(format!("{} {} on {revision}", if is_claimed { "add" } else { "remove" }, row.id));
        }
    }
    assert!(wrong.is_empty(), "`UNEXERCISED` in rules/coverage.rs is out of date:\n{}", wrong.join("\n"));
}

#[test]
fn every_exception_is_about_a_requirement() {
    let requirements = coverage::requirements();
    let is_stated =
        |id: &str, revision| requirements.iter().any(|row| row.id == id && row.stated_in.contains(&revision));
    let mut stale = Vec::new();
    for (id, revisions) in coverage::UNEXERCISED {
        stale.extend(revisions.iter().filter(|one| !is_stated(id, *one)).map(|one| format!("remove {id} on {one}")));
    }
    assert!(stale.is_empty(), "`UNEXERCISED` in rules/coverage.rs is out of date:\n{}", stale.join("\n"));
}

#[test]
fn aliases_and_rules_of_our_own_are_not_counted() {
    let counted: Vec<_> = coverage::requirements().iter().map(|row| row.id).collect();
    let count = |id: &str| counted.iter().filter(|counted| **counted == id).count();
    assert_eq!(count("lifecycle/keeps-to-version"), 1);
    for id in ["lifecycle/keeps-to-version-should", "http/follows-redirect", "lifecycle/no-crash", "roots/deprecated"] {
        assert_eq!(count(id), 0, "{id}");
    }
    assert!(counted.iter().all(|id| !matches!(area(id), "proxy" | "host")));
}
