//! What the router lets a case and a transcript see, and what the closing check adds to a case.

use rstest::rstest;

use crate::{
    outcome::Verdict,
    reference::edit::Edit,
    simulation::{broken_rules, case, cell, inline_case, play, play_with_edits, to_text},
};

const HTTP: &str = "http 2025-11-25";

#[test]
fn a_post_to_another_path_is_no_message_and_keeps_no_secret() {
    let to_token_endpoint = Edit::Requests(|request, _| {
        if request.method == "DELETE" {
            request.method = "POST";
            request.url = request.url.replace("/mcp", "/token");
            request.body = b"grant_type=client_credentials&client_secret=hunter2-hunter2".into();
        }
    });
    let (run, entries) = play_with_edits(&case("roots/list-one"), cell(HTTP), vec![to_token_endpoint], 0);
    let transcript = to_text(&entries);
    assert!(broken_rules(&run).iter().all(|rule| rule.starts_with("auth")), "{:?}", broken_rules(&run));
    let exchange = transcript.lines().find(|line| line.contains(r#""path":"/token""#)).unwrap();
    assert!(exchange.contains(r#""status":404"#) && exchange.contains("client_secret=<"), "{exchange}");
    assert!(!transcript.contains("hunter2"));
}

#[test]
fn a_get_to_a_server_without_sessions_is_judged() {
    let listens = Edit::Hears(|heard, memory| {
        if heard.message["result"]["supportedVersions"].is_array() {
            heard.fetches = memory.setup["server"]["url"].as_str().map(String::from);
        }
    });
    let (run, _) = play_with_edits(&case("roots/list-one"), cell("http 2026-07-28"), vec![listens], 0);
    assert_eq!(Vec::from_iter(broken_rules(&run)), ["http/no-legacy-mechanisms"]);
}

#[rstest]
#[case("Bearer example-secret", Verdict::Fail)]
#[case("Bearer another", Verdict::Pass)]
fn a_case_sees_a_header_that_the_record_hides(#[case] forbidden: &str, #[case] verdict: Verdict) {
    let yaml = format!(
        "title: t\nsteps:\n  - forbid: {{ http: {{ headers: {{ authorization: {forbidden} }} }} }}\n    rule: test/own\n  - do: call\n"
    );
    let (run, entries) = play(&inline_case(&yaml), cell(HTTP), &["credentials"], 0);
    assert_eq!(run.verdict, verdict);
    assert!(!to_text(&entries).contains("example-secret"));
}

#[rstest]
fn a_client_that_drops_its_connection_does_not_pass(
    #[values("jsonrpc/batch-of-notifications", "roots/unknown-notification")] id: &str,
    #[values("stdio 2025-03-26", "http 2025-03-26")] name: &str,
) {
    let case = case(id);
    for seed in 0..5 {
        let (run, _) = play(&case, cell(name), &["dies-in-mid-case"], seed);
        assert_eq!(Vec::from_iter(broken_rules(&run)), ["lifecycle/base-protocol-supported"], "seed {seed}");
    }
}

#[test]
fn a_client_may_leave_a_server_that_breaks_the_rules_but_then_shows_nothing() {
    let yaml =
        "title: t\nbreaks: on purpose\nsteps:\n  - send: { method: notifications/x }\n  - pause: 50ms\n  - reply: {}\n";
    let (run, _) = play(&inline_case(yaml), cell("stdio 2025-11-25"), &["dies-in-mid-case"], 0);
    assert_eq!(run.verdict, Verdict::NotObserved);
}

#[test]
fn the_closing_call_is_not_one_that_a_case_forbids() {
    let yaml = "title: t\nsteps:\n  - forbid: { method: tools/call }\n    rule: test/own\n  - pause: 50ms\n";
    let (run, _) = play(&inline_case(yaml), cell(HTTP), &[], 0);
    assert_eq!(run.verdict, Verdict::Pass);
    assert!(["test/own", "lifecycle/stays-usable"].iter().all(|rule| run.kept.iter().any(|kept| kept == rule)));
}

#[rstest]
#[case("roots/round-trip-interleaved")]
#[case("mrtr/opaque-state")]
fn a_call_that_hangs_after_its_retry_does_not_pass(#[case] id: &str) {
    let drops_first_result = Edit::Returns(|reply, memory| {
        if reply["ok"].get("content").is_some() && memory.notes["has_dropped"].is_null() {
            memory.notes["has_dropped"] = true.into();
            *reply = serde_json::Value::Null;
        }
    });
    let (run, _) = play_with_edits(&case(id), cell("http 2026-07-28"), vec![drops_first_result], 0);
    assert_eq!(Vec::from_iter(broken_rules(&run)), ["lifecycle/stays-usable"]);
}
