//! OAuth in a HAR file.

use rstest::rstest;
use serde_json::{Value, json};

use crate::without_adapter::check::har::*;

#[rstest]
#[case::one_login(1)]
#[case::logging_out_and_in_again(2)]
fn a_correct_flow_passes_and_its_secrets_stay_out(#[case] logins: usize) {
    let finished = check((1..=logins).flat_map(|number| login(number, VERIFIER)).collect());
    assert_eq!(finished.broken_rules(), [].into(), "{}", finished.stdout);
    let report = finished.json.to_string();
    assert!(report.contains("auth/pkce-verifier-matches") && !report.contains("SECRET"), "{report}");
}

#[test]
fn a_wrong_verifier_is_found() {
    assert_eq!(check(login(1, &"a".repeat(43))).broken_rules(), ["auth/pkce-verifier-matches"].into());
}

#[test]
fn the_servers_own_login_at_another_provider_is_not_the_clients() {
    let mut entries = login(1, VERIFIER);
    let upstream =
        format!("https://provider.example/auth?response_type=code&client_id=server&redirect_uri={ISSUER}/back");
    let back = format!("{ISSUER}/back?code=SECRET-upstream");
    let to_client = entries[3]["response"].clone();
    entries[3]["response"]["headers"] = headers(&json!({"location": upstream})).into();
    let redirect = |url: &str| entry(("GET", url, json!({}), ""), (302, json!({"location": back}), Value::Null));
    let mut returning = redirect(&back);
    returning["response"] = to_client;
    entries.splice(4..4, [redirect(&upstream), returning]);
    let finished = check(entries);
    assert_eq!(finished.broken_rules(), [].into(), "{}", finished.stdout);
    assert!(finished.json.to_string().contains("auth/pkce-verifier-matches"));
}

#[test]
fn a_refresh_for_an_earlier_server_is_not_held_to_the_later_one() {
    let second = replaced(&login(2, VERIFIER), ".example", ".test");
    let finished = check([login(1, VERIFIER), second, vec![refresh(1, 3)]].concat());
    assert_eq!(finished.broken_rules(), [].into(), "{}", finished.stdout);
}

#[test]
fn a_log_may_lack_an_earlier_try_at_discovery() {
    let entries = replaced(&login(1, VERIFIER), "oauth-authorization-server", "openid-configuration");
    let finished = check(replaced(&entries, "oauth-protected-resource/mcp", "oauth-protected-resource"));
    assert_eq!(finished.broken_rules(), [].into(), "{}", finished.stdout);
}

#[test]
fn a_missing_token_is_found_after_a_step_up() {
    let forbidden = ping(1, Some(1), Some((403, r#"Bearer error="insufficient_scope", scope="write""#)));
    let stepping_up = replaced(&login(2, VERIFIER)[3..5], "response_type=code", "response_type=code&scope=write");
    let afterwards = vec![ping(2, Some(2), None), ping(3, None, None)];
    let finished = check([login(1, VERIFIER), vec![forbidden], stepping_up, afterwards].concat());
    assert!(finished.broken_rules().contains("auth/token-on-every-request"), "{}", finished.stdout);
}

#[test]
fn a_race_may_reuse_a_refresh_token_that_it_brought_itself() {
    let refusals = (1..=3).map(|id| ping(id, Some(1), Some((401, "Bearer")))).collect();
    let finished = check([login(1, VERIFIER), refusals, vec![refresh(1, 2), refresh(2, 3), refresh(2, 4)]].concat());
    assert_eq!(finished.broken_rules(), ["auth/one-refresh-at-a-time"].into(), "{}", finished.stdout);
}

#[test]
fn an_earlier_race_does_not_excuse_a_replaced_refresh_token() {
    let refused = |id, token| ping(id, Some(token), Some((401, "Bearer")));
    let race = vec![refused(1, 1), refused(2, 1), refresh(1, 2), ping(3, Some(2), None)];
    let reuse = vec![refused(4, 2), refresh(2, 3), ping(5, Some(3), None), refused(6, 3), refresh(2, 4)];
    let finished = check([login(1, VERIFIER), race, reuse].concat());
    assert!(finished.broken_rules().contains("auth/refresh-token-replaced"), "{}", finished.stdout);
}

#[test]
fn a_challenge_that_quotes_the_token_does_not_give_it_away() {
    let refused = ping(1, Some(1), Some((401, r#"Bearer error_description="SECRET-token-1 has expired""#)));
    let report = check([login(1, VERIFIER), vec![refused]].concat()).json.to_string();
    assert!(report.contains("has expired") && !report.contains("SECRET"), "{report}");
}
