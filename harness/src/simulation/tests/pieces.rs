//! Messages that the server writes in pieces.

use rstest::rstest;

use crate::{
    outcome::Verdict,
    simulation::{broken_rules, case, cell, from_text, judge, play, schemas, to_text},
};

const HTTP: &str = "http 2025-11-25";
const STDIO: &str = "stdio 2025-11-25";

#[rstest]
#[case("decodes-each-chunk", "stdio/split-writes", STDIO, "stdio/reads-by-line")]
#[case("decodes-each-event-chunk", "http/sse-split", HTTP, "http/parses-event-stream")]
#[case("cr-and-lf-as-two-line-ends", "http/sse-split-crlf", HTTP, "http/parses-event-stream")]
fn only_the_cuts_show_the_fault(#[case] fault: &str, #[case] id: &str, #[case] name: &str, #[case] rule: &str) {
    let (run, _) = play(&case(id), cell(name), &[fault], 0);
    assert_eq!((run.verdict, broken_rules(&run)), (Verdict::Fail, [rule].into()));
    let uncut = if name == HTTP { "http/sse-crlf" } else { "lifecycle/connect" };
    assert_eq!(play(&case(uncut), cell(name), &[fault], 0).0.verdict, Verdict::Pass);
}

#[rstest]
fn one_uncertain_cut_takes_back_a_pass_but_not_a_failure(#[values("unread", "unknown")] outcome: &str) {
    let with_uncertain_cut = |variants: &[&str]| {
        let (_, entries) = play(&case("stdio/split-writes"), cell(STDIO), variants, 0);
        let text = to_text(&entries).replacen(r#""piece":"read""#, &format!(r#""piece":"{outcome}""#), 1);
        judge(&from_text(&text), schemas())
    };
    let correct = with_uncertain_cut(&[]);
    assert_eq!(correct.verdict, Verdict::NotObserved);
    assert!(correct.reason.unwrap().contains("may have arrived together"));
    assert!(correct.kept.iter().all(|rule| rule != "stdio/reads-by-line"));
    assert_eq!(with_uncertain_cut(&["decodes-each-chunk"]).verdict, Verdict::Fail);
}
