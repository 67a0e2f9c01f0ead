//! A command replaces only an empty file or one of its own kind, and never an input.

use rstest::rstest;

use super::ONE_CELL;
use crate::support::Sandbox;

const LOG: &str = r#"{"from":"client","message":{"jsonrpc":"2.0","id":1,"method":"ping"}}"#;
const CHECK: &str = "check --revision 2025-11-25 log.jsonl";
const REPORTS: [&str; 4] = ["--json", "--junit", "--markdown", "--html"];

/// A sandbox with a log, and a report on it of each kind, named like its option.
fn with_reports() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("log.jsonl", LOG);
    sandbox.run(&format!("{CHECK} --json json --junit junit --markdown markdown --html html")).expect(0, "");
    sandbox
}

#[test]
fn a_report_replaces_only_an_empty_file_or_its_own_kind() {
    let sandbox = with_reports();
    sandbox.write("har", r#"{"log": {"entries": []}}"#);
    sandbox.write("page", "<!DOCTYPE html><title>Mine</title>");
    sandbox.write("tests", "<?xml version=\"1.0\"?>\n<testsuites name=\"pytest\"/>");
    for option in REPORTS {
        for name in ["json", "junit", "markdown", "html", "har", "page", "tests"] {
            let before = sandbox.read(name);
            let finished = sandbox.run(&format!("{CHECK} {option} {name}"));
            if option == format!("--{name}") {
                finished.expect(0, "");
            } else {
                finished.expect(2, &format!("{option} would overwrite {name}"));
                assert_eq!(sandbox.read(name), before);
            }
        }
        sandbox.write("empty", "");
        sandbox.run(&format!("{CHECK} {option} empty")).expect(0, "");
    }
}

#[test]
fn reports_that_were_reformatted_or_written_by_an_earlier_release_are_replaced() {
    let sandbox = with_reports();
    let result: serde_json::Value = serde_json::from_str(&sandbox.read("json")).unwrap();
    sandbox.write("json", format!("\u{feff}{result}\r\n"));
    for (name, stored) in [("junit", "report.xml"), ("markdown", "report.md"), ("html", "report.html")] {
        let stored = crate::support::in_project("harness/tests/released/63de509").join(stored);
        std::fs::copy(stored, sandbox.path(name)).unwrap();
    }
    sandbox.run(&format!("{CHECK} --json json --junit junit --markdown markdown --html html")).expect(0, "");
}

#[cfg(unix)]
#[rstest]
#[case("run --html notes -- touch started")]
#[case("run --transcripts notes -- touch started")]
#[case("run --snapshots notes/below --update -- touch started")]
#[case("run --baseline notes --update-baseline -- touch started")]
#[case("run --json new --html ./new -- touch started")]
#[case("run --baseline new --update-baseline --json new -- touch started")]
#[case("run --json tmp -- touch started")]
#[case("tap --markdown notes -- touch started")]
#[case("serve --junit notes")]
fn the_refusal_comes_before_anything_starts(#[case] words: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("notes", "mine");
    sandbox.run(words).expect(2, "error: ");
    assert!(sandbox.read("notes") == "mine" && !sandbox.path("started").exists() && !sandbox.path("new").exists());
}

#[cfg(unix)]
#[rstest]
fn an_input_is_not_replaced_however_it_is_spelled(
    #[values("json", "./json", "tmp/../json", "none/../json", "link", "here/json")] spelling: &str,
) {
    let sandbox = with_reports();
    std::os::unix::fs::symlink("json", sandbox.path("link")).unwrap();
    std::os::unix::fs::symlink(".", sandbox.path("here")).unwrap();
    sandbox.run(&format!("report json --json {spelling}")).expect(2, "overwrite json, which this command reads");
}

#[rstest]
#[case("--transcripts out", "out/ping--answered.2025-11-25.http.jsonl")]
#[case("--transcripts out --repeat 2", "out/play-2/ping--answered.2025-11-25.http.jsonl")]
#[case("--snapshots out --update", "out/summary.snap")]
#[case("--snapshots out --update", "out/ping/answered.snap")]
#[case("--snapshots out", "out/summary.snap.new")]
fn another_tools_file_in_a_directory_of_output_stays(#[case] options: &str, #[case] name: &str) {
    let sandbox = Sandbox::new();
    let words = format!("run --reference --case ping/answered {ONE_CELL} {options}");
    let foreign = "---\nsource: src/lib.rs\n---\nsource: mcp-proctor\n";
    sandbox.write(name, foreign);
    sandbox.run(&words).expect(2, name.rsplit('/').next().unwrap());
    assert_eq!(sandbox.read(name), foreign);

    std::fs::remove_file(sandbox.path(name)).unwrap();
    let first = sandbox.run(&words);
    assert!(first.status < 2 && sandbox.run(&words).status == first.status, "{}", first.output());
}

#[cfg(unix)]
#[test]
fn reports_on_real_traffic_are_for_their_owner_alone() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = with_reports();
    sandbox.run("report json --html again").expect(0, "");
    sandbox.run(&format!("run --reference --case ping/answered {ONE_CELL} --html scripted")).expect(0, "");
    let mode = |name| sandbox.path(name).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!(["json", "junit", "markdown", "html", "again"].map(mode), [0o600; 5]);
    assert_eq!(mode("scripted"), mode("log.jsonl"));
}
