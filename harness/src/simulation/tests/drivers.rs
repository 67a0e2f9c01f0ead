//! Whole commands through the scheduler, with each driver.

mod restarts;
mod servers;
mod shared_launches;

use std::{collections::BTreeSet, time::Duration};

use rstest::rstest;

use crate::{
    engine::{Job, Selection},
    outcome::{Run, Verdict},
    protocol::{Revision, Transport},
    reference::{self, edit::Edit},
    simulation::{
        Simulation,
        Through::{self, *},
        broken_rules, case, cell, inline_case, play_through,
    },
};

fn selection(globs: &[&str]) -> Selection {
    Selection { cases: globs.iter().map(|glob| glob.to_string()).collect(), ..Selection::default() }
}

fn on_one_cell(globs: &[&str]) -> Selection {
    Selection { revisions: vec![Revision::V2025_11_25], transports: vec![Transport::Stdio], ..selection(globs) }
}

#[track_caller]
fn runs_of(simulation: Simulation) -> Vec<Run> {
    let simulated = simulation.run();
    assert_eq!(simulated.errors, Vec::<String>::new());
    simulated.runs.into_iter().map(|(run, _)| run).collect()
}

#[rstest]
fn the_correct_client_passes_or_is_skipped(#[values(Adapter, Launch, Host, Proxy)] through: Through) {
    let selection = if super::is_exhaustive() { selection(&[]) } else { on_one_cell(&["roots/*", "ping/*"]) };
    let runs = runs_of(Simulation { selection, ..Simulation::through(through) });
    let went_wrong = runs.iter().filter(|run| matches!(run.verdict, Verdict::Warn | Verdict::Fail | Verdict::Error));
    let went_wrong: Vec<_> = went_wrong
        .map(|run| format!("{} on {}: {:?} {:?}", run.case, run.cell(), broken_rules(run), run.reason))
        .collect();
    assert!(went_wrong.is_empty(), "{}", went_wrong.join("\n"));
    let passes = runs.iter().filter(|run| run.verdict == Verdict::Pass).count();
    assert!(passes >= 10, "only {passes} of {} runs pass", runs.len());
}

#[rstest]
fn each_driver_finds_a_fault(#[values(Adapter, Launch, Host, Proxy)] through: Through) {
    let edits = reference::edits(&["bare-path"]).unwrap();
    let (run, _) = play_through(through, &case("roots/list-after-handshake"), cell("stdio 2025-11-25"), edits, 0);
    assert_eq!(run.verdict, Verdict::Fail, "{:?}", run.reason);
}

#[rstest]
#[case(None, false)]
#[case(Some(1), true)]
fn a_launch_that_only_waits_makes_room_unless_jobs_are_limited(#[case] jobs: Option<usize>, #[case] is_last: bool) {
    let job = |case| Job { case, cell: cell("http 2025-11-25"), selected: true };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let mut wave = vec![job(inline_case("{title: t, steps: [{do: call}, {pause: 15s}]}")); cores];
    wave.push(job(case("ping/answered")));
    let selection = on_one_cell(&[]);
    let runs = runs_of(Simulation { selection, waves: Some(vec![wave]), jobs, ..Simulation::through(Host) });
    assert_eq!(runs[if is_last { cores } else { 0 }].case, "ping/answered");
}

/// Snapshots hold only the verdict of a skipped run, so the reasons are pinned here.
#[rstest]
#[case(Launch, "roots/list-changed", Verdict::NotApplicable, "does not declare roots.listChanged")]
#[case(Launch, "tools/schema-keywords", Verdict::NotApplicable, "does not know the official suite's scenario")]
#[case(Launch, "roots/two-clients", Verdict::NotObserved, "it takes an adapter")]
#[case(Launch, "host/content", Verdict::NotObserved, "it takes an adapter")]
#[case(Host, "roots/two-clients", Verdict::NotObserved, "model and user cannot set this up")]
#[case(Proxy, "roots/two-clients", Verdict::NotApplicable, "this is the application's work")]
#[case(Proxy, "auth/code-flow", Verdict::NotApplicable, "this is the application's work")]
fn a_skip_has_its_reason(#[case] through: Through, #[case] id: &str, #[case] verdict: Verdict, #[case] reason: &str) {
    let (run, _) = play_through(through, &case(id), cell("http 2025-11-25"), Vec::new(), 0);
    assert_eq!(run.verdict, verdict, "{:?}", run.reason);
    assert!(run.reason.as_ref().is_some_and(|given| given.contains(reason)), "{:?}", run.reason);
}

#[rstest]
fn the_cases_after_a_failed_probe_are_skipped(#[values(Adapter, Launch, Host, Proxy)] through: Through) {
    let never_answers = Edit::Sends(|out, _| {
        if out.message["result"].get("roots").is_some() {
            out.withhold();
        }
    });
    let simulation =
        Simulation { selection: on_one_cell(&["roots/*"]), edits: vec![never_answers], ..Simulation::through(through) };
    let runs = runs_of(simulation);
    let probes: BTreeSet<_> = runs.iter().filter_map(|run| run.skipped_after.as_ref()).collect();
    assert!(!probes.is_empty());
    assert!(probes.iter().all(|probe| runs.iter().any(|run| run.case == **probe && run.verdict == Verdict::Fail)));
}

#[test]
fn a_crash_is_blamed_on_the_run_that_causes_it() {
    let fault = reference::faults().into_iter().find(|fault| fault.rule == crate::outcome::NO_CRASH).unwrap();
    let selection = Selection { transports: vec![Transport::Stdio], ..selection(&[fault.case, "tools/*"]) };
    let edits = reference::edits(&[fault.name]).unwrap();
    let runs = runs_of(Simulation { selection, edits, ..Simulation::through(Adapter) });
    let failed: BTreeSet<_> = runs.iter().filter(|run| run.verdict >= Verdict::Warn).map(|run| &run.case).collect();
    assert_eq!(Vec::from_iter(failed), [fault.case]);
}

#[rstest]
fn a_blocked_process_fails_none_of_the_runs_that_share_it(
    #[values(5_200, 6_500)] end_ms: u64,
    #[values(0, 1, 2)] seed: u64,
) {
    let job = |id| Job { case: case(id), cell: cell("http 2025-11-25"), selected: true };
    let waves = Some(vec![["roots/list-changed", "roots/id-per-call", "roots/list-one"].map(job).into()]);
    let block = Some(Duration::from_millis(70)..Duration::from_millis(end_ms));
    let runs = runs_of(Simulation { waves, block, seed, ..Simulation::through(Adapter) });
    assert_eq!(Vec::from_iter(runs.iter().map(|run| run.verdict)), [Verdict::Pass; 3]);
}

#[test]
fn a_host_plays_the_revision_that_it_offers_on_each_transport() {
    let older_on_stdio = Edit::Sends(|out, memory| {
        if out.is("initialize") && memory.setup["server"]["transport"] == "stdio" {
            out.message["params"]["protocolVersion"] = "2024-11-05".into();
        }
    });
    let simulation = Simulation {
        selection: selection(&["host/tool-error"]),
        edits: vec![older_on_stdio],
        ..Simulation::through(Host)
    };
    let cells: BTreeSet<_> = runs_of(simulation).iter().map(|run| run.cell().to_string()).collect();
    assert_eq!(Vec::from_iter(cells), ["http 2025-11-25", "stdio 2024-11-05", "stdio 2026-07-28"]);
}
