//! The four basic conversations, through the library as a Rust user would have them.

use mcp_proctor::{Revision, Suite, Transport, Verdict};
use rstest::{fixture, rstest};

use crate::support::PROGRAM;

#[fixture]
fn reference() -> Suite {
    Suite::reference(None).program(PROGRAM)
}

#[rstest]
#[case::declaration("declaration", "roots/declaration")]
#[case::declaration_per_request("declaration-per-request", "roots/declaration-per-request")]
#[case::listing("listing", "roots/list-one")]
#[case::change("change", "roots/list-changed")]
#[case::refusal("refusal", "roots/unsupported")]
fn conversation(reference: Suite, #[case] name: &str, #[case] case: &str) {
    let results = reference.case(case).run().unwrap();
    assert!(results.passed(), "{results}");
    insta::with_settings!({snapshot_path => "../../snapshots/conversations", prepend_module_to_snapshot => false}, {
        insta::assert_snapshot!(name, results.transcript(case));
    });
}

#[test]
fn a_fault_shows_in_the_runs() {
    let suite = Suite::reference(Some("bare-path")).program(PROGRAM).case("roots/list-one");
    let results = suite.revision(Revision::V2025_06_18).transport(Transport::Http).run().unwrap();
    let runs: Vec<_> = results
        .runs()
        .map(|run| (run.case(), run.revision(), run.transport(), run.verdict(), run.broken_rules().collect()))
        .collect();
    assert_eq!(
        runs,
        [("roots/list-one", Revision::V2025_06_18, Transport::Http, Verdict::Fail, vec!["roots/uri-is-file"])]
    );
    assert!(!results.passed() && results.to_string().contains("is a bare path"));
}

#[tokio::test]
async fn an_adapter_over_http_needs_no_program_even_in_an_async_test() {
    let results =
        Suite::adapter([PROGRAM, "reference-adapter"]).case("roots/list-one").transport(Transport::Http).run().unwrap();
    assert_eq!(results.runs().filter(|run| run.verdict() == Verdict::Pass).count(), 4);
}

#[rstest]
#[case(Suite::adapter(["no-such-adapter"]), "cannot start the adapter `no-such-adapter`")]
#[case(Suite::adapter([""; 0]), "the adapter's command is empty")]
#[case(Suite::reference(Some("bare-pth")), "did you mean `bare-path`?")]
#[case(Suite::reference(None).case("roots/lst-one"), "did you mean `roots/list-one`?")]
fn what_would_exit_with_2_is_an_error(#[case] suite: Suite, #[case] message: &str) {
    let error = suite.program(PROGRAM).run().err().expect("an error").to_string();
    assert!(error.contains(message), "{error}");
}
