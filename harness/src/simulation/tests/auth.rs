//! What only authorization needs: secrets stay out of the record, and malformed requests are findings.

use rstest::rstest;

use crate::{
    outcome::Verdict,
    reference::edit::{Edit, HttpRequest, Memory},
    simulation::{broken_rules, case, cells, play, play_with_edits, to_text},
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
