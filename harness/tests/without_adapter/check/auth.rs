//! OAuth in a HAR file, saved as from HTTP/2: without Host headers.

use rstest::rstest;
use serde_json::{Value, json};

use crate::{
    support::{Finished, Sandbox},
    without_adapter::{LEGACY, client::info},
};

const MCP: &str = "https://mcp.example/mcp";
const ISSUER: &str = "https://login.example";
const CALLBACK: &str = "http://127.0.0.1/callback";

/// The pair in appendix B of RFC 7636.
const VERIFIER: &str = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk";
const CHALLENGE: &str = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM";

fn headers(members: &Value) -> Vec<Value> {
    members.as_object().into_iter().flatten().map(|(name, value)| json!({"name": name, "value": value})).collect()
}

fn entry(request: (&str, &str, Value, &str), response: (u16, Value, Value)) -> Value {
    let ((method, url, sent, body), (status, received, content)) = (request, response);
    json!({
        "request": {"method": method, "url": url, "headers": headers(&sent), "postData": {"text": body}},
        "response": {"status": status, "headers": headers(&received), "content": {"text": content.to_string()}},
    })
}

/// From the first 401 to a handshake with the token. Its credentials end in `number`.
fn login(number: usize, verifier: &str) -> Vec<Value> {
    let params = json!({"protocolVersion": LEGACY, "capabilities": {}, "clientInfo": info()});
    let initialize = json!({"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": params}).to_string();
    let result = json!({"protocolVersion": LEGACY, "capabilities": {}, "serverInfo": info()});
    let mut sent = json!({"accept": "application/json, text/event-stream", "content-type": "application/json"});
    let is_json = || json!({"content-type": "application/json"});
    let get = |url: &str, content| entry(("GET", url, json!({}), ""), (200, is_json(), content));
    let metadata = json!({
        "issuer": ISSUER,
        "authorization_endpoint": format!("{ISSUER}/authorize"),
        "token_endpoint": format!("{ISSUER}/token"),
        "code_challenge_methods_supported": ["S256"],
    });
    let common = format!("client_id=mine&redirect_uri={CALLBACK}&resource={MCP}");
    let pkce = format!("code_challenge={CHALLENGE}&code_challenge_method=S256");
    let authorize = format!("{ISSUER}/authorize?response_type=code&{common}&{pkce}&state=SECRET-state-{number}");
    let callback = format!("{CALLBACK}?code=SECRET-code-{number}&state=SECRET-state-{number}");
    let redeem = format!("grant_type=authorization_code&code=SECRET-code-{number}&code_verifier={verifier}&{common}");
    let token = json!({"access_token": format!("SECRET-token-{number}"), "token_type": "Bearer", "refresh_token": format!("SECRET-refresh-{number}")});
    let is_form = json!({"content-type": "application/x-www-form-urlencoded"});
    let mut entries = vec![
        entry(("POST", MCP, sent.clone(), &initialize), (401, json!({"www-authenticate": "Bearer"}), Value::Null)),
        get(
            "https://mcp.example/.well-known/oauth-protected-resource/mcp",
            json!({"resource": MCP, "authorization_servers": [ISSUER]}),
        ),
        get(&format!("{ISSUER}/.well-known/oauth-authorization-server"), metadata),
        entry(("GET", &authorize, json!({}), ""), (302, json!({"location": callback}), Value::Null)),
        entry(("POST", &format!("{ISSUER}/token"), is_form, &redeem), (200, is_json(), token)),
    ];
    sent["authorization"] = format!("Bearer SECRET-token-{number}").into();
    let response = json!({"jsonrpc": "2.0", "id": 0, "result": result});
    entries.push(entry(("POST", MCP, sent, &initialize), (200, is_json(), response)));
    entries
}

/// A ping with the token that ends in `token`. A challenge refuses it.
fn ping(id: usize, token: Option<usize>, refusal: Option<(u16, &str)>) -> Value {
    let mut sent = json!({"accept": "application/json, text/event-stream", "content-type": "application/json"});
    sent["mcp-protocol-version"] = LEGACY.into();
    if let Some(number) = token {
        sent["authorization"] = format!("Bearer SECRET-token-{number}").into();
    }
    let response = match refusal {
        Some((status, challenge)) => (status, json!({"www-authenticate": challenge}), Value::Null),
        None => (200, json!({"content-type": "application/json"}), json!({"jsonrpc": "2.0", "id": id, "result": {}})),
    };
    entry(("POST", MCP, sent, &json!({"jsonrpc": "2.0", "id": id, "method": "ping"}).to_string()), response)
}

/// Trades the refresh token that ends in `old` for tokens that end in `new`.
fn refresh(old: usize, new: usize) -> Value {
    let form = format!("grant_type=refresh_token&refresh_token=SECRET-refresh-{old}&client_id=mine&resource={MCP}");
    let tokens = json!({"access_token": format!("SECRET-token-{new}"), "token_type": "Bearer", "refresh_token": format!("SECRET-refresh-{new}")});
    let is_form = json!({"content-type": "application/x-www-form-urlencoded"});
    entry(
        ("POST", &format!("{ISSUER}/token"), is_form, &form),
        (200, json!({"content-type": "application/json"}), tokens),
    )
}

fn replaced(entries: &[Value], from: &str, to: &str) -> Vec<Value> {
    serde_json::from_str(&json!(entries).to_string().replace(from, to)).unwrap()
}

fn check(entries: Vec<Value>) -> Finished {
    let sandbox = Sandbox::new();
    sandbox.write("login.har", json!({"log": {"entries": entries}}).to_string());
    sandbox.run("check login.har --json result.json")
}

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
