//! Authorization: secrets stay out of the record, legal clients get no false alarm, and broken ones do not pass.

use std::rc::Rc;

use base64::{Engine, engine::general_purpose::STANDARD};
use rstest::rstest;

use crate::{
    outcome::Verdict,
    protocol::oauth::Form,
    reference::{
        Lapse,
        edit::{Edit, HttpRequest, Memory},
        faults,
    },
    services::oauth::OTHER_IDENTITIES,
    simulation::{
        Simulation, Through, broken_rules, case, cases, cell, cells, inline_case, judge, play, play_through,
        play_with_edits, schemas, to_text,
    },
    transcript::{Event, What},
};

#[rstest]
#[case("auth/secret-in-basic")]
#[case("auth/preregistered")]
#[case("auth-ext/client-assertion")]
#[case("auth-ext/enterprise")]
#[case("auth-ext/workload")]
fn no_credential_stands_in_a_transcript(#[case] id: &str) {
    let case = case(id);
    let text = to_text(&play(&case, cells(&case)[0], &[], 0).1);
    assert!(text.contains("Bearer <token"), "{text}");
    for secret in
        ["proctor-access", "proctor-refresh", "proctor-code", "-secret-0", "ed-secret", "er-secret", "KEY", "eyJ"]
    {
        assert!(!text.contains(secret), "{secret} stands in:\n{text}");
    }
}

fn garble(request: &mut HttpRequest, memory: &mut Memory) {
    const JUNK: [&str; 7] = ["", "%", "=&=&", "{\"a\":", "[]", "a.b.c", "é<token 1 {"];
    let junk = JUNK[memory.random.usize(..JUNK.len())];
    if request.method != "POST" || request.url.ends_with("/mcp") {
        return;
    }
    match memory.random.u8(..4) {
        0 => request.body = junk.into(),
        1 => request.body.extend(format!("&code_verifier={junk}&client_assertion={junk}").bytes()),
        2 => request.set("authorization", &format!("Basic {junk}")),
        _ => request.set("dpop", junk),
    }
}

#[test]
fn malformed_requests_never_break_the_harness() {
    let case = case("auth/code-flow");
    let cell = *cells(&case).last().unwrap();
    let mut faulted = 0;
    for seed in 0..24 {
        let (run, entries) = play_with_edits(&case, cell, vec![Edit::Requests(garble)], seed);
        assert_ne!(run.verdict, Verdict::Error, "seed {seed}:\n{}", to_text(&entries));
        faulted += usize::from(!broken_rules(&run).is_empty());
    }
    assert!(faulted > 12, "only {faulted} runs had a finding");
}

const NOVEMBER: &str = "http 2025-11-25";

/// Changes the parameters of the authorization URL and of token requests.
fn edit_parameters(request: &mut HttpRequest, edit: fn(&mut Form)) {
    let body = String::from_utf8_lossy(&request.body).into_owned();
    let (endpoint, query) = match body.split_once('?') {
        Some((endpoint, query)) if request.url.ends_with("/browser") => (format!("{endpoint}?"), query),
        _ if request.url.ends_with("/token") => (String::new(), body.as_str()),
        _ => return,
    };
    let mut form = Form::parse(query);
    edit(&mut form);
    request.body = (endpoint + &form.encode()).into();
}

#[test]
fn a_fault_that_only_a_variation_shows_gets_through_the_control() {
    let control = case("auth/code-flow");
    let is_decided_by_step = |id: &str| {
        let checks = &crate::rules::find(id).unwrap().checks;
        checks.iter().all(|check| matches!(check, crate::rules::check::Check::ByStep))
    };
    let faults = faults().into_iter().filter(|fault| fault.case.starts_with("auth/") && fault.case != control.id);
    for fault in faults.filter(|fault| is_decided_by_step(fault.rule) && fault.name != "cannot-register") {
        let (run, _) = play(&control, cell(NOVEMBER), &[fault.name], 0);
        assert_eq!(run.verdict, Verdict::Pass, "{}", fault.name);
    }
}

#[rstest]
#[case("sends-dead-token", "auth/refresh")]
#[case("sends-dead-token", "auth/refresh-rotation")]
#[case("sends-dead-token", "auth/refresh-in-parallel")]
#[case("refuses-issued-secret", "auth/secret-in-basic")]
#[case("refuses-issued-secret", "auth/secret-in-body")]
#[case("needs-refresh-token", "auth/step-up")]
fn a_client_that_gets_through_the_control_and_not_through_a_legal_case_fails(#[case] fault: &str, #[case] id: &str) {
    assert_eq!(play(&case("auth/code-flow"), cell(NOVEMBER), &[fault], 0).0.verdict, Verdict::Pass);
    assert_eq!(play(&case(id), cell(NOVEMBER), &[fault], 0).0.verdict, Verdict::Fail);
}

#[test]
fn a_client_that_normalises_iss_still_refuses_another_issuer() {
    let (run, _) = play(&case("auth/iss-wrong"), cell("http 2026-07-28"), &["normalises-iss"], 0);
    assert_eq!(run.verdict, Verdict::Pass);
}

#[test]
fn every_case_in_which_the_client_gets_a_token_ends_with_a_closing_check() {
    // With `ends`, the server gives no further token.
    for case in cases().into_iter().filter(|case| case.auth.is_some() && !case.ends) {
        let (_, entries) = play(&case, cells(&case)[0], &[], 0);
        let has_connected = entries.iter().any(|entry| matches!(entry.what, What::Frame(_)));
        let has_check = entries.iter().any(|entry| entry.what == What::Event(Event::ClosingCheck {}));
        assert!(has_check || !has_connected, "{}", case.id);
    }
}

#[test]
fn a_client_may_fail_after_a_refused_call_but_must_not_hang() {
    let hangs_later = Edit::Returns(|reply, memory| {
        if memory.notes["has_failed"] == true && reply["ok"].get("content").is_some() {
            *reply = serde_json::Value::Null;
        } else if reply.get("error").is_some() {
            memory.notes["has_failed"] = true.into();
        }
    });
    let (run, _) = play_with_edits(&case("auth/step-up-in-vain"), cell(NOVEMBER), vec![hangs_later], 0);
    assert_eq!(broken_rules(&run), ["lifecycle/stays-usable"].into());
}

#[test]
fn a_client_without_dynamic_registration_passes_with_either_other_identity() {
    let cell = cell(NOVEMBER);
    let written = cases().into_iter().filter(|case| case.day.is_none());
    for (turn, case) in written.filter(|case| case.auth.is_some() && case.covers(cell)).enumerate() {
        let case = Rc::new(case.identified_by(OTHER_IDENTITIES[turn % 2]));
        let is_about_registration = case.auth.as_ref().unwrap().needs_missing_registration();
        let expected = if is_about_registration { Verdict::NotApplicable } else { Verdict::Pass };
        let (run, entries) = play(&case, cell, &["cannot-register"], 0);
        assert_eq!(run.verdict, expected, "{}:\n{}", case.id, to_text(&entries));
    }
}

#[rstest]
#[case(Through::Adapter, Verdict::Fail)]
#[case(Through::Host, Verdict::NotObserved)]
fn only_a_client_that_was_given_an_id_is_blamed_for_using_none(#[case] through: Through, #[case] verdict: Verdict) {
    let stops_after_metadata = Edit::Requests(|request, _| {
        request.is_withheld = ["/register", "/browser"].iter().any(|endpoint| request.url.contains(endpoint));
    });
    let (run, entries) = play_through(through, &case("auth/code-flow"), cell(NOVEMBER), vec![stops_after_metadata], 0);
    assert_eq!(run.verdict, verdict, "{}", to_text(&entries));
}

#[rstest]
fn a_client_that_ignores_the_challenges_scope_is_not_blamed_for_its_parsing(
    #[values("among-others", "bare-value", "capitals", "quoted-text")] name: &str,
) {
    let ignores_scope = Edit::Requests(|request, _| edit_parameters(request, |form| form.remove("scope")));
    let (run, _) = play_with_edits(&case(&format!("auth/challenge-{name}")), cell(NOVEMBER), vec![ignores_scope], 0);
    assert_eq!(broken_rules(&run), ["auth/scope-from-challenge"].into());
}

#[test]
fn the_endpoint_is_a_right_resource_where_the_metadata_names_its_origin() {
    let names_endpoint = Edit::Requests(|request, _| {
        edit_parameters(request, |form| {
            let endpoint = format!("{}/mcp", form.get("resource").unwrap());
            form.set("resource", &endpoint);
        });
    });
    let (run, _) = play_with_edits(&case("auth/metadata-at-root"), cell(NOVEMBER), vec![names_endpoint], 0);
    assert_eq!(run.verdict, Verdict::Pass);
}

#[test]
fn refusing_a_resource_in_capitals_passes() {
    let (run, _) = play(&case("auth/resource-in-capitals"), cell(NOVEMBER), &["strict-about-resource-case"], 0);
    assert_eq!(run.verdict, Verdict::Pass);
}

#[rstest]
#[case::in_a_run("auth/no-resource-metadata", "http 2025-06-18", false, true)]
#[case::in_a_log("auth/no-resource-metadata", "http 2025-06-18", true, true)]
#[case::in_an_older_log("auth/code-flow", "http 2025-03-26", true, false)]
fn resource_is_needed_even_without_resource_metadata(
    #[case] id: &str,
    #[case] name: &str,
    #[case] is_log: bool,
    #[case] is_needed: bool,
) {
    let no_resource = Edit::Requests(|request, _| edit_parameters(request, |form| form.remove("resource")));
    let (_, mut entries) = play_with_edits(&case(id), cell(name), vec![no_resource], 0);
    if let (What::Event(Event::Begin(begin)), true) = (&mut entries[0].what, is_log) {
        begin.mode = crate::transcript::Mode::Recorded;
        begin.revision = None;
        entries.retain(|entry| {
            !matches!(entry.what, What::Event(Event::Step(_) | Event::Command { .. } | Event::Reply { .. }))
        });
    }
    let run = judge(&entries, schemas());
    for rule in ["auth/resource-in-authorization", "auth/resource-in-token-request"] {
        assert_eq!(broken_rules(&run).contains(rule), is_needed, "{rule}");
    }
}

#[test]
fn the_token_endpoint_form_decodes_basic_credentials() {
    let encodes_hyphens = Edit::Requests(|request, _| {
        if request.url.ends_with("/token") {
            let credentials = "proctor-registered-client:proctor-registered-secret".replace('-', "%2D");
            request.set("authorization", &format!("basic {}", STANDARD.encode(credentials)));
        }
    });
    let (run, _) = play_with_edits(&case("auth-ext/client-secret"), cell(NOVEMBER), vec![encodes_hyphens], 0);
    assert_eq!(run.verdict, Verdict::Pass);
}

#[test]
fn a_wrong_secret_in_basic_is_answered_with_401_and_a_challenge() {
    let (run, entries) = play(&case("auth/secret-with-reserved-characters"), cell(NOVEMBER), &["unencoded-basic"], 0);
    let response = entries.iter().rev().find_map(|entry| match &entry.what {
        What::Event(Event::Exchange(exchange)) if exchange.request.path.ends_with("/token") => Some(&exchange.response),
        _ => None,
    });
    let response = response.unwrap();
    assert_eq!(response.status, 401);
    assert!(response.headers["www-authenticate"].starts_with("Basic") && response.body.contains("invalid_client"));
    assert_eq!((run.verdict, run.findings.len()), (Verdict::Warn, 1));
}

#[test]
fn a_client_that_refuses_plain_http_is_not_applicable() {
    let edits = vec![Edit::Lapses(Lapse::RefusesPlainHttp)];
    let (run, _) = play_with_edits(&case("auth/code-flow"), cell(NOVEMBER), edits, 0);
    assert_eq!(run.verdict, Verdict::NotApplicable);
    assert!(run.reason.unwrap().contains("refuses plain HTTP"));
}

#[rstest]
#[case::by_metadata_url(false)]
#[case::by_fixed_id(true)]
fn the_control_finds_out_how_a_client_gets_its_id(#[case] has_only_fixed_id: bool) {
    let mut simulation = Simulation::through(Through::Adapter);
    simulation.selection.cases = vec!["auth/{refresh,no-pkce,secret-in-basic}".to_owned()];
    simulation.selection.revisions = vec![cell(NOVEMBER).revision];
    simulation.edits = vec![Edit::Lapses(Lapse::CannotRegister), Edit::Lapses(Lapse::AssumesPkce)];
    if has_only_fixed_id {
        simulation.edits.extend(crate::reference::edits(&["no-metadata-documents"]).unwrap());
    }
    let runs = simulation.run().runs;
    let verdict = |id: &str| runs.iter().find(|(run, _)| run.case == id).unwrap().0.verdict;
    assert_eq!(verdict("auth/code-flow"), Verdict::Pass);
    assert_eq!(verdict("auth/refresh"), Verdict::Pass);
    assert_eq!(verdict("auth/no-pkce"), Verdict::Fail);
    assert_eq!(verdict("auth/secret-in-basic"), Verdict::NotApplicable);
}

#[test]
fn a_client_that_misses_the_metadata_url_is_told_so_once() {
    let (run, _) = play(&case("auth/challenge-among-others"), cell(NOVEMBER), &["first-challenge-only"], 0);
    let [finding] = &run.findings[..] else { panic!("{:?}", broken_rules(&run)) };
    assert!(
        finding.message.ends_with("as `resource_metadata`, but the client never requested it"),
        "{}",
        finding.message
    );
}

/// Each of these draws the rule if the client is held to a value that it cannot use, or to a refresh that brought nothing.
#[rstest]
#[case::challenge_names_no_url("auth/challenge-url-is-used", r#"challenge: 'Bearer resource_metadata="none"'"#)]
#[case::challenge_names_a_missing_page(
    "auth/challenge-url-is-used",
    r#"challenge: 'Bearer resource_metadata="http://{host}/missing"'"#
)]
#[case::dot_segments("auth/resource-metadata-matches", r#"resourceMetadata: { resource: "{resource}/a/.." }"#)]
#[case::refresh_draws_429(
    "auth/refresh-token-kept",
    "expiresAfter: [1], responses: { refresh: { status: 429, body: Later } }"
)]
fn a_client_that_goes_on_after_an_unusable_answer_is_not_blamed(#[case] rule: &str, #[case] auth: &str) {
    let place = "revisions: 2025-11-25\ntransports: http";
    let steps = "steps: [{ reach: token }, { reach: token }]";
    let case = inline_case(&format!("title: t\n{place}\nbreaks: it is odd\nauth: {{ {auth} }}\n{steps}\n"));
    // The client reads the metadata as if nothing were odd, and takes any refused refresh for a dead token.
    let is_lenient = Edit::Reads(|chunk, _| {
        chunk.replace("/a/..", "");
        chunk.replace("Later", r#"{"error":"invalid_grant"}"#);
    });
    let (run, entries) = play_with_edits(&case, cell("http 2025-11-25"), vec![is_lenient], 0);
    assert!(!broken_rules(&run).contains(rule), "{}", to_text(&entries));
}
