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

#[rstest]
#[case(
    "explain roots/list-changed-needs-flag-should",
    0,
    "--reference=unflagged-change --case roots/change-unannounced"
)]
#[case("explain uri-is-file", 2, "did you mean `roots/uri-is-file`?")]
#[case("list --case roots/list-* --revision 2026-07-28", 0, "roots/list-thousand")]
#[case("completions bash", 0, "--update-baseline")]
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
    insta::with_settings!({snapshot_path => "../../snapshots/conversations", prepend_module_to_snapshot => false}, {
        insta::assert_snapshot!("terminal", finished.expect(1, "").stdout.replace(env!("CARGO_PKG_VERSION"), "VERSION"));
    });
}
