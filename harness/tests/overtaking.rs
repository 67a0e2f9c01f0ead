//! HTTP requests that arrive in another order than they left in. A saved transcript is rearranged, then checked.

use std::collections::BTreeSet;

use rstest::rstest;
use serde_json::{Value, json};

use crate::support::Sandbox;

const REVISION: &str = "2025-06-18";

fn is_get(entry: &Value) -> bool {
    entry["proctor"]["http-request"]["request"]["method"] == "GET"
}

/// The reference client's conversation, with a GET that has these headers just ahead of its POST of `before`.
fn with_get(headers: Value, before: &str, keeps_own_get: bool) -> BTreeSet<String> {
    let sandbox = Sandbox::new();
    let options = format!("--case http/get-stream --revision {REVISION} --transport http --transcripts saved");
    sandbox.run(&format!("run --reference {options}")).expect(0, "");
    let saved = sandbox.read(&format!("saved/http--get-stream.{REVISION}.http.jsonl"));
    let mut entries: Vec<Value> = saved.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let mut get = entries.iter().find(|entry| is_get(entry)).unwrap().clone();
    get["proctor"]["http-request"]["request"]["headers"] = headers;
    get["proctor"]["http-request"]["request"]["headers"]["accept"] = "text/event-stream".into();
    entries.retain(|entry| keeps_own_get || !is_get(entry));
    entries.insert(entries.iter().position(|entry| entry["message"]["method"] == before).unwrap(), get);
    sandbox.write("moved.jsonl", entries.iter().map(|entry| format!("{entry}\n")).collect::<String>());
    let finished = sandbox.run("check moved.jsonl --json result.json");
    assert!(!finished.verdicts().contains("error"), "{}", finished.output());
    finished.broken_rules().into_iter().map(String::from).collect()
}

#[rstest]
#[case("initialize", false)]
#[case("notifications/initialized", false)]
#[case("notifications/initialized", true)]
#[case("tools/call", true)]
fn a_get_from_before_the_handshake_may_arrive_late(
    #[case] before: &str,
    #[case] keeps_own_get: bool,
    #[values(json!({}), json!({"mcp-protocol-version": "2025-11-25"}))] headers: Value,
) {
    assert_eq!(with_get(headers, before, keeps_own_get), BTreeSet::new());
}

#[rstest]
#[case(json!({"mcp-protocol-version": REVISION}), false, "http/echoes-session-id")]
#[case(json!({"mcp-protocol-version": REVISION, "last-event-id": "1"}), true, "http/echoes-session-id")]
#[case(json!({"mcp-protocol-version": REVISION, "mcp-session-id": "other"}), true, "http/echoes-session-id")]
#[case(json!({"mcp-session-id": "Proctor.0+aB/c=~"}), true, "http/version-header-after-initialize")]
fn a_get_that_cannot_be_that_early_is_judged(#[case] headers: Value, #[case] keeps_own_get: bool, #[case] rule: &str) {
    assert_eq!(with_get(headers, "tools/call", keeps_own_get), BTreeSet::from([rule.to_owned()]));
}

/// The second call of `cancellation/one-of-two` arrives only after a cancellation of `target`.
#[rstest]
#[case::its_own_id(None, &[])]
#[case::an_id_that_never_comes(Some(999), &["cancellation/names-own-request"])]
fn a_cancellation_may_overtake_its_request(#[case] target: Option<u64>, #[case] broken: &[&str]) {
    let sandbox = Sandbox::new();
    let options = format!("--case cancellation/one-of-two --revision {REVISION} --transport http --transcripts saved");
    sandbox.run(&format!("run --reference {options}")).expect(0, "");
    let saved = sandbox.read(&format!("saved/cancellation--one-of-two.{REVISION}.http.jsonl"));
    let mut entries: Vec<Value> = saved.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let second_call = entries.iter().rposition(|entry| entry["message"]["method"] == "tools/call").unwrap();
    let cancellation = entries.iter().find(|entry| entry["message"]["method"] == "notifications/cancelled");
    let mut early = cancellation.unwrap().clone();
    early["message"]["params"]["requestId"] = target.map_or(entries[second_call]["message"]["id"].clone(), Value::from);
    entries.insert(second_call, early);
    sandbox.write("moved.jsonl", entries.iter().map(|entry| format!("{entry}\n")).collect::<String>());
    let finished = sandbox.run("check moved.jsonl --json result.json");
    assert_eq!(Vec::from_iter(finished.broken_rules()), broken, "{}", finished.output());
}

#[test]
fn a_probe_may_come_before_the_handshake_of_a_new_session() {
    let sandbox = Sandbox::new();
    let options = format!("--case http/session-expiry --revision {REVISION} --transport http --transcripts saved");
    sandbox.run(&format!("run --reference {options}")).expect(0, "");
    let saved = sandbox.read(&format!("saved/http--session-expiry.{REVISION}.http.jsonl"));
    let mut entries: Vec<Value> = saved.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let second_handshake = entries.iter().rposition(|entry| entry["message"]["method"] == "initialize").unwrap();
    let mut probe = entries[second_handshake].clone();
    let meta = json!({
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {},
    });
    probe["message"] = json!({"jsonrpc": "2.0", "id": "probe", "method": "server/discover", "params": {"_meta": meta}});
    probe["link"] = 99.into();
    probe["http"]["headers"]["mcp-protocol-version"] = "2026-07-28".into();
    probe["http"]["headers"]["mcp-method"] = "server/discover".into();
    entries.insert(second_handshake, probe);
    sandbox.write("moved.jsonl", entries.iter().map(|entry| format!("{entry}\n")).collect::<String>());
    let finished = sandbox.run("check moved.jsonl --json result.json");
    assert_eq!(finished.expect(0, "").broken_rules(), BTreeSet::new(), "{}", finished.output());
}
