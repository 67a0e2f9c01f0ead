//! The pages that are generated from the code are current, and the commands that explain things work.

use rstest::rstest;

use crate::support::{Sandbox, in_project};

#[rstest]
#[case("list --rules", "docs/rules.md")]
#[case("list --coverage", "docs/coverage.md")]
fn a_generated_page_is_current(#[case] command: &str, #[case] page: &str) {
    let committed = std::fs::read_to_string(in_project(page)).unwrap().replace("\r\n", "\n");
    assert!(Sandbox::new().run(command).stdout == committed, "run `cargo run -- {command} > {page}`");
}

#[test]
fn the_readme_gives_the_coverage_of_the_two_newest_revisions() {
    let page = Sandbox::new().run("list --coverage").stdout;
    let cells = |first: &str| -> Vec<_> {
        let row = page.lines().find(|line| line.starts_with(first)).unwrap();
        row.trim_end_matches('|').split('|').map(str::trim).collect()
    };
    let readme = std::fs::read_to_string(in_project("README.md")).unwrap();
    for (revision, figure) in cells("| Area").into_iter().zip(cells("| all")).rev().take(2) {
        assert!(readme.contains(&format!("{figure} on {revision}")), "README.md should say `{figure} on {revision}`");
    }
}

#[rstest]
#[case(
    "explain roots/list-changed-needs-flag-should",
    0,
    "--reference=unflagged-change --case roots/change-unannounced"
)]
#[case("explain uri-is-file", 2, "did you mean `roots/uri-is-file`?")]
#[case("list --case roots/list-* --revision 2026-07-28", 0, "roots/list-thousand")]
#[case("explain roots/list-one", 2, "is a case, not a rule")]
#[case("list --rules --case roots/*", 2, "cannot be used with")]
#[case("completions bash", 0, "mcp__proctor__subcmd__run)")]
#[case("run --launch -- client {sever}", 2, "there is no placeholder {sever}")]
#[case("check --allow-root file:///a log.jsonl", 2, "takes a directory, not the URI")]
#[case("serve --baseline none.yaml --print-config", 2, "none.yaml")]
#[case("run --help", 0, "Examples:")]
#[case("run", 2, "nothing to test")]
#[case("run --reference --revision 2025-01-01", 2, "the revisions are 2024-11-05")]
#[case("run --reference --revision 2024-11-05 --transport http", 2, "no run matches")]
fn commands_explain_themselves(#[case] command: &str, #[case] status: i32, #[case] text: &str) {
    Sandbox::new().run(command).expect(status, text);
}

#[test]
fn a_failure_is_shown_once_with_all_that_is_needed_to_mend_it() {
    let finished = Sandbox::new().run("run --reference=wrong-refusal --case roots/unsupported --strict");
    let output = finished.expect(1, "").stdout.replace(env!("CARGO_PKG_VERSION"), "VERSION");
    // The excerpt begins with whichever came second: the end of the handshake, or the command to call the tool.
    let is_racing = |line: &str| line.contains("notifications/initialized") || line.starts_with("  app      request");
    let steady: String = output.split_inclusive('\n').filter(|line| !is_racing(line)).collect();
    insta::with_settings!({snapshot_path => "../../snapshots/conversations", prepend_module_to_snapshot => false}, {
        insta::assert_snapshot!("terminal", steady);
    });
}

#[rstest]
#[case(r#"{"from":"client","message":{"jsonrpc":"2.0","id":1,"method":"roots/list"}}"#, 2, "is `from` swapped?")]
#[case(r#"{"from":"client","message":"{}"}"#, 2, "log.jsonl:1: `message` is a string")]
#[case(r#"{"ms":1.5,"from":"client","message":{"jsonrpc":"2.0","id":1,"method":"ping"}}"#, 0, "1 pass")]
fn a_sloppy_log_is_not_held_against_the_client(#[case] line: &str, #[case] status: i32, #[case] text: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("log.jsonl", line);
    sandbox.run("check --revision 2025-11-25 log.jsonl").expect(status, text);
}

#[test]
fn a_case_can_have_a_rule_of_its_own() {
    let sandbox = Sandbox::new();
    let step = "{ask: roots/list, answer: {result: {roots: [{name: app}]}}, rule: mine/keeps-names}";
    sandbox.write("mine/names.yaml", format!("title: Names are kept\nclient: {{roots: [app]}}\nsteps: [{step}]\n"));
    let run = |rest: &str| sandbox.run(&format!("run --cases mine --case mine/* --revision 2025-11-25 {rest}"));
    run("--reference").expect(0, "2 pass");
    run("--reference=drops-names").expect(1, "FAIL mine/keeps-names").expect(1, "expected Names are kept");
    run("--reference=drops-names --baseline known.yaml --update-baseline").expect(0, "");
    run("--reference=drops-names --baseline known.yaml").expect(0, "No new finding; the baseline excuses 1.");
}
