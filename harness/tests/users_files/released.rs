//! What earlier releases wrote still opens, and means the same.

use std::path::Path;

use rstest::rstest;

use crate::support::{Finished, Sandbox, in_project};

/// The client that the samples were taken of.
const SAME_CLIENT: &str = "--reference=wrong-refusal";

const EVERY_CASE: &str = "--case http/session-id --case jsonrpc/batch-of-notifications --case mine/change \
    --case roots/declaration --case roots/list-changed --case roots/list-one --case roots/unsupported --case stdio/shutdown";

fn samples() -> Sandbox {
    samples_of("0.1.0")
}

/// A sandbox that has the files of this release in `old`.
fn samples_of(release: &str) -> Sandbox {
    fn copy(from: &Path, to: &Path) {
        let Ok(entries) = from.read_dir() else {
            std::fs::copy(from, to).unwrap();
            return;
        };
        std::fs::create_dir_all(to).unwrap();
        for entry in entries.map(Result::unwrap) {
            copy(&entry.path(), &to.join(entry.file_name()));
        }
    }
    let sandbox = Sandbox::new();
    copy(&in_project("harness/tests/released").join(release), &sandbox.path("old"));
    sandbox
}

fn run(sandbox: &Sandbox, options: &str) -> Finished {
    sandbox.run(&format!("run --cases old/mine --snapshots old/snapshots --json result.json {options}"))
}

#[test]
fn the_same_client_matches_its_snapshots_and_its_baseline() {
    let finished = run(&samples(), &format!("{SAME_CLIENT} {EVERY_CASE} --strict --baseline old/baseline.yaml"));
    finished.expect(0, "No new finding; the baseline excuses 1.");
    let own_runs = finished.runs().iter().filter(|run| run["case"] == "mine/change");
    assert_eq!(own_runs.map(|run| &run["verdict"]).collect::<Vec<_>>(), ["pass"; 4]);
}

#[test]
fn a_changed_client_differs_from_its_snapshots_and_its_baseline() {
    let finished = run(&samples(), "--reference --case roots/unsupported --baseline old/baseline.yaml");
    finished.expect(1, "old/snapshots/roots/unsupported.snap differs");
    finished.expect(1, "stale baseline entry: roots/unsupported-is-32601");
}

#[rstest]
fn a_narrowed_change_is_taken_in_and_spares_the_rest(#[values("--update", "")] update: &str) {
    let sandbox = samples();
    let changed = "--reference --case roots/unsupported --transport sse";
    run(&sandbox, &format!("{changed} {update}"));
    sandbox.run("accept --snapshots old/snapshots").expect(0, "");
    run(&sandbox, changed).expect(0, "");
    let rest = "--case roots/unsupported --case mine/change --transport stdio";
    run(&sandbox, &format!("{SAME_CLIENT} {rest}")).expect(0, "");
    run(&sandbox, &format!("--reference {rest}")).expect(1, "unsupported.snap differs");
    for name in ["summary.snap", "roots/unsupported.snap"] {
        assert!(sandbox.read(&format!("old/snapshots/{name}")).contains("suite: 1\n"), "{name}");
    }
}

#[test]
fn a_case_that_changed_since_can_be_taken_in_piece_by_piece() {
    let sandbox = samples();
    let changed = sandbox.read("old/mine/change.yaml").replace("backend", "docs");
    sandbox.write("old/mine/change.yaml", format!("since: 2\n{changed}"));
    let options = format!("{SAME_CLIENT} --case mine/change");
    run(&sandbox, &options).expect(0, "were taken: mine/change.");
    run(&sandbox, &format!("{options} --transport http --update")).expect(0, "2 snapshots written");
    assert!(!sandbox.read("old/snapshots/mine/change.snap").contains("backend"));
    let compared = run(&sandbox, &format!("{options} --transport http"));
    assert!(!compared.expect(0, "").stdout.contains("new since"));
}

#[test]
fn the_snapshots_and_cases_of_suite_2_still_match() {
    let cases = "--case mine/* --case roots/unsupported --case auth/code-flow --case host/tool-error";
    let options = format!("{SAME_CLIENT} {cases} --revision 2025-11-25 --strict --baseline old/baseline.yaml");
    run(&samples_of("63de509"), &options).expect(0, "No new finding; the baseline excuses 1.");
}

#[test]
fn a_narrowed_update_that_replaces_every_run_moves_to_the_current_suite() {
    let sandbox = Sandbox::new();
    let options = "--reference --case ping/answered --transport stdio --snapshots old";
    sandbox.run(&format!("run {options} --update")).expect(0, "");
    sandbox.write("old/summary.snap", sandbox.read("old/summary.snap").replace("suite: 3", "suite: 2"));
    sandbox.run(&format!("run {options} --update")).expect(0, "1 snapshot written");
    assert!(!sandbox.read("old/summary.snap").contains("suite: 2"));
}

#[cfg(unix)]
#[test]
fn a_recipe_still_starts_its_host() {
    let sandbox = samples_of("63de509");
    let directory = Path::new(crate::support::PROGRAM).parent().unwrap();
    let mut command = sandbox.command("run --host old/host.yaml --case lifecycle/connect --revision 2025-11-25");
    command.env("PATH", format!("{}:/usr/bin:/bin", directory.display()));
    sandbox.finish(&mut command).expect(0, "2 runs of mine 1.2.3: 2 pass");
}

#[rstest]
fn a_result_can_be_shown(#[values("0.1.0", "63de509")] release: &str) {
    samples_of(release)
        .run("show old/result.json --case roots/unsupported")
        .expect(0, "WARN     roots/unsupported-is-32601");
}

#[rstest]
fn a_result_renders_in_every_format(#[values("0.1.0", "63de509")] release: &str) {
    let sandbox = samples_of(release);
    let rendered = sandbox.run("report old/result.json --verbose --html r.html --junit r.xml --markdown r.md");
    for text in [rendered.expect(0, "").output(), sandbox.read("r.html"), sandbox.read("r.xml"), sandbox.read("r.md")] {
        assert!(text.contains("roots/unsupported-is-32601"), "{text}");
        // The first release did not store which rules were kept.
        assert!(release != "0.1.0" || !text.contains("Never exercised"), "{text}");
    }
}
