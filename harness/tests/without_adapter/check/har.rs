//! The entries of a HAR file, saved as from HTTP/2: without Host headers.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::{Finished, Sandbox};
use crate::without_adapter::{LEGACY, client::info};

pub const MCP: &str = "https://mcp.example/mcp";
pub const ISSUER: &str = "https://login.example";
pub const CALLBACK: &str = "http://127.0.0.1/callback";

/// The pair in appendix B of RFC 7636.
pub const VERIFIER: &str = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk";
pub const CHALLENGE: &str = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM";

pub fn headers(members: &Value) -> Vec<Value> {
    members.as_object().into_iter().flatten().map(|(name, value)| json!({"name": name, "value": value})).collect()
}

pub fn entry(request: (&str, &str, Value, &str), response: (u16, Value, Value)) -> Value {
    let ((method, url, sent, body), (status, received, content)) = (request, response);
    json!({
        "request": {"method": method, "url": url, "headers": headers(&sent), "postData": {"text": body}},
        "response": {"status": status, "headers": headers(&received), "content": {"text": content.to_string()}},
    })
}

/// From the first 401 to a handshake with the token. Its credentials end in `number`.
pub fn login(number: usize, verifier: &str) -> Vec<Value> {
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
pub fn ping(id: usize, token: Option<usize>, refusal: Option<(u16, &str)>) -> Value {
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
pub fn refresh(old: usize, new: usize) -> Value {
    let form = format!("grant_type=refresh_token&refresh_token=SECRET-refresh-{old}&client_id=mine&resource={MCP}");
    let tokens = json!({"access_token": format!("SECRET-token-{new}"), "token_type": "Bearer", "refresh_token": format!("SECRET-refresh-{new}")});
    let is_form = json!({"content-type": "application/x-www-form-urlencoded"});
    entry(
        ("POST", &format!("{ISSUER}/token"), is_form, &form),
        (200, json!({"content-type": "application/json"}), tokens),
    )
}

pub fn replaced(entries: &[Value], from: &str, to: &str) -> Vec<Value> {
    serde_json::from_str(&json!(entries).to_string().replace(from, to)).unwrap()
}

pub fn check(entries: Vec<Value>) -> Finished {
    let sandbox = Sandbox::new();
    sandbox.write("login.har", file(&entries));
    sandbox.run("check login.har --json result.json")
}

pub fn file(entries: &[Value]) -> String {
    json!({"log": {"entries": entries}}).to_string()
}

pub fn add_header(entry: &mut Value, side: &str, name: &str, value: &str) {
    entry[side]["headers"].as_array_mut().unwrap().push(json!({"name": name, "value": value}));
}

/// A message after the handshake, with the token that ends in `token`. A request gets `result`.
pub fn post(token: usize, mut message: Value, result: Value) -> Value {
    let mut exchange = ping(0, Some(token), None);
    message["jsonrpc"] = "2.0".into();
    exchange["request"]["postData"]["text"] = message.to_string().into();
    exchange["response"] = match message.get("id") {
        Some(id) => {
            let text = json!({"jsonrpc": "2.0", "id": id, "result": result}).to_string();
            json!({"status": 200, "headers": [], "content": {"mimeType": "application/json", "text": text}})
        }
        None => json!({"status": 202, "headers": []}),
    };
    exchange
}

/// A client that registers itself, logs in, shakes hands and pings. All that is its own ends in `number`.
pub fn session(number: usize) -> Vec<Value> {
    let mut entries = replaced(&login(number, VERIFIER), "client_id=mine", &format!("client_id=client-{number}"));
    let is_json = || json!({"content-type": "application/json"});
    let metadata = &mut entries[2]["response"]["content"]["text"];
    let registration_endpoint = format!(r#"{{"registration_endpoint":"{ISSUER}/register","#);
    *metadata = metadata.as_str().unwrap().replacen('{', &registration_endpoint, 1).into();
    let asked = json!({"redirect_uris": [CALLBACK], "token_endpoint_auth_method": "none"}).to_string();
    let given = json!({"client_id": format!("client-{number}"), "token_endpoint_auth_method": "none"});
    entries.insert(3, entry(("POST", &format!("{ISSUER}/register"), is_json(), &asked), (201, is_json(), given)));
    entries.push(post(number, json!({"method": "notifications/initialized"}), Value::Null));
    entries.push(ping(1, Some(number), None));
    // Each login has a verifier of its own, and the challenge that belongs to it.
    let verifier = format!("{VERIFIER}{number}");
    let challenge = URL_SAFE_NO_PAD.encode(Sha256::digest(&verifier));
    replaced(&replaced(&entries, VERIFIER, &verifier), CHALLENGE, &challenge)
}

/// Gives the handshake of a [`session`], and all that follows it, a session id.
pub fn with_session_id(mut entries: Vec<Value>, id: &str) -> Vec<Value> {
    add_header(&mut entries[6], "response", "mcp-session-id", id);
    entries[7..].iter_mut().for_each(|entry| add_header(entry, "request", "mcp-session-id", id));
    entries
}
