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
    let token = json!({"access_token": format!("SECRET-token-{number}"), "token_type": "Bearer"});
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
