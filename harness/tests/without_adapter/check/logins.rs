//! A correct client passes however its log was saved, and whatever else the browser did. A fault is still found.

use rstest::rstest;
use serde_json::{Value, json};

use crate::{
    support::Finished,
    without_adapter::{LEGACY, check::har::*},
};

const CHALLENGED: usize = 0;
const AUTHORIZE: usize = 4;
const TOKEN: usize = 5;
const INITIALIZE: usize = 6;

const RESOURCE: &str = "&resource=https://mcp.example/mcp";

#[track_caller]
fn passes(entries: Vec<Value>) -> Finished {
    let finished = check(entries);
    assert_eq!(finished.expect(0, "").verdicts(), ["pass"].into(), "{}", finished.stdout);
    finished
}

#[track_caller]
fn breaks(entries: Vec<Value>, rule: &str) {
    let finished = check(entries);
    assert_eq!(finished.broken_rules(), [rule].into(), "{}", finished.stdout);
}

fn has_kept(finished: &Finished, rule: &str) -> bool {
    finished.runs()[0]["kept"].as_array().unwrap().contains(&rule.into())
}

fn edit(entries: &mut [Value], position: usize, from: &str, to: &str) {
    assert!(entries[position].to_string().contains(from), "{from} is not in {}", entries[position]);
    entries[position] = replaced(&entries[position..=position], from, to).remove(0);
}

fn get(url: &str, status: u16, received: Value) -> Value {
    entry(("GET", url, json!({}), ""), (status, received, Value::Null))
}

/// Keeps the order within each list.
fn interleaved(mut lists: [Vec<Value>; 2], random: &mut fastrand::Rng) -> Vec<Value> {
    let mut all = Vec::new();
    while lists.iter().any(|list| !list.is_empty()) {
        let list = &mut lists[random.usize(..2)];
        all.extend(list.drain(..list.len().min(1)));
    }
    all
}

#[rstest]
fn a_form_may_be_saved_as_its_fields(#[values(false, true)] is_encoded: bool) {
    let mut entries = session(1);
    let form = entries[TOKEN]["request"]["postData"]["text"].as_str().unwrap().to_owned();
    let spelt = |value: &str| if is_encoded { value.replace(':', "%3A").replace('/', "%2F") } else { value.to_owned() };
    let fields = form.split('&').filter_map(|field| field.split_once('='));
    let fields: Vec<_> = fields.map(|(name, value)| json!({"name": name, "value": spelt(value)})).collect();
    entries[TOKEN]["request"]["postData"] = json!({"params": fields});
    let finished = passes(entries);
    assert!(has_kept(&finished, "auth/pkce-verifier-matches") && has_kept(&finished, "auth/resource-names-server"));
}

#[test]
fn a_token_request_whose_body_was_not_saved_is_left_out() {
    let mut entries = session(1);
    entries[TOKEN]["request"]["postData"] = Value::Null;
    passes(entries).expect(0, "1 message cut short or unreadable");
}

#[rstest]
fn a_redacted_value_is_never_held_against_the_client(
    #[values("[REDACTED]", "***", "<hidden>", "xxxxxxxx", "abc...xyz")] mark: &str,
) {
    let verifier = format!("{VERIFIER}1");
    let credentials = ["Bearer SECRET-token-1", "SECRET-token-1", "SECRET-refresh-1", "SECRET-code-1", &verifier];
    let all = credentials.iter().fold(session(1), |entries, value| replaced(&entries, value, mark));
    let mut twice = [all.clone(), replaced(&session(2), "SECRET-code-2", mark)].concat();
    passes(twice.clone());
    edit(&mut twice, TOKEN, RESOURCE, "");
    breaks(twice, "auth/resource-in-token-request");

    let mut some = with_session_id(session(1), "session-1");
    edit(&mut some, AUTHORIZE, "1&state=SECRET-state-1", &format!("1&state={mark}"));
    edit(&mut some, AUTHORIZE, "client-1", mark);
    edit(&mut some, TOKEN, &verifier, mark);
    edit(&mut some, INITIALIZE, "session-1", mark);
    assert!(!has_kept(&passes(some), "auth/pkce-verifier-matches"));
}

#[test]
fn a_redacted_authorization_header_may_be_the_clients_secret() {
    let mut entries = session(1);
    edit(&mut entries, 3, r#"\"none\"}"}"#, r#"\"client_secret_basic\",\"client_secret\":\"[REDACTED]\"}"}"#);
    add_header(&mut entries[TOKEN], "request", "Authorization", "[REDACTED]");
    assert!(has_kept(&passes(entries), "auth/one-authentication-method"));
}

#[rstest]
#[case::on_two_lines(&["Basic realm=\"a\"", "Bearer scope=\"read\""])]
#[case::in_one_value(&["Basic realm=\"a\"\nBearer scope=\"read\""])]
fn the_bearer_challenge_may_be_the_second(#[case] challenges: &[&str]) {
    let mut entries = session(1);
    entries[CHALLENGED]["response"]["headers"] = json!([]);
    for challenge in challenges {
        add_header(&mut entries[CHALLENGED], "response", "WWW-Authenticate", challenge);
    }
    edit(&mut entries, AUTHORIZE, "response_type=code", "response_type=code&scope=read");
    passes(entries);
}

#[test]
fn every_header_may_be_logged_twice() {
    let mut entries = with_session_id(session(1), "session-1");
    for entry in &mut entries {
        for side in ["request", "response"] {
            entry[side]["headers"].as_array_mut().unwrap().extend_from_within(..);
        }
    }
    let finished = passes(entries);
    assert!(has_kept(&finished, "auth/bearer-header") && has_kept(&finished, "http/version-header-is-negotiated"));
}

#[rstest]
#[case::elsewhere("https://sso.example")]
#[case::at_the_same_server(ISSUER)]
fn another_sites_login_is_not_the_clients(#[case] server: &str) {
    let authorize = format!("{server}/authorize?response_type=token&client_id=shop&redirect_uri=http://shop.example/");
    let form = "grant_type=refresh_token&refresh_token=other&client_id=shop";
    let refresh =
        entry(("POST", &format!("{server}/token"), json!({}), form), (200, json!({}), json!({"access_token": "t"})));
    let others = vec![get(&authorize, 200, json!({})), refresh];
    let report = passes([session(1), others].concat()).json.to_string();
    assert!(!report.contains("shop"), "{report}");
}

#[test]
fn a_request_without_a_resource_is_the_clients_if_its_token_is() {
    let mut entries = session(1);
    edit(&mut entries, AUTHORIZE, RESOURCE, "");
    edit(&mut entries, TOKEN, RESOURCE, "");
    let expected = ["auth/resource-in-authorization", "auth/resource-in-token-request"];
    assert_eq!(check(entries).broken_rules(), expected.into());
}

#[test]
fn a_token_that_goes_to_another_site_is_found() {
    let leak =
        entry(("GET", "https://cdn.example/a", json!({"x-user": "is SECRET-token-1"}), ""), (200, json!({}), json!(1)));
    breaks([session(1), vec![leak]].concat(), "auth/token-not-leaked");
}

#[test]
fn a_token_in_a_message_is_found_after_any_number_of_logins() {
    let refreshes = (1..600).map(|number| replaced(&[refresh(number, number + 1)], "mine", "client-1").remove(0));
    let call = json!({"id": 2, "method": "ping", "params": {"_meta": {"note": "SECRET-token-600"}}});
    let finished = check([session(1), refreshes.collect(), vec![post(600, call, json!({}))]].concat());
    assert_eq!(finished.broken_rules(), ["auth/token-sent-one-way"].into());
    assert!(!format!("{}{}", finished.stdout, finished.json).contains("SECRET"));
}

/// The user signs in on a page of the server's, which then redirects to the callback.
fn with_sign_in_page(mut entries: Vec<Value>) -> Vec<Value> {
    let mut page = get(&format!("{ISSUER}/sign-in"), 302, json!({}));
    std::mem::swap(&mut page["response"], &mut entries[AUTHORIZE]["response"]);
    entries.insert(AUTHORIZE + 1, page);
    entries
}

#[rstest]
#[case::two_tabs_with_session_ids(true, false)]
#[case::two_tabs_without(false, false)]
#[case::two_servers(true, true)]
fn two_logins_at_once_are_told_apart(#[case] has_ids: bool, #[case] is_other_server: bool) {
    let tab = |number: usize| {
        let entries =
            if has_ids { with_session_id(session(number), &format!("session-{number}")) } else { session(number) };
        let host = if is_other_server && number == 2 { "second.example" } else { "mcp.example" };
        replaced(&with_sign_in_page(entries), "mcp.example", host)
    };
    for seed in 0..6 {
        let finished = passes(interleaved([tab(1), tab(2)], &mut fastrand::Rng::with_seed(seed)));
        assert!(has_kept(&finished, "auth/pkce-verifier-matches"), "seed {seed}");
    }
}

#[test]
fn one_tabs_refusal_says_nothing_about_the_others_code() {
    let (allowed, mut denied) = (session(1), session(2));
    edit(&mut denied, AUTHORIZE, "code=SECRET-code-2", "error=access_denied");
    passes([&allowed[..TOKEN], &denied[..TOKEN], &allowed[TOKEN..]].concat());
}

#[test]
fn a_tab_that_never_logged_in_needs_no_token() {
    let anonymous = with_session_id(session(2), "session-2").split_off(INITIALIZE);
    let anonymous = replaced(&anonymous, "\"authorization\"", "\"x-other\"");
    passes([&anonymous[..2], &with_session_id(session(1), "session-1"), &anonymous[2..]].concat());
}

#[test]
fn a_wrong_state_is_found_behind_a_sign_in_page() {
    let mut entries = session(1);
    edit(&mut entries, AUTHORIZE, "1&state=SECRET-state-1", "1&state=forged");
    breaks(with_sign_in_page(entries), "auth/checks-state");
}

#[rstest]
fn a_post_that_the_server_could_not_take_may_be_sent_again(#[values(0, 408, 429, 502, 503)] status: u16) {
    let mut refused = ping(2, Some(1), None);
    refused["response"] = json!({"status": status, "headers": []});
    passes([session(1), vec![refused.clone(), refused, ping(2, Some(1), None)]].concat());
}

#[test]
fn an_id_that_was_answered_may_not_be_used_again() {
    assert_eq!(check([session(1), vec![ping(1, Some(1), None)]].concat()).status, 1);
}

#[test]
fn the_version_header_names_the_revision_of_a_log_that_lacks_the_handshake() {
    let finished = passes(with_session_id(session(1), "session-1").split_off(INITIALIZE + 2));
    assert_eq!(finished.runs()[0]["revision"], LEGACY);
}
