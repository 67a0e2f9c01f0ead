use std::collections::{BTreeSet, HashMap};

use rstest::rstest;

use super::{Problems, half, is_exhaustive, rotated_cells, sampled_cells, seeds};
use crate::{
    outcome::Verdict,
    reference::{self, faults, quirks, unsteady_variants},
    rules::{self, check::Check},
    simulation::{broken_rules, case, from_text, judge, play_with_edits, schemas, to_text},
};

/// A quick test moves on from a fault when it has tripped its rule in this many cells.
const SAMPLED_TRIPS: usize = 2;

#[test]
fn every_rule_has_a_fault() {
    let rules: BTreeSet<_> = rules::all().iter().map(|rule| rule.id()).collect();
    let tripped: BTreeSet<_> = faults().iter().map(|fault| fault.rule).collect();
    let unmatched: Vec<_> = rules.symmetric_difference(&tripped).collect();
    assert!(unmatched.is_empty(), "rules without a fault, or named by a fault and unknown: {unmatched:?}");
}

#[test]
fn no_two_variants_share_a_name() {
    let others = quirks().into_iter().chain(unsteady_variants()).map(|variant| variant.name);
    let mut names = BTreeSet::new();
    for name in faults().iter().map(|fault| fault.name).chain(others) {
        assert!(names.insert(name), "two variants are called {name}");
    }
}

#[rstest]
fn each_fault_trips_its_own_rule_live_and_in_its_saved_transcript(#[values(0, 1)] which: usize) {
    let mut problems = Problems::default();
    let mut cases = HashMap::new();
    for (index, fault) in half(faults(), which).enumerate() {
        let case = cases.entry(fault.case).or_insert_with(|| case(fault.case));
        let edits = reference::edits(&[fault.name]).unwrap();
        for seed in seeds(1) {
            let mut trips = 0;
            for cell in rotated_cells(case, index) {
                if trips == SAMPLED_TRIPS && !is_exhaustive() {
                    break;
                }
                let (run, entries) = play_with_edits(case, cell, edits.clone(), seed);
                if run.verdict == Verdict::Error || broken_rules(&run).iter().any(|rule| *rule != fault.rule) {
                    problems.add_run(&format!("{} may trip only {}", fault.name, fault.rule), seed, &run, &entries);
                }
                if run.findings.iter().all(|finding| finding.rule != fault.rule) {
                    continue;
                }
                trips += 1;
                if judge(&from_text(&to_text(&entries)), schemas()) != judge(&entries, schemas()) {
                    problems.add_run(&format!("{} is judged differently once saved", fault.name), seed, &run, &entries);
                }
            }
            if trips == 0 {
                problems.add(format!("{} does not trip {} in {}, seed {seed}", fault.name, fault.rule, fault.case));
            }
        }
    }
    problems.assert_none();
}

/// A fault that already fails the plain call would trip its rule even if its case did not do what it is about.
#[test]
fn a_fault_that_steps_detect_passes_the_plain_case() {
    let plain = case("lifecycle/connect");
    let mut problems = Problems::default();
    let mut cases = HashMap::new();
    for (index, fault) in faults().into_iter().enumerate() {
        let is_by_step = rules::find(fault.rule).unwrap().checks.iter().any(|check| matches!(check, Check::ByStep));
        if !is_by_step || fault.case == plain.id {
            continue;
        }
        let edits = reference::edits(&[fault.name]).unwrap();
        let own_case = cases.entry(fault.case).or_insert_with(|| case(fault.case));
        // Such a case is there to tell why the plain call fails.
        if own_case.despite.iter().any(|probe| probe == "connect") {
            continue;
        }
        for cell in sampled_cells(own_case, index) {
            let (run, entries) = play_with_edits(&plain, cell, edits.clone(), 0);
            if run.verdict != Verdict::Pass {
                problems.add_run(&format!("{} does not pass", fault.name), 0, &run, &entries);
            }
        }
    }
    problems.assert_none();
}
