//! A client that a legal variation kills or hangs has failed it, even at a step that names no rule.

use rstest::rstest;

use crate::{
    outcome::Verdict,
    reference::edit::Edit,
    simulation::{broken_rules, case, cell, inline_case, play, play_with_edits},
};

const HTTP: &str = "http 2025-11-25";

/// After an HTTP error for a POST, no further request is sent.
fn dies_of_http_errors() -> Vec<Edit> {
    vec![
        Edit::Receives(|response, memory| {
            if response.to == "POST" && response.status >= 400 {
                memory.notes["is_dead"] = true.into();
            }
        }),
        Edit::Requests(|request, memory| {
            request.is_withheld = request.method == "POST" && memory.notes["is_dead"] == true
        }),
    ]
}

#[rstest]
#[case("http/error-page")]
#[case("http/error-empty")]
#[case("http/error-other-json")]
fn a_client_that_an_http_error_kills_fails(#[case] id: &str) {
    let (run, _) = play_with_edits(&case(id), cell(HTTP), dies_of_http_errors(), 0);
    assert_eq!((run.verdict, broken_rules(&run)), (Verdict::Fail, ["lifecycle/stays-usable"].into()));
}

#[test]
fn a_client_may_disconnect_when_it_is_shut_out() {
    let case = inline_case("title: t\nsteps:\n- { do: call, as: call }\n- reply: { status: 403 }\n- await: call\n");
    assert_eq!(play_with_edits(&case, cell(HTTP), dies_of_http_errors(), 0).0.verdict, Verdict::NotObserved);
}

#[test]
fn a_missed_precondition_fails_only_a_client_that_is_no_longer_usable() {
    let case = inline_case(
        "title: t\nsteps:\n- do: call\n- send: { method: notifications/com.example/news }\n- expect: { method: ping }\n",
    );
    let dies = Edit::Hears(|heard, _| heard.disconnects = heard.message["method"] == "notifications/com.example/news");
    let cell = cell("stdio 2025-11-25");
    assert_eq!(play(&case, cell, &[], 0).0.verdict, Verdict::NotObserved);
    assert_eq!(broken_rules(&play_with_edits(&case, cell, vec![dies], 0).0), ["lifecycle/stays-usable"].into());
}

#[rstest]
#[case::hangs(Edit::Hears(|heard, _| if heard.message["result"]["x"] == 1 { heard.message.take(); }))]
#[case::fails(Edit::Hears(|heard, _| if heard.message["result"]["x"] == 1 { heard.refuse(); }))]
fn a_call_that_a_step_without_a_rule_awaits_must_still_succeed(#[case] edit: Edit) {
    let case = inline_case(
        "title: t\nsteps:\n- { do: call, as: call }\n- reply: { result: { x: 1 } }\n- { await: call, returns: { ok: $present } }\n",
    );
    assert_eq!(play_with_edits(&case, cell(HTTP), vec![edit], 0).0.verdict, Verdict::Fail);
}

#[test]
fn a_client_that_retries_only_without_a_request_state_fails() {
    let refuses_state = Edit::Hears(|heard, _| {
        if heard.message["result"]["requestState"].is_string() {
            heard.refuse();
        }
    });
    let (run, _) = play_with_edits(&case("mrtr/opaque-state"), cell("stdio 2026-07-28"), vec![refuses_state], 0);
    assert_eq!(broken_rules(&run), ["mrtr/echo-request-state"].into());
}
