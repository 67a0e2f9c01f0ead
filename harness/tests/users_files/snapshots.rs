use std::{collections::BTreeMap, fs, process::Stdio};

use rstest::rstest;

use super::{EXAMPLE_CASE, ONE_CELL};
use crate::support::{Finished, Sandbox};

const TWO_CASES: &str = "--case roots/unsupported --case roots/list-changed";
const REFUSAL: &str = "snaps/roots/unsupported.snap";
const SUMMARY: &str = "snaps/summary.snap";

fn run(sandbox: &Sandbox, variant: &str, options: &str) -> Finished {
    sandbox.run(&format!("run --reference={variant} --snapshots snaps --json result.json {options}"))
}

fn taken(options: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    run(&sandbox, "", &format!("--update {options}")).expect(0, "written or removed in snaps");
    sandbox
}

/// Every file below `snaps`, with its content.
fn files(sandbox: &Sandbox) -> BTreeMap<String, String> {
    fn below(sandbox: &Sandbox, name: String) -> Vec<(String, String)> {
        let Ok(entries) = sandbox.path(&name).read_dir() else { return vec![(name.clone(), sandbox.read(&name))] };
        entries.flat_map(|entry| below(sandbox, format!("{name}/{}", entry.unwrap().file_name().display()))).collect()
    }
    below(sandbox, "snaps".to_owned()).into_iter().collect()
}

fn pending(sandbox: &Sandbox) -> Vec<String> {
    files(sandbox).into_keys().filter(|name| name.ends_with(".new")).collect()
}

fn edit(sandbox: &Sandbox, name: &str, from: &str, to: &str) {
    assert!(sandbox.read(name).contains(from), "{name} lacks {from:?}");
    sandbox.write(name, sandbox.read(name).replace(from, to));
}

#[test]
fn a_case_is_one_folded_conversation_that_insta_can_load() {
    let sandbox = taken(TWO_CASES);
    let before = files(&sandbox);
    assert_eq!(Vec::from_iter(before.keys()), ["snaps/roots/list-changed.snap", REFUSAL, SUMMARY]);
    for (name, text) in &before {
        let snapshot = insta::Snapshot::from_file(&sandbox.path(name)).unwrap();
        assert_eq!(snapshot.metadata().source(), Some("mcp-proctor"));
        assert!(text.trim_end().ends_with(&format!("---\n{}", snapshot.as_text().unwrap())));
    }
    assert_eq!(before[REFUSAL].matches("\n# ").count(), 1);
    run(&sandbox, "", TWO_CASES).expect(0, "");
    run(&sandbox, "", &format!("{TWO_CASES} --update")).expect(0, "0 snapshots written or removed");
    assert_eq!(files(&sandbox), before);
}

#[test]
fn one_changed_error_code_changes_only_its_lines_and_its_verdict() {
    let sandbox = taken(TWO_CASES);
    let finished = run(&sandbox, "wrong-refusal", TWO_CASES);
    finished.expect(1, "the snapshot snaps/roots/unsupported.snap differs; `mcp-proctor accept --snapshots snaps`");
    let changed: Vec<_> = finished.stdout.lines().filter(|line| line.starts_with(['+', '-'])).collect();
    let is_expected = |line: &&str| line.contains("{\"code\":-3260") || line.contains("verdict  ");
    assert!(changed.len() == 6 && changed.iter().all(is_expected), "{changed:#?}");
    finished.expect(1, "steady   the same in all");
}

#[test]
fn the_repeat_command_of_a_difference_shows_it_again() {
    let options = format!("--case roots/list-one {ONE_CELL} --without sampling");
    let sandbox = taken(&options);
    edit(&sandbox, "snaps/roots/list-one.snap", "roots/list id=1001", "roots/list id=7");
    let finished = run(&sandbox, "", &options);
    let repeat = finished.runs()[0]["repeat"].as_str().unwrap();
    assert!(repeat.contains("--without sampling"), "{repeat}");
    sandbox.run(repeat.strip_prefix("mcp-proctor ").unwrap()).expect(1, "-server ← roots/list id=7");
}

#[test]
fn one_change_in_many_cases_is_one_diff_in_every_report() {
    let options = format!("--case roots/list-one --case roots/list-many --case roots/list-changed {ONE_CELL}");
    let sandbox = taken(&options);
    let finished = run(&sandbox, "bare-path", &format!("{options} --junit r.xml --markdown r.md --html r.html"));
    assert_eq!(finished.json["differences"].as_array().unwrap().len(), 1);
    for text in [finished.output(), sandbox.read("r.xml"), sandbox.read("r.md"), sandbox.read("r.html")] {
        assert_eq!(text.matches("+client → result").count(), 1, "{text}");
    }
}

#[rstest]
#[case("--revision 2025-11-25")]
#[case("--revision 2024-11-05")]
fn gaining_a_revision_that_behaves_alike_changes_only_the_summary(#[case] gained: &str) {
    let options = format!("{TWO_CASES} --case roots/list-one --revision 2025-06-18 --revision 2026-07-28");
    let sandbox = taken(&options);
    let options = format!("{options} {gained}");
    let compared = run(&sandbox, "", &options);
    assert_eq!(compared.expect(1, "summary.snap differs").json["mismatches"].as_array().unwrap().len(), 1);
    run(&sandbox, "", &format!("{options} --update")).expect(0, "1 snapshot written");
    run(&sandbox, "", &options).expect(0, "");
    run(&sandbox, "wrong-refusal", &format!("--case roots/unsupported {gained}")).expect(1, "unsupported.snap differs");
}

#[test]
fn headers_and_statuses_are_in_the_case_about_them_without_what_varies() {
    let options = format!("--case http/handshake-headers {ONE_CELL}");
    let text = taken(&options).read("snaps/http/handshake-headers.snap");
    for part in ["client → initialize", r#""accept":"application/json"#, r#""host":"[redacted]""#, "server ← HTTP 202"]
    {
        assert!(text.contains(part), "{part} in {text}");
    }
}

#[test]
fn a_race_is_recorded_as_flaky_and_a_new_fault_still_fails() {
    let sandbox = Sandbox::new();
    let options = "--case roots/id-per-call --case roots/list-one --baseline known.yaml";
    // A race of one in three shows in none of these ten runs about twice in 10^9 tries.
    run(&sandbox, "racy", &format!("{options} --update --update-baseline --repeat 5")).expect(0, "");
    assert!(sandbox.read("known.yaml").contains("case: roots/id-per-call\n  flaky: true"));
    run(&sandbox, "racy", options).expect(0, "flaky entries keep 10 runs");
    run(&sandbox, "racy,bare-path", options).expect(1, "FAIL roots/uri-is-file");
}

#[test]
fn updates_at_once_lose_nothing() {
    let sandbox = Sandbox::new();
    let cases = ["roots/list-one", "roots/list-many", "roots/list-changed", "roots/declaration"];
    let files = "--snapshots snaps --update --baseline known.yaml --update-baseline";
    let start = |case| {
        let mut command = sandbox.command(&format!("run --reference=bare-path --case {case} {ONE_CELL} {files}"));
        command.stdout(Stdio::null()).spawn().unwrap()
    };
    for mut child in cases.map(start) {
        assert!(child.wait().unwrap().success());
    }
    let all = cases.map(|case| format!("--case {case}")).join(" ");
    run(&sandbox, "bare-path", &format!("{all} {ONE_CELL} --baseline known.yaml")).expect(0, "");
}

#[test]
fn a_flaky_entry_keeps_its_runs_and_those_that_they_gate_out_of_the_comparison() {
    let options = format!("--case roots/list-one --case roots/list-many --case ping/answered {ONE_CELL}");
    let sandbox = taken(&options);
    sandbox
        .write("known.yaml", "known:\n- {rule: roots/uri-is-file, case: roots/list-one, flaky: true, reason: a race}");
    for case in ["roots/list-one", "roots/list-many"] {
        edit(&sandbox, &format!("snaps/{case}.snap"), "id=1001", "id=7");
    }
    let options = format!("{options} --baseline known.yaml");
    run(&sandbox, "", &options).expect(0, "flaky entries keep 2 runs out of the snapshot comparison");
    edit(&sandbox, "snaps/ping/answered.snap", "id=1001", "id=7");
    run(&sandbox, "", &options).expect(1, "answered.snap differs");
}

#[test]
fn a_skipped_case_is_neither_played_nor_forgotten() {
    let options = format!("{TWO_CASES} {ONE_CELL}");
    let sandbox = taken(&options);
    let before = files(&sandbox);
    let finished = run(&sandbox, "wrong-refusal", &format!("{options} --skip roots/uns* --update"));
    assert_eq!(finished.expect(0, "").runs().len(), 1);
    assert_eq!(files(&sandbox), before);
    run(&sandbox, "", "--skip roots/unsuported").expect(2, "did you mean `roots/unsupported`?");
}

#[rstest]
fn what_is_free_to_vary_gives_no_diff(
    #[values("ids-from-zero", "reverses-roots", "lists-tools", "pings")] quirk: &str,
) {
    let cases = "--case roots/list-changed --case roots/list-many --case roots/id-collision --case lifecycle/connect";
    let options = format!("{cases} --revision 2025-11-25 --revision 2026-07-28");
    run(&taken(&options), quirk, &options).expect(0, "");
}

#[rstest]
#[case("lifecycle/request-timeout", &["tools/call"])]
#[case("lifecycle/cancel-on-timeout", &["tools/call", "notifications/cancelled"])]
#[case("cancellation/on-timeout-http", &["tools/call", "closes"])]
fn a_call_that_times_out_is_shown_first_whether_or_not_it_was_answered(#[case] case: &str, #[case] sent: &[&str]) {
    let text = taken(&format!("--slow --case {case}")).read(&format!("snaps/{case}.snap"));
    let shown: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("client → ")?.split(' ').next()).collect();
    assert_eq!(shown, sent, "{text}");
}

#[test]
fn the_version_of_the_client_is_in_no_snapshot() {
    let sandbox = taken("--case lifecycle/* --case roots/declaration* --transport http");
    let version = run(&sandbox, "", "--case lifecycle/connect --transport http").json["client"]["version"].clone();
    assert!(files(&sandbox).values().all(|text| !text.contains(version.as_str().unwrap())));
}

#[test]
fn missing_snapshots_fail_until_they_are_accepted() {
    let (sandbox, options) = (Sandbox::new(), format!("{TWO_CASES} {ONE_CELL}"));
    run(&sandbox, "", &options).expect(1, "snaps/roots/unsupported.snap is missing");
    sandbox.run("accept --case roots/unsuported").expect(2, "did you mean `roots/unsupported`?");
    sandbox.run("accept --case roots/uns*").expect(0, "Accepted 1 of 1");
    assert_eq!(pending(&sandbox), ["snaps/roots/list-changed.snap.new", "snaps/summary.snap.new"]);
    run(&sandbox, "", &format!("--case roots/unsupported {ONE_CELL}")).expect(0, "");
    sandbox.run("accept").expect(0, "Accepted 1 of 1");
    assert_eq!(files(&sandbox), files(&taken(&options)));
    sandbox.run("accept").expect(0, "No snapshot is pending");
}

#[test]
fn accept_finds_each_client_and_leaves_other_tools_alone() {
    let sandbox = Sandbox::new();
    for directory in ["snaps", "snaps/inner"] {
        sandbox.run(&format!("run --reference --case ping/answered {ONE_CELL} --snapshots {directory}")).expect(1, "");
    }
    sandbox.write("snaps/foreign.snap.new", "---\nsource: src/lib.rs\n---\n1\n");
    sandbox.run("accept --snapshots snaps").expect(0, "Accepted 2 of 2");
    assert_eq!(pending(&sandbox), ["snaps/foreign.snap.new"]);
}

#[test]
fn neither_accepting_nor_updating_excuses_a_failure() {
    let options = format!("--case roots/list-one {ONE_CELL}");
    let sandbox = taken(&options);
    run(&sandbox, "bare-path", &options).expect(1, "differs");
    sandbox.run("accept --all").expect(0, "Accepted 1 of 1");
    assert!(run(&sandbox, "bare-path", &options).expect(1, "roots/uri-is-file").json["mismatches"].is_null());
    run(&sandbox, "bare-path", &format!("{options} --update")).expect(1, "0 snapshots written or removed");
}

#[test]
fn in_ci_nothing_is_written_unless_asked() {
    let sandbox = Sandbox::new();
    let words = format!("run --reference --snapshots snaps --case roots/list-one {ONE_CELL}");
    sandbox.finish(sandbox.command(&words).env("CI", "true")).expect(1, "is missing; run with --update");
    assert!(!sandbox.path("snaps").exists());
    sandbox
        .finish(sandbox.command(&format!("{words} --update")).env("CI", "true"))
        .expect(0, "2 snapshots written or removed");
}

#[rstest]
fn a_narrowed_run_leaves_the_rest_alone(
    #[values(
        "--case roots/list-changed",
        "--case roots/unsupported --revision 2025-06-18",
        "--case roots/unsupported --transport sse"
    )]
    narrowing: &str,
    #[values("", "--update")] update: &str,
) {
    let sandbox = taken(TWO_CASES);
    sandbox.write("snaps/gone/case.snap", sandbox.read(REFUSAL));
    let before = files(&sandbox);
    run(&sandbox, "wrong-refusal", TWO_CASES).expect(1, "differs");
    assert!(!run(&sandbox, "", &format!("{narrowing} {update}")).expect(0, "").stdout.contains("orphan"));
    assert!(before.iter().all(|(name, text)| sandbox.read(name) == *text));

    sandbox.run("accept").expect(0, "Accepted 1 of 1");
    run(&sandbox, "wrong-refusal", "--case roots/unsupported --revision 2025-11-25").expect(0, "");
    run(&sandbox, "", narrowing).expect(0, "");
}

#[test]
fn a_probe_that_was_not_asked_for_keeps_its_snapshot() {
    let sandbox = taken(&format!("--case roots/list-one {ONE_CELL}"));
    let before = sandbox.read("snaps/roots/list-one.snap");
    let finished = run(&sandbox, "never-answers", &format!("--case roots/uri-* {ONE_CELL} --timeout 1s --update"));
    assert!(finished.runs().iter().any(|run| run["case"] == "roots/list-one"));
    assert_eq!(sandbox.read("snaps/roots/list-one.snap"), before);
}

#[test]
fn a_case_newer_than_the_snapshots_is_new_and_not_missing() {
    let sandbox = taken(&format!("--case roots/unsupported {ONE_CELL}"));
    let options = format!("{TWO_CASES} {ONE_CELL}");
    run(&sandbox, "", &options).expect(1, "list-changed.snap is missing");
    pending(&sandbox).iter().for_each(|name| fs::remove_file(sandbox.path(name)).unwrap());

    let suite = format!("suite: {}", run(&sandbox, "", &format!("--case roots/unsupported {ONE_CELL}")).json["suite"]);
    [SUMMARY, REFUSAL].iter().for_each(|name| edit(&sandbox, name, &suite, "suite: 0"));
    run(&sandbox, "", &options).expect(0, "new since the snapshots in snaps were taken: roots/list-changed.");
    run(&sandbox, "wrong-refusal", &options).expect(1, "unsupported.snap differs");
}

#[test]
fn a_case_that_changed_since_its_snapshot_is_new() {
    let sandbox = Sandbox::new();
    let options = format!("--cases mine --case mine/* {ONE_CELL}");
    sandbox.write("mine/a.yaml", EXAMPLE_CASE);
    run(&sandbox, "", &format!("{options} --update")).expect(0, "");
    sandbox.write("mine/a.yaml", format!("since: 999\n{}", EXAMPLE_CASE.replace("backend", "docs")));
    run(&sandbox, "", &options).expect(0, "were taken: mine/a.");
    run(&sandbox, "", &format!("{options} --update")).expect(0, "1 snapshot written or removed");
    assert!(!run(&sandbox, "", &options).expect(0, "").stdout.contains("new since"));
}

#[cfg(unix)]
#[test]
fn a_whole_run_reports_orphans_and_an_update_keeps_them() {
    let sandbox = taken("--case ping/answered");
    let ours = sandbox.read("snaps/ping/answered.snap");
    let kept = [
        ("foreign.snap", "---\nsource: src/lib.rs\n---\n1\n"),
        ("inner/summary.snap", &sandbox.read(SUMMARY)),
        ("inner/a/b.snap", &ours),
    ];
    kept.iter().for_each(|(name, text)| sandbox.write(&format!("snaps/{name}"), text));
    sandbox.write("snaps/gone/case.snap", &ours);

    // The reference behind a `hello` with one transport and no features, which keeps a whole run short.
    let hello = r#"{"id":1,"ok":{"name":"small","revisions":["2024-11-05"],"transports":["sse"],"parallel":32}}"#;
    let adapter = format!("read -r hello; echo '{hello}'; exec \"$0\" reference-adapter");
    let whole = |options: &str| {
        let mut command = sandbox.command(&format!("run --snapshots snaps {options} -- sh -c"));
        sandbox.finish(command.args([&adapter, crate::support::PROGRAM]))
    };
    whole("").expect(1, "orphans, with no case: gone/case.");
    let line = "gone/case                                     pass            stdio 2025-11-25\n";
    sandbox.write(SUMMARY, sandbox.read(SUMMARY) + line);
    sandbox.write("snaps/gone/case.snap.new", &ours);
    whole("--update").expect(0, "");
    assert!(sandbox.read("snaps/gone/case.snap") == ours && sandbox.read(SUMMARY).contains(line));
    assert_eq!(pending(&sandbox), ["snaps/gone/case.snap.new"]);
    assert!(kept.iter().all(|(name, text)| sandbox.read(&format!("snaps/{name}")) == *text));

    fs::remove_file(sandbox.path("snaps/gone/case.snap")).unwrap();
    edit(&sandbox, "snaps/ping/answered.snap", "verdict ", "<<<<<<< HEAD\nverdict ");
    whole("--update").expect(0, "");
    assert!(!sandbox.read(SUMMARY).contains("gone/") && !sandbox.read("snaps/ping/answered.snap").contains("<<<"));
}

#[rstest]
#[case("verdict ", "<<<<<<< HEAD\nverdict ", ":16: a merge conflict is unresolved")]
#[case("# http", "# htp", ":8: unknown transport `htp`")]
#[case("format: 1", "format: 2", ": it is in snapshot format 2")]
#[case("---\n", "", ":1: this is not a snapshot")]
fn a_damaged_snapshot_is_named_with_its_line(#[case] from: &str, #[case] to: &str, #[case] message: &str) {
    let options = format!("--case roots/unsupported {ONE_CELL}");
    let sandbox = taken(&options);
    edit(&sandbox, REFUSAL, from, to);
    run(&sandbox, "", &options).expect(2, &format!("{REFUSAL}{message}"));
}

#[test]
fn an_update_leaves_a_snapshot_of_a_later_release_alone() {
    let sandbox = taken(&format!("--case roots/unsupported {ONE_CELL}"));
    edit(&sandbox, SUMMARY, "format: 1", "format: 2");
    let before = files(&sandbox);
    run(&sandbox, "", "--update --skip [!r]* --skip re* --skip roots/[!u]*").expect(2, "it is in snapshot format 2");
    assert_eq!(files(&sandbox), before);
}

#[test]
fn a_case_may_be_called_summary() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/summary.yaml", EXAMPLE_CASE);
    let options = format!("--cases mine --case mine/* {ONE_CELL}");
    run(&sandbox, "", &options).expect(1, "is missing");
    sandbox.run("accept --all --snapshots snaps").expect(0, "");
    run(&sandbox, "", &options).expect(0, "");
}
