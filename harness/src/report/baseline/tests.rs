use proptest::{prelude::*, test_runner::RngSeed};
use rstest::rstest;

use super::{update::default_reason, *};
use crate::{
    outcome::{Client, Plays},
    protocol::{Revision, Transport},
    report::samples::{HOSTILE, finding},
};

const RULES: [&str; 2] = ["roots/uri-is-file", "ping/answered"];
const CASES: [&str; 7] =
    ["ping/idle", "roots/a", "roots/b", "roots/c", "roots/d", "roots/list", "odd [*]{a,b}\\.jsonl"];

fn parse(text: &str) -> anyhow::Result<Baseline> {
    let mut rules = RULES.map(|rule| (rule, rule)).to_vec();
    rules.push(("roots/uri-scheme", RULES[0]));
    Baseline::parse("known.yaml", text, &Ids { rules, cases: CASES.to_vec() })
}

fn with_entry(narrowing: &str) -> Baseline {
    parse(&format!("known:\n- {{rule: roots/uri-is-file, reason: mine, {narrowing}}}")).unwrap()
}

/// Every case on every cell, failing the first rule where `fails` says so.
fn report(fails: impl Fn(&str, Cell) -> bool) -> Report {
    let mut runs = Vec::new();
    for (case, cell) in CASES.iter().flat_map(|case| Cell::all().map(move |cell| (case, cell))) {
        let mut run = Run::new(case, cell, Verdict::Pass);
        if fails(case, cell) {
            run.verdict = Verdict::Fail;
            run.findings.push(finding(RULES[0], Severity::Fail, "a root is not a `file` URI"));
        }
        runs.push(run);
    }
    Report::new(Client::default(), runs)
}

fn first_cell() -> Cell {
    Cell::all().next().unwrap()
}

fn left_out(case: &str, cell: Cell, cause: Cause) -> LeftOut {
    LeftOut { case: case.to_owned(), cell, cause, named_rules: Vec::new() }
}

fn skip(run: &mut Run, probe: &str) {
    *run = Run { skipped_after: Some(probe.to_owned()), ..Run::new(&run.case, run.cell(), Verdict::NotObserved) };
}

fn described(baseline: &Baseline) -> Vec<String> {
    baseline.known.iter().map(Entry::to_string).collect()
}

#[rstest]
#[case("")]
#[case("\n# nothing yet\n")]
#[case("format: 1\nknown:\n")]
#[case(&Baseline::default().to_yaml())]
fn an_empty_baseline_is_fine(#[case] text: &str) {
    assert!(parse(text).unwrap().known.is_empty());
}

#[rstest]
#[case(
    "known:\n- reason: x\n  rule: roots/uri-is-fiel",
    "3: unknown rule `roots/uri-is-fiel`; did you mean `roots/uri-is-file`?"
)]
#[case(
    "known:\n- rule: ping/answered\n  reason: x\n  case: roots/lsit",
    "4: no case matches `roots/lsit`; did you mean `roots/list`?"
)]
#[case("known:\n- rule: ping/answered\n  cases: x", "3:3: unknown key `cases`; did you mean `case`?")]
#[case("known:\n- rule: ping/answered\n  revision: 2025-01-01", "3:13: unknown revision `2025-01-01`")]
#[case("known:\n- rule: ping/answered\n  transport:\n  - stdio\n  - tcp", "5:5: unknown transport `tcp`")]
#[case("known:\n- rule: ping/answered\n  case: []", "3:9: an empty list matches nothing")]
#[case("known:\n- rule: ping/answered\n  case: roots/[", "3:9: error parsing glob")]
#[case("known:\n- rule: ping/answered", "2:3: missing field `reason`")]
#[case(
    "known:\n- {rule: ping/answered, reason: x, transport: sse, revision: 2025-06-18}",
    "2: revision 2025-06-18 has no transport sse"
)]
#[case("shiny: yes\nformat: 2", "2: the baseline has format 2, and this version reads format 1; upgrade")]
fn mistakes_are_located(#[case] text: &str, #[case] start: &str) {
    let error = parse(text).unwrap_err().to_string();
    assert!(error.starts_with(&format!("known.yaml:{start}")), "{error}");
}

#[test]
fn only_covered_findings_are_excused() {
    let text = "known:\n- rule: Roots/URI-Scheme\n  case: ROOTS/l*\n  transport: HTTP\n  \
                revision: [2025-03-26, 2025-11-25..]\n  reason: mine";
    let mut report = report(|_, _| true);
    report
        .runs
        .iter_mut()
        .filter(|run| run.revision == Revision::V2026_07_28)
        .for_each(|run| run.verdict = Verdict::Error);
    parse(text).unwrap().apply(&mut report, &[]);
    let excused = report.runs.iter().filter(|run| run.findings[0].excused.as_deref() == Some("mine"));
    let excused: Vec<_> = excused.map(|run| format!("{} {}", run.case, run.cell())).collect();
    assert_eq!(excused, ["roots/list http 2025-03-26", "roots/list http 2025-11-25"]);
    assert!(report.mismatches.is_empty());
}

#[rstest]
#[case::fixed(Verdict::Pass, None, true)]
#[case::not_observed(Verdict::NotObserved, None, true)]
#[case::skipped(Verdict::NotObserved, Some("roots/list"), false)]
#[case::broken(Verdict::Error, None, false)]
fn an_entry_is_stale_once_its_runs_were_judged(
    #[case] first: Verdict,
    #[case] probe: Option<&str>,
    #[case] stale: bool,
) {
    let mut report = report(|_, _| false);
    report.runs[0].verdict = first;
    report.runs[0].skipped_after = probe.map(str::to_owned);
    let baseline = with_entry("case: ping/*");
    baseline.apply(&mut report, &[]);
    assert_eq!(report.mismatches.len(), usize::from(stale));
    assert_eq!(baseline.updated(&report, &[]).known.is_empty(), stale);
}

#[rstest]
#[case("case: ping/*", RULES[1], true)]
#[case("case: ping/*", RULES[0], false)]
#[case("case: ping/idle", RULES[1], false)]
fn a_slow_case_holds_open_only_the_entries_about_it(
    #[case] narrowing: &str,
    #[case] rule: &'static str,
    #[case] stale: bool,
) {
    let slow = LeftOut { named_rules: vec![rule.to_owned()], ..left_out("ping/idle", first_cell(), Cause::Slow) };
    assert_eq!(with_entry(narrowing).known[0].is_stale(&report(|_, _| false), &[slow]), stale);
}

#[test]
fn runs_that_did_not_happen_prove_nothing() {
    let baseline = with_entry("case: ping/*");
    let mut report = report(|_, _| false);
    let left_out = |case: &str| [left_out(case, first_cell(), Cause::Narrowed)];
    assert!(baseline.known[0].is_stale(&report, &left_out("roots/a")));
    assert!(!baseline.known[0].is_stale(&report, &left_out("ping/idle")));
    assert!(!baseline.known[0].is_stale(&Report { errors: vec!["interrupted".into()], ..report.clone() }, &[]));
    report.runs.iter_mut().for_each(|run| run.verdict = Verdict::NotApplicable);
    assert!(!baseline.known[0].is_stale(&report, &[]));
}

#[rstest]
#[case(|_: &str, _| true, &[""])]
#[case(|case: &str, _| case == "roots/a", &[" in roots/a"])]
#[case(|case: &str, _| case.starts_with("roots/"), &[" in roots/*"])]
#[case(|_: &str, cell: Cell| cell.transport == Transport::Http, &[" on http"])]
#[case(|_: &str, cell: Cell| !cell.revision.is_modern(), &[" at 2024-11-05..2025-11-25"])]
#[case(
    |case: &str, cell: Cell| case == if cell.transport == Transport::Sse { "roots/a" } else { "roots/b" },
    &[" in roots/a on sse", " in roots/b on stdio, http"],
)]
fn new_entries_are_narrowed_only_where_it_helps(#[case] fails: fn(&str, Cell) -> bool, #[case] expected: &[&str]) {
    let expected: Vec<_> = expected.iter().map(|narrowing| format!("{}{narrowing}", RULES[0])).collect();
    assert_eq!(described(&Baseline::default().updated(&report(fails), &[])), expected);
}

#[test]
fn two_revisions_that_widen_to_one_entry_give_it_once() {
    let has_many = |cell: Cell| cell.revision == Revision::V2025_11_25;
    let mut report = report(|case, cell| case == "ping/idle" || case.starts_with("roots/") && has_many(cell));
    report.runs.retain(|run| (Revision::V2025_03_26..=Revision::V2025_11_25).contains(&run.revision));
    let mut entries = described(&Baseline::default().updated(&report, &[]));
    entries.sort();
    assert!(entries.len() == 2 && entries[0] != entries[1], "{entries:?}");
}

#[rstest]
#[case(|case: &str, _| case == "roots/a", " in roots/a")]
#[case(|_: &str, cell: Cell| cell.transport == Transport::Http, " on http")]
#[case(|_: &str, cell: Cell| cell.revision.is_modern(), " at 2026-07-28")]
fn a_narrowed_update_excuses_nothing_that_it_did_not_see(#[case] ran: fn(&str, Cell) -> bool, #[case] expected: &str) {
    let mut report = report(|_, _| true);
    let left_out: Vec<_> = report
        .runs
        .extract_if(.., |run| !ran(&run.case, run.cell()))
        .map(|run| left_out(&run.case, run.cell(), Cause::Narrowed))
        .collect();
    assert_eq!(described(&Baseline::default().updated(&report, &left_out)), [format!("{}{expected}", RULES[0])]);
}

#[test]
fn an_update_keeps_what_people_wrote() {
    let report = report(|case, cell| cell.revision.is_modern() || ["roots/a", "roots/b"].contains(&case));
    insta::assert_snapshot!(with_entry("revision: 2026-07-28..").updated(&report, &[]).to_yaml());
}

const NEW_ENTRY: &str = "- rule: roots/uri-is-file\n  case: roots/a\n  reason: a root is not a `file` URI\n";

#[rstest]
#[case::only_comments("# Ours\n", "# Ours\nformat: 1\nknown:\nNEW")]
#[case::empty_list("known: [] # none yet\n# The end\n", "known: # none yet\nNEW# The end\n")]
#[case::stale_entry(
    "# Top\nknown:\n# Ping\n- rule: ping/answered # gone\n  reason: |\n    - a\n\n    b\n\n# Racy\n\
     - {rule: Roots/URI-Scheme, case: roots/b, flaky: true, reason: 'x'} # stays\nformat: 1\n",
    "# Top\nknown:\n# Ping\n\n# Racy\n\
     - {rule: Roots/URI-Scheme, case: roots/b, flaky: true, reason: 'x'} # stays\nNEWformat: 1\n"
)]
#[case::flow_style(
    "# Top\nknown: [{rule: ping/answered, reason: 'see #5'}] # End\n",
    "# Top\n# End\nformat: 1\nknown:\nNEW"
)]
fn an_update_keeps_comments_and_layout(#[case] before: &str, #[case] after: &str) {
    let updated = parse(before).unwrap().updated(&report(|case, _| case == "roots/a"), &[]);
    assert_eq!(updated.to_yaml(), after.replace("NEW", NEW_ENTRY));
}

#[test]
fn a_new_entry_is_indented_like_the_others() {
    let before = "known:\n    - rule: ping/answered\n      flaky: true\n      reason: x # why\n";
    let updated = parse(before).unwrap().updated(&report(|case, _| case == "roots/a"), &[]);
    let indented: String = NEW_ENTRY.lines().map(|line| format!("    {line}\n")).collect();
    assert_eq!(updated.to_yaml(), format!("{before}{indented}"));
}

#[rstest]
#[case::no_roots("", |run: &Run| run.case.starts_with("roots/"))]
#[case::one_transport("transport: [stdio, http]", |run: &Run| run.transport == Transport::Http)]
#[case::one_case("case: [roots/a, roots/b]", |run: &Run| run.case == "roots/b")]
fn an_entry_that_was_not_judged_is_not_stale(#[case] narrowing: &str, #[case] is_unjudged: fn(&Run) -> bool) {
    let mut report = report(|_, _| false);
    report.runs.iter_mut().filter(|run| is_unjudged(run)).for_each(|run| run.verdict = Verdict::NotApplicable);
    assert_eq!(with_entry(narrowing).updated(&report, &[]).known.len(), 1);
}

#[rstest]
#[case("answered `roots/list` with -32603, not -32601", true)]
#[case("never sent notifications/roots/list_changed", true)]
#[case("listed `file:///tmp/.tmpX1/a`", false)]
#[case("listed \"/tmp/x\"", false)]
#[case("listed C:\\Temp\\x", false)]
#[case("sent Host 127.0.0.1:40123.", false)]
#[case("", false)]
fn reasons_hold_nothing_that_varies(#[case] message: &str, #[case] kept: bool) {
    assert_eq!(default_reason(message), if kept { message } else { "not yet explained" });
}

#[rstest]
#[case("the call failed: 401 for key sk-123", "the call failed")]
#[case("it answered \"sk-123\"", "not yet explained")]
fn reasons_hold_none_of_the_clients_text(#[case] message: &str, #[case] reason: &str) {
    assert_eq!(default_reason(message), reason);
}

#[rstest]
#[case::another_area("ping/idle", true)]
#[case::the_rules_area("roots/a", false)]
fn a_case_skipped_everywhere_holds_open_only_the_rules_of_its_area(#[case] case: &str, #[case] stale: bool) {
    let mut report = report(|_, _| false);
    for run in report.runs.iter_mut().filter(|run| run.case == case) {
        skip(run, "roots/list");
    }
    assert_eq!(with_entry("").known[0].is_stale(&report, &[]), stale);
}

#[rstest]
#[case(RULES[0], false)]
#[case(RULES[1], true)]
fn a_skipped_run_holds_open_the_rules_that_its_case_exercises(#[case] kept: &str, #[case] stale: bool) {
    let mut report = report(|_, _| false);
    skip(&mut report.runs[0], "roots/list");
    report.runs[1].kept = vec![kept.to_owned().into()];
    assert_eq!(with_entry("").known[0].is_stale(&report, &[]), stale);
}

#[test]
fn a_flaky_finding_gets_an_entry_for_its_whole_case_that_is_never_stale() {
    let mut racy = report(|case, cell| case == "roots/a" && cell == first_cell());
    let run = racy.runs.iter_mut().find(|run| run.verdict == Verdict::Fail).unwrap();
    run.plays = Some(Plays { count: 10, flaky: true, flaky_rules: vec![RULES[0].to_owned()] });
    let text = with_entry("case: roots/a, transport: stdio").updated(&racy, &[]).to_yaml();
    assert!(
        text.ends_with("known:\n- rule: roots/uri-is-file\n  case: roots/a\n  flaky: true\n  reason: mine\n"),
        "{text}"
    );

    let baseline = parse(&text).unwrap();
    assert!(baseline.is_flaky("roots/a", first_cell()) && !baseline.is_flaky("roots/b", first_cell()));
    assert_eq!(baseline.updated(&racy, &[]).to_yaml(), text);
    assert_eq!(baseline.updated(&report(|_, _| false), &[]).to_yaml(), text);
}

#[rstest]
#[case::dead(|_| true, 1)]
#[case::dead_on_one_transport(|cell: Cell| cell.transport == Transport::Http, 0)]
#[case::faulty_but_working(|_| false, 0)]
fn no_baseline_excuses_a_client_that_never_connects(#[case] is_dead: fn(Cell) -> bool, #[case] mismatches: usize) {
    let mut report = report(|case, _| case == CASES[0]);
    for run in &mut report.runs {
        if run.case == CASES[0] {
            run.case = CONNECT.to_owned();
        } else if is_dead(run.cell()) {
            skip(run, CONNECT);
        }
    }
    with_entry("").apply(&mut report, &[]);
    assert_eq!(report.mismatches.len(), mismatches, "{:?}", report.mismatches);
}

#[test]
fn the_schema_accepts_what_is_written() {
    let schema = schemars::schema_for!(Baseline).to_value();
    let baseline = serde_json::to_value(with_entry("case: [roots/a, roots/b], transport: http")).unwrap();
    assert!(jsonschema::is_valid(&schema, &baseline));
    assert!(!jsonschema::is_valid(&schema, &serde_json::json!({"known": [{"rule": "x"}]})));
}

fn any_report() -> impl Strategy<Value = Report> {
    use prop::{collection::vec, sample::select};
    let message = prop_oneof![
        Just(HOSTILE.to_owned()),
        "\\PC{0,12}",
        "[ -~]{0,160}",
        select(&["true", "~", "1"]).prop_map(String::from)
    ];
    let findings = vec((select(&RULES), select(&[Severity::Note, Severity::Warn, Severity::Fail]), message), 0..3);
    let run = (select(&CASES), select(Cell::all().collect::<Vec<_>>()), select(&Verdict::ALL), findings).prop_map(
        |(case, cell, verdict, findings)| Run {
            findings: findings.iter().map(|(rule, severity, message)| finding(rule, *severity, message)).collect(),
            ..Run::new(case, cell, verdict)
        },
    );
    vec(run, 0..24).prop_map(|runs| Report::new(Client::default(), runs))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn an_update_settles_its_report(earlier in any_report(), mut report in any_report()) {
        let text = Baseline::default().updated(&earlier, &[]).updated(&report, &[]).to_yaml();
        let baseline = parse(&text).unwrap();
        baseline.apply(&mut report, &[]);
        prop_assert_eq!(&report.mismatches, &[""; 0]);
        for run in &report.runs {
            for finding in &run.findings {
                let excusable = run.verdict != Verdict::Error && finding.verdict != Severity::Note;
                prop_assert_eq!(finding.excused.is_some(), excusable);
            }
        }
        prop_assert_eq!(baseline.updated(&report, &[]).to_yaml(), text);
    }
}
