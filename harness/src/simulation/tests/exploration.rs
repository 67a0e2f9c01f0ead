//! Generated conversations against the reference client. `MCP_PROCTOR_CONVERSATIONS` makes the samples larger.

use std::{collections::BTreeSet, rc::Rc};

use rstest::rstest;

use super::{half, quirks, server};
use crate::{
    case::Case,
    engine::{Exploration, Job, Results, Selection},
    outcome::{Report, Severity, Verdict},
    protocol::Cell,
    reference::{self, edit::Edit, faults},
    simulation::{Searching, Simulation, Through, broken_rules, case, cell, cells, inline_case, play},
    transcript::Entry,
};

fn conversations(default: usize) -> usize {
    std::env::var("MCP_PROCTOR_CONVERSATIONS").map_or(default, |count| count.parse().expect("it is a number"))
}

fn searching(seed: u64, runs: Option<usize>) -> Searching {
    let exploration = Exploration { seed, runs, time: None, known: Vec::new(), folder: "found".to_owned() };
    Searching { exploration, enough: usize::MAX, watch: None }
}

fn explore(through: Through, variants: &[&str], cell: Option<Cell>, search: Searching) -> Results {
    explore_with_edits(through, reference::edits(variants).unwrap(), cell, search)
}

fn explore_with_edits(through: Through, edits: Vec<Edit>, cell: Option<Cell>, search: Searching) -> Results {
    let (revisions, transports) = cell.iter().map(|cell| (cell.revision, cell.transport)).unzip();
    let simulation = Simulation {
        edits,
        selection: Selection { revisions, transports, ..Selection::default() },
        seed: search.exploration.seed,
        search: Some(search),
        ..Simulation::through(through)
    };
    let simulated = simulation.run();
    assert_eq!(simulated.errors, [""; 0]);
    simulated.results.unwrap()
}

/// The runs of which `is_problem` holds, each case once, with its file.
fn problems(results: &Results, is_problem: fn(Verdict, &str) -> bool) -> String {
    let mut seen = BTreeSet::new();
    let mut text = String::new();
    for run in results.report.runs.iter().filter(|run| is_problem(run.verdict, &run.case) && seen.insert(&run.case)) {
        let findings: Vec<_> = run.findings.iter().map(|finding| (&finding.rule, &finding.message)).collect();
        text += &format!("{} on {}: {} {:?} {findings:?}\n", run.case, run.cell(), run.verdict, run.reason);
        let files = results.found.iter().filter(|case| run.case == format!("found/{}", case.name));
        text.extend(files.map(|case| case.text.as_str()));
    }
    text
}

fn assert_no_alarm(results: &Results, is_problem: fn(Verdict, &str) -> bool) {
    let problems = problems(results, is_problem);
    assert!(problems.is_empty(), "{problems}");
    assert_eq!(results.report.explored.as_ref().unwrap().unconfirmed, 0);
}

fn server_keeps_its_rules(job: &Job, entries: &[Entry]) {
    let breaches = server::breaches(entries, job.cell.revision);
    assert!(breaches.is_empty() && job.case.breaks.is_none(), "on {} the server {breaches:?}", job.cell);
}

#[rstest]
fn the_correct_client_passes_every_conversation(#[values(1, 2)] seed: u64) {
    let runs = conversations(1200) / 2;
    let search = Searching { watch: Some(server_keeps_its_rules), ..searching(seed, Some(runs)) };
    let results = explore(Through::Adapter, &[], None, search);
    assert_no_alarm(&results, |verdict, case| verdict != Verdict::Pass || case != "explore/generated");
    let explored = results.report.explored.unwrap();
    assert_eq!(explored.conversations, runs);
    assert_eq!(explored.unreached, [""; 0]);
    assert!(explored.unplayable.is_empty(), "{:?}", explored.unplayable);
}

#[rstest]
fn no_quirk_draws_an_alarm(#[values(0, 1, 2, 3)] group: usize) {
    let search = searching(10 + group as u64, Some(conversations(1200) / 10));
    let results = explore(Through::Adapter, &quirks::groups()[group], None, search);
    assert_no_alarm(&results, |verdict, _| verdict > Verdict::Pass);
}

#[rstest]
fn other_drivers_play_what_they_provide(#[values(Through::Launch, Through::Host, Through::Proxy)] through: Through) {
    let results = explore(through, &[], None, searching(1, Some(100)));
    assert_no_alarm(&results, |verdict, case| verdict != Verdict::Pass || case != "explore/generated");
    let explored = results.report.explored.unwrap();
    assert!(explored.covered.len() > 30 && !explored.unplayable.is_empty(), "{explored:?}");
}

fn needs(report: &Report) -> BTreeSet<(String, Vec<String>)> {
    let findings = report.runs.iter().flat_map(|run| &run.findings);
    findings.map(|finding| (finding.rule.clone(), finding.needs.clone().unwrap().features)).collect()
}

#[test]
fn no_fault_hides_another_and_each_becomes_a_short_case_that_repeats_it() {
    let variants = ["drops-system-prompt", "drops-false-answers", "replaces-own-meta", "bare-path"];
    let cell = cell("stdio 2025-11-25");
    let results = explore(Through::Adapter, &variants, Some(cell), searching(1, Some(200)));
    let rules: BTreeSet<_> = needs(&results.report).into_iter().map(|(rule, _)| rule).collect();
    let planted = faults().into_iter().filter(|fault| variants.contains(&fault.name));
    assert!(rules.is_superset(&planted.map(|fault| fault.rule.to_owned()).collect()), "{rules:?}");
    for found in &results.found {
        let case = inline_case(&found.text);
        let reported = results.report.runs.iter().find(|run| run.case == format!("found/{}", found.name)).unwrap();
        assert!(case.steps.len() <= 4, "{}", found.text);
        assert!(
            broken_rules(&play(&case, cell, &variants, 0).0).is_superset(&broken_rules(reported)),
            "{}",
            found.text
        );
        assert_eq!(play(&case, cell, &[], 0).0.verdict, Verdict::Pass, "{}", found.text);
    }
}

#[test]
fn a_fault_is_reported_once_with_every_revision_and_transport_that_shows_it() {
    let results = explore(Through::Adapter, &["drops-system-prompt"], None, searching(1, Some(300)));
    let expected = ("jsonrpc/request-reaches-callback".to_owned(), vec!["params.systemPrompt".into()]);
    assert_eq!(needs(&results.report), [expected].into());
    // The fault is in how it hears a request, and 2026-07-28 has none.
    let legacy = Cell::all().filter(|cell| !cell.revision.is_modern());
    assert_eq!(results.report.groups()[0].occurrences.len(), legacy.count());
    assert_eq!(results.found.len(), 1);
}

#[test]
fn a_client_that_hangs_before_its_first_word_gets_the_whole_wait_only_to_confirm() {
    let stops_at_mark = Edit::Reads(|chunk, memory| {
        if chunk.bytes.starts_with("\u{feff}".as_bytes()) || memory.notes["has_stopped"] == true {
            memory.notes["has_stopped"] = true.into();
            chunk.bytes.clear();
        }
    });
    let waits_briefly = |job: &Job, entries: &[Entry]| {
        let is_confirming = job.case.id.starts_with("generated/0/");
        assert!(is_confirming || entries.last().unwrap().ms < Some(30_000), "{}", job.case.id);
    };
    let search = Searching { watch: Some(waits_briefly), ..searching(1, Some(60)) };
    let results = explore_with_edits(Through::Adapter, vec![stops_at_mark], Some(cell("sse 2024-11-05")), search);
    let expected = ("sse/reads-message-events".to_owned(), vec!["byte-order-mark".into()]);
    assert!(needs(&results.report).contains(&expected), "{:?}", needs(&results.report));
}

/// The order of a run's requests on the wire is the client's, and may differ.
#[test]
fn a_seed_always_gives_the_same_search() {
    let search = |seed| {
        let Results { report, found, .. } =
            explore(Through::Adapter, &["bare-path"], Some(cell("http 2025-06-18")), searching(seed, Some(80)));
        (needs(&report), Vec::from_iter(found.into_iter().map(|case| case.text)), report.explored.unwrap())
    };
    let first = search(3);
    assert_eq!(first, search(3));
    assert_ne!(first.2.covered, search(4).2.covered);
}

/// The newest revision on which the fault's own case shows it, over HTTP if that is possible.
fn cell_that_shows(name: &str, rule: &str, case: &Rc<Case>) -> Option<Cell> {
    let mut cells = cells(case);
    cells.sort_by_key(|cell| std::cmp::Reverse((cell.revision, cell.transport)));
    cells.into_iter().find(|cell| play(case, *cell, &[name], 0).0.findings.iter().any(|finding| finding.rule == rule))
}

/// `docs/explore.md` has the figure. A fault counts if its case has a legal server, and an adapter plays it.
#[rstest]
#[ignore = "it takes minutes"]
fn most_faults_that_a_legal_server_brings_out_are_found(#[values(0, 1)] which: usize) {
    let mut all = faults();
    // So that a run that is cut short has a fair sample.
    fastrand::Rng::with_seed(1).shuffle(&mut all);
    let (mut found, mut tried) = (0, 0);
    for fault in half(all, which) {
        let case = case(fault.case);
        if case.breaks.is_some() || case.client.model || case.client.proxy {
            continue;
        }
        let cell = cell_that_shows(fault.name, fault.rule, &case);
        let results = explore(Through::Adapter, &[fault.name], cell, Searching { enough: 1, ..searching(1, None) });
        let mut findings = results.report.runs.iter().flat_map(|run| &run.findings);
        let is_found = findings.any(|finding| finding.verdict > Severity::Note);
        println!("{} {} ({})", if is_found { "found" } else { "missed" }, fault.name, fault.rule);
        found += usize::from(is_found);
        tried += 1;
    }
    assert!(found * 100 >= tried * 70, "{found} of {tried}");
}
