//! Runs that share a host's launch get the verdicts that they get alone.

use std::collections::BTreeMap;

use rstest::rstest;

use super::selection;
use crate::{
    engine::Selection,
    outcome::{Run, Verdict},
    protocol::Revision,
    reference::{self, edit::Edit},
    simulation::{Simulation, Through, broken_rules, case, tests::is_exhaustive, to_text},
};

const CASES: [&str; 6] = ["host/content", "host/tool-error", "host/schema", "http/sse-*", "http/delete*", "ping/*"];

/// For each run, its verdict and the rules that it broke.
type Verdicts = BTreeMap<String, (Verdict, String)>;

/// Also gives how many runs kept the verdict that they got beside others.
fn play(cases: &[&str], edits: &[Edit], jobs: usize) -> (Verdicts, usize) {
    let selection = Selection { revisions: vec![Revision::V2025_11_25], ..selection(cases) };
    let simulation = Simulation { selection, edits: edits.to_vec(), ..Simulation::through(Through::Host) };
    let runs = Simulation { jobs: Some(jobs), ..simulation }.run().runs;
    let has_seat = |transcript: &String| (1..9).any(|seat| transcript.contains(&format!("proctor_{seat}__")));
    let shared = runs.iter().map(|(_, entries)| to_text(entries)).filter(has_seat).count();
    let verdict =
        |run: &Run| (format!("{} {}", run.case, run.cell()), (run.verdict, format!("{:?}", broken_rules(run))));
    (runs.iter().map(|(run, _)| verdict(run)).collect(), shared)
}

/// Gives the worst verdict, and how many runs shared a launch.
#[track_caller]
fn assert_same_as_alone(cases: &[&str], edits: &[Edit], name: &str) -> (Option<Verdict>, usize) {
    let (alone, shared_with_one_job) = play(cases, edits, 1);
    let (together, shared) = play(cases, edits, 4);
    assert_eq!(shared_with_one_job, 0);
    assert_eq!(together, alone, "{name}");
    (alone.into_values().map(|(verdict, _)| verdict).max(), shared)
}

#[test]
fn a_correct_host_plays_most_runs_beside_others() {
    let (worst, shared) = assert_same_as_alone(&CASES, &[], "no fault");
    assert_eq!(worst, Some(Verdict::Pass));
    assert!(shared >= 10, "{shared}");
}

#[rstest]
#[case::a_warning("host/tool-error")]
#[case::a_call_that_never_ends("http/sse-crlf")]
#[case::a_warning_that_the_control_has_too("http/delete")]
fn a_fault_is_blamed_on_its_own_run_and_the_others_still_share(#[case] id: &str) {
    let fault = reference::faults().into_iter().find(|fault| fault.case == id).unwrap().name;
    let (worst, shared) = assert_same_as_alone(&CASES, &reference::edits(&[fault]).unwrap(), fault);
    assert!(worst >= Some(Verdict::Warn));
    assert!(shared >= 5, "{shared}");
}

#[test]
fn a_host_that_mixes_its_servers_up_shares_no_launch() {
    let fault = reference::faults().into_iter().find(|fault| fault.rule == "host/call-reaches-its-server").unwrap();
    let edits = reference::edits(&[fault.name]).unwrap();
    assert_eq!(assert_same_as_alone(&CASES, &edits, fault.name), (Some(Verdict::Pass), 0));
}

#[test]
fn every_fault_shows_in_company_as_it_does_alone() {
    let faults = reference::faults().into_iter().filter(|fault| case(fault.case).can_share_a_launch());
    for fault in faults.step_by(if is_exhaustive() { 1 } else { 12 }) {
        let cases = [fault.case, "host/content", "host/schema", "host/tool-error", "ping/*", "http/sse-c*"];
        assert_same_as_alone(&cases, &reference::edits(&[fault.name]).unwrap(), fault.name);
    }
}
