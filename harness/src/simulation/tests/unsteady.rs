use rstest::rstest;

use crate::{
    outcome::Verdict,
    simulation::{broken_rules, case, cell, play},
    transcript::{Entry, Event, LinkChange, What, adapter::Command},
};

#[test]
fn random_delays_take_time_and_break_nothing() {
    let case = case("roots/list-changed");
    let total_ms = |variants: &[&str]| {
        let mut total = 0;
        for seed in 0..10 {
            let (run, entries) = play(&case, cell("http 2025-11-25"), variants, seed);
            assert_eq!(run.verdict, Verdict::Pass, "seed {seed}");
            total += entries.last().unwrap().ms.unwrap();
        }
        total
    };
    assert!(total_ms(&["random-delays"]) > total_ms(&[]) + 500);
}

#[rstest]
fn the_dying_client_leaves_before_it_is_told_to(
    #[values("roots/unknown-notification", "jsonrpc/batch-of-notifications")] id: &str,
) {
    let leaves_early = |variants: &[&str]| {
        let (_, entries) = play(&case(id), cell("stdio 2025-03-26"), variants, 0);
        let is_close =
            |entry: &Entry| matches!(entry.what, What::Event(Event::Command { command: Command::Close, .. }));
        let mut before_close = entries.iter().take_while(|entry| !is_close(entry));
        before_close.any(|entry| matches!(entry.what, What::Event(Event::Link { change: LinkChange::InputClosed, .. })))
    };
    assert!(leaves_early(&["dies-in-mid-case"]));
    assert!(!leaves_early(&[]));
}

#[test]
fn the_racy_client_fails_about_one_run_in_three() {
    let case = case("roots/id-per-call");
    let mut failures = 0;
    for seed in 0..60 {
        let (run, _) = play(&case, cell("stdio 2025-11-25"), &["racy"], seed);
        if run.verdict != Verdict::Pass {
            assert_eq!(broken_rules(&run), ["jsonrpc/matches-responses-by-id"].into(), "seed {seed}");
            failures += 1;
        }
    }
    assert!((8..=32).contains(&failures), "{failures} of 60 runs failed");
}
