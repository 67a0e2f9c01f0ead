//! Clients that are easily blamed for the wrong thing, for too much, or for nothing.

use std::time::Duration;

use rstest::rstest;
use serde_json::{Value, json};

use crate::{
    outcome::Verdict,
    reference::edit::Edit,
    simulation::{
        Through, broken_rules, case, cases, cell, cells, inline_case, judge, play, play_through, play_with_edits,
        schemas, to_text,
    },
    transcript::{Event, What},
};

const HTTP: &str = "http 2025-11-25";

#[rstest]
fn a_promised_feature_that_is_never_declared_warns_in_every_cell(
    #[values("roots", "sampling", "elicitation")] name: &str,
) {
    let case = case(&format!("{name}/served-is-declared"));
    for cell in cells(&case) {
        let (run, _) = play(&case, cell, &[&format!("ignores-{name}-setup")], 0);
        assert_eq!(run.verdict, Verdict::Warn, "{cell}");
        assert_eq!(broken_rules(&run), [&*format!("{name}/promised-is-declared")].into(), "{cell}");
    }
}

#[rstest]
#[case("roots/list-one", Verdict::Warn)]
#[case("sampling/basic", Verdict::Warn)]
#[case("elicitation/form", Verdict::Warn)]
#[case("elicitation/user-declines", Verdict::NotObserved)]
#[case("roots/round-trip-state", Verdict::NotObserved)]
fn never_retrying_warns_only_in_the_plainest_round_trip(
    #[case] id: &str,
    #[case] expected: Verdict,
    #[values("stdio 2026-07-28", "http 2026-07-28")] name: &str,
) {
    assert_eq!(play(&case(id), cell(name), &["never-retries"], 0).0.verdict, expected);
}

#[test]
fn a_client_that_needs_params_in_input_requests_loses_only_the_case_about_that() {
    let cell = cell("stdio 2026-07-28");
    let asking = cases().into_iter().filter(|case| case.covers(cell) && case.asks().next().is_some());
    let runs = asking.map(|case| play(&case, cell, &["needs-input-params"], 0).0);
    let lost: Vec<_> = runs.filter(|run| run.verdict != Verdict::Pass).map(|run| (run.case, run.verdict)).collect();
    assert_eq!(lost, [("roots/round-trip-no-params".to_owned(), Verdict::Warn)]);
}

#[test]
fn a_host_that_cancels_a_call_and_uses_its_result_fails_however_soon_it_cancels() {
    let cancels = Edit::Sends(|out, memory| {
        if out.is("tools/call") {
            memory.notes["call"] = out.message["id"].clone();
        } else if out.is("tools/list") && !memory.notes["call"].is_null() {
            let params = json!({"requestId": memory.notes["call"]});
            out.before.push(json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": params}));
        }
    });
    let (run, _) = play_with_edits(&case("host/content"), cell("stdio 2025-11-25"), vec![cancels], 0);
    assert_eq!((run.verdict, broken_rules(&run)), (Verdict::Fail, ["cancellation/only-in-flight"].into()));
}

#[test]
fn a_client_may_validate_the_structured_content_of_an_error() {
    let validates = Edit::Hears(|heard, _| {
        let result = &heard.message["result"];
        if result["isError"] == true && result.get("structuredContent").is_some() {
            heard.refuse();
        }
    });
    let (run, _) = play_with_edits(&case("tools/output-of-error"), cell(HTTP), vec![validates], 0);
    assert_eq!(run.verdict, Verdict::Pass);
}

/// No probe runs before a case that is named alone.
#[rstest]
fn a_client_that_does_not_validate_is_not_judged_on_how_it_validates(
    #[values("dialect-declared", "dialect-default", "dialect-unknown", "ref-in-output")] name: &str,
) {
    let (run, _) = play(&case(&format!("tools/{name}")), cell("http 2026-07-28"), &["ignores-output-schema"], 0);
    assert_eq!(run.verdict, Verdict::NotObserved);
}

#[test]
fn dropping_the_version_with_an_expired_session_is_one_finding() {
    let notices = Edit::Receives(|response, memory| {
        if response.status == 404 {
            memory.notes["has_expired"] = true.into();
            response.status = 500;
        }
    });
    let forgets = Edit::Requests(|request, memory| {
        if memory.notes["has_expired"] == true {
            request.remove("mcp-session-id");
            request.remove("mcp-protocol-version");
        }
    });
    let (run, _) = play_with_edits(&case("http/session-expiry"), cell(HTTP), vec![notices, forgets], 0);
    assert_eq!(broken_rules(&run), ["http/reinitialize-after-404"].into());
}

#[rstest]
#[case("lifecycle/connect", "loses-content", "lifecycle/base-protocol-supported")]
#[case("http/param-headers", "mirrors-top-level-only", "http/param-headers-mirrored")]
fn a_wrong_header_on_every_request_hides_no_other_finding(#[case] id: &str, #[case] fault: &str, #[case] rule: &str) {
    let (run, _) = play(&case(id), cell("http 2026-07-28"), &["no-method-header", fault], 0);
    assert_eq!(broken_rules(&run), ["http/method-header", rule].into());
    assert_eq!(run.reason, None);
}

#[test]
fn a_wrong_header_on_every_request_does_not_hide_that_a_case_was_not_observed() {
    let case = case("http/get-stream");
    let reason = play(&case, cell(HTTP), &["no-get-stream"], 0).0.reason;
    let (run, _) = play(&case, cell(HTTP), &["no-get-stream", "no-version-header"], 0);
    assert!(reason.is_some());
    assert_eq!((run.verdict, run.reason), (Verdict::Fail, reason));
}

#[test]
fn a_client_may_do_its_work_in_a_second_session() {
    let tries_first = Edit::Sends(|out, memory| {
        if out.is("initialize") && memory.notes["has_tried"].is_null() {
            memory.notes["has_tried"] = true.into();
            let mut trial = out.message.clone();
            trial["id"] = "trial".into();
            out.before.push(trial);
        }
    });
    let starts_afresh = Edit::Requests(|request, _| {
        if request.message["method"] == "initialize" {
            request.remove("mcp-session-id");
        }
    });
    let (run, entries) = play_with_edits(&case("http/session-id"), cell(HTTP), vec![tries_first, starts_afresh], 0);
    assert!(to_text(&entries).contains("Proctor.1+"));
    assert_eq!(run.verdict, Verdict::Pass, "{:?} {:?}", run.reason, run.findings);
}

#[test]
fn an_older_server_refuses_a_probe_over_http_with_no_error_of_a_modern_one() {
    let (run, entries) = play(&case("lifecycle/connect"), cell(HTTP), &["probes-first"], 0);
    let code = |what: &What| match what {
        What::Frame(frame) => serde_json::from_slice::<Value>(&frame.bytes).unwrap()["error"]["code"].as_i64(),
        What::Event(_) => None,
    };
    assert_eq!(entries.iter().filter_map(|entry| code(&entry.what)).collect::<Vec<_>>(), [-32000]);
    assert_eq!(run.verdict, Verdict::Pass);
}

#[test]
fn allow_root_does_not_fail_the_roots_that_a_case_hands_over() {
    let (_, mut entries) = play(&case("roots/list-one"), cell(HTTP), &[], 0);
    let What::Event(Event::Begin(begin)) = &mut entries[0].what else { panic!("no beginning") };
    begin.allow_roots = vec!["/elsewhere".to_owned()];
    assert_eq!(judge(&entries, schemas()).verdict, Verdict::Pass);
}

#[test]
fn a_client_that_cancels_in_silence_on_stdio_only_warns() {
    let (run, _) = play(&case("cancellation/by-notification"), cell("stdio 2026-07-28"), &["silent-cancel"], 0);
    assert_eq!(run.verdict, Verdict::Warn);
}

#[rstest]
#[case("tasks/cancel", "stdio 2025-11-25")]
#[case("tasks/extension-cancel", "http 2026-07-28")]
fn a_client_that_never_cancels_a_task_breaks_no_must(#[case] id: &str, #[case] name: &str) {
    let (run, _) = play(&case(id), cell(name), &["abandons-task"], 0);
    assert_eq!((run.verdict, broken_rules(&run)), (Verdict::Warn, ["tasks/abandoned-is-cancelled"].into()));
    assert!(run.findings[0].harm.is_some());
}

#[test]
fn cancelling_a_task_by_notification_alone_is_one_failure() {
    let (run, _) = play(&case("tasks/cancel"), cell(HTTP), &["cancels-task-by-notification", "abandons-task"], 0);
    assert_eq!((run.verdict, broken_rules(&run)), (Verdict::Fail, ["tasks/cancel-by-request"].into()));
}

#[rstest]
fn a_client_may_delete_its_session_right_after_its_call(
    #[values("http/delete", "http/delete-headers")] id: &str,
    #[values(Through::Adapter, Through::Host)] through: Through,
) {
    // The result draws a message, which goes out as the only DELETE. The application hears of the result later.
    let reacts = Edit::Hears(|heard, _| {
        if heard.message["result"]["content"].is_array() {
            heard.reaction = Some(json!({"method": "delete"}));
        }
    });
    let deletes = Edit::Requests(|request, memory| {
        request.is_withheld = request.method == "DELETE";
        memory.notes["is_deleting"] = (request.message["method"] == "delete").into();
        if request.message["method"] == "delete" {
            request.method = "DELETE";
            request.body.clear();
        }
    });
    let dawdles = Edit::Pauses(|memory| {
        let is_deleting = memory.notes["is_deleting"].take() == true;
        Duration::from_millis(if is_deleting { 0 } else { 200 })
    });
    let (run, entries) = play_through(through, &case(id), cell(HTTP), vec![reacts, deletes, dawdles], 0);
    let text = to_text(&entries);
    assert!(text.find(r#""DELETE""#).unwrap() < text.find(r#""close""#).unwrap(), "{text}");
    assert_eq!(run.verdict, Verdict::Pass, "{:?} {:?}", run.reason, run.findings);
}

#[test]
fn refusing_an_error_without_structured_content_breaks_no_requirement() {
    let (run, _) = play(&case("tools/output-of-error"), cell(HTTP), &["validates-error-results"], 0);
    assert_eq!(run.verdict, Verdict::Warn);
    assert!(run.findings.iter().all(|finding| finding.harm.is_some()), "{:?}", run.findings);
}

#[rstest]
#[case::malformed_request(
    HTTP,
    "breaks: it has no schema\nclient: { elicitation: {} }\nsteps:\n- ask: { method: elicitation/create, params: { message: Hi } }",
    Edit::Sends(|out, _| if out.answers("elicitation/create") { out.fail(-32601) })
)]
#[case::cursor_that_comes_again(
    HTTP,
    "server: { results: { prompts/list: { nextCursor: again } }, pages: [{ items: 1, next: again }] }\nsteps:\n- do: { request: { method: prompts/list } }",
    Edit::Hears(|heard, memory| {
        if heard.message["result"]["nextCursor"] == "again" && memory.notes["has_cursor"].take() == true {
            heard.remove("/result", "nextCursor");
        } else if heard.message["result"]["nextCursor"] == "again" {
            memory.notes["has_cursor"] = true.into();
        }
    })
)]
#[case::refused_handshake(
    "stdio 2026-07-28",
    "steps:\n- do: call",
    Edit::Sends(|out, _| {
        if out.is("tools/call") {
            let client = json!({"name": "a", "version": "1"});
            let params = json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client});
            out.before.push(json!({"jsonrpc": "2.0", "id": "old", "method": "initialize", "params": params}));
        }
    })
)]
fn a_client_is_not_blamed_for_what_the_server_gave_it_cause_to_do(
    #[case] name: &str,
    #[case] yaml: &str,
    #[case] edit: Edit,
) {
    let (run, entries) = play_with_edits(&inline_case(&format!("title: t\n{yaml}\n")), cell(name), vec![edit], 0);
    assert_eq!(run.verdict, Verdict::Pass, "{:?}\n{}", broken_rules(&run), to_text(&entries));
}
