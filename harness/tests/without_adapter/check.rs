//! `check`, on recordings in the plain format.

mod auth;
mod getting_started;
mod har;
mod logins;
mod logs;
#[cfg(unix)]
mod privacy;
mod samples;

use std::collections::BTreeSet;

use rstest::rstest;
use serde_json::{Value, json};

use super::{
    LEGACY, MODERN,
    client::{info, meta},
};
use crate::support::{Finished, Sandbox};

fn line(from: &str, mut message: Value) -> String {
    message["jsonrpc"] = "2.0".into();
    format!("{}\n", json!({"from": from, "message": message}))
}

fn client(message: Value) -> String {
    line("client", message)
}

fn server(message: Value) -> String {
    line("server", message)
}

fn handshake(capabilities: Value) -> String {
    let params = json!({"protocolVersion": LEGACY, "capabilities": capabilities, "clientInfo": info()});
    let result = json!({"protocolVersion": LEGACY, "capabilities": {"tools": {}}, "serverInfo": info()});
    client(json!({"id": 1, "method": "initialize", "params": params}))
        + &server(json!({"id": 1, "result": result}))
        + &client(json!({"method": "notifications/initialized"}))
}

fn with_roots() -> String {
    handshake(json!({"roots": {"listChanged": true}}))
}

fn ask(id: u64) -> String {
    server(json!({"id": id, "method": "roots/list"}))
}

fn listing(id: u64, uris: &[&str]) -> String {
    let roots: Vec<_> = uris.iter().map(|uri| json!({"uri": uri})).collect();
    ask(id) + &client(json!({"id": id, "result": {"roots": roots}}))
}

fn answer(result: Value) -> String {
    ask(1) + &client(json!({"id": 1, "result": result}))
}

fn refusal(id: u64, code: i64) -> String {
    client(json!({"id": id, "error": {"code": code, "message": "No"}}))
}

fn changed() -> String {
    client(json!({"method": "notifications/roots/list_changed"}))
}

fn list_tools(id: u64) -> String {
    client(json!({"id": id, "method": "tools/list"})) + &server(json!({"id": id, "result": {"tools": []}}))
}

fn discover() -> String {
    client(json!({"id": 1, "method": "server/discover", "params": {"_meta": meta(&json!({"roots": {}}))}}))
}

fn modern_call(id: u64, state: Option<&str>, answers: bool) -> String {
    let mut params = json!({"name": "search", "arguments": {}, "_meta": meta(&json!({"roots": {}}))});
    if let Some(state) = state {
        params["requestState"] = state.into();
    }
    if answers {
        params["inputResponses"] = json!({"where": {"roots": [{"uri": "file:///work/app"}]}});
    }
    client(json!({"id": id, "method": "tools/call", "params": params}))
}

fn input_required(id: u64, state: Option<&str>) -> String {
    let mut result = json!({"resultType": "input_required", "inputRequests": {"where": {"method": "roots/list"}}});
    if let Some(state) = state {
        result["requestState"] = state.into();
    }
    server(json!({"id": id, "result": result}))
}

fn legacy_conversation() -> String {
    [
        with_roots(),
        listing(1, &["file:///work/app"]),
        list_tools(2),
        client(json!({"id": 3, "method": "tools/call", "params": {"name": "search", "_meta": {"progressToken": 1}}})),
        server(json!({"id": 2, "method": "ping"})),
        changed(),
        listing(3, &["file:///c%3A/app", "file:///work/My%20Files"]),
        client(json!({"id": 2, "result": {}})),
        client(json!({"method": "notifications/cancelled", "params": {"requestId": 3}})),
        list_tools(4),
    ]
    .concat()
}

fn after_fallback() -> String {
    discover() + &server(json!({"id": 1, "error": {"code": -32601, "message": "No"}})) + &legacy_conversation()
}

fn modern_conversation() -> String {
    let mut discovered = json!({"resultType": "complete", "ttlMs": 0, "cacheScope": "private"});
    discovered["supportedVersions"] = json!([MODERN]);
    discovered["capabilities"] = json!({"tools": {}});
    [
        discover(),
        server(json!({"id": 1, "result": discovered})),
        modern_call(2, None, false),
        input_required(2, Some("first")),
        modern_call(3, Some("first"), true),
        input_required(3, None),
        modern_call(4, None, true),
        server(json!({"id": 4, "result": {"resultType": "complete", "content": []}})),
    ]
    .concat()
}

fn check(recording: &str, options: &str) -> Finished {
    let sandbox = Sandbox::new();
    sandbox.write("log.jsonl", recording);
    sandbox.run(&format!("check log.jsonl --json result.json {options}"))
}

#[rstest]
#[case::declares_then_refuses(with_roots() + &ask(1) + &refusal(1, -32601), "roots/declared-is-served")]
#[case::serves_undeclared(handshake(json!({})) + &listing(1, &["file:///a"]), "roots/declare-at-initialize")]
#[case::announces_undeclared(handshake(json!({})) + &changed(), "roots/list-changed-needs-flag")]
#[case::wrong_code(handshake(json!({})) + &ask(1) + &refusal(1, -32600), "roots/unsupported-is-32601")]
#[case::empty_list_for_a_refusal(handshake(json!({})) + &listing(1, &[]), "roots/unsupported-is-32601")]
#[case::bare_path(with_roots() + &listing(1, &["/Users/a/app"]), "roots/uri-is-file")]
#[case::windows_path(with_roots() + &listing(1, &[r"C:\src\app"]), "roots/uri-is-file")]
#[case::other_scheme(with_roots() + &listing(1, &["vscode-remote://host/app"]), "roots/uri-is-file")]
#[case::backslashes(with_roots() + &listing(1, &[r"file://d:\src\app"]), "roots/uri-is-well-formed")]
#[case::space(with_roots() + &listing(1, &["file:///My Files/app"]), "roots/uri-is-well-formed")]
#[case::null_uri(with_roots() + &answer(json!({"roots": [{"uri": null}]})), "roots/result-shape")]
#[case::bare_array(with_roots() + &answer(json!([{"uri": "file:///a"}])), "roots/result-shape")]
#[case::null_name(with_roots() + &answer(json!({"roots": [{"uri": "file:///a", "name": null}]})), "roots/name-is-string")]
#[case::retyped_id(with_roots() + &ask(1) + &client(json!({"id": "1", "result": {"roots": []}})), "jsonrpc/")]
#[case::too_early(changed() + &with_roots(), "lifecycle/initialize-first")]
#[case::reused_id(with_roots() + &list_tools(2) + &list_tools(2), "jsonrpc/")]
#[case::ping_refused(with_roots() + &server(json!({"id": 1, "method": "ping"})) + &refusal(1, -32601), "ping/")]
#[case::stale_state(
    [modern_call(1, None, false), input_required(1, Some("a")), modern_call(2, Some("a"), true), input_required(2, None), modern_call(3, Some("a"), true)].concat(),
    "mrtr/"
)]
fn a_fault_from_the_field_is_one_finding(#[case] recording: String, #[case] rule: &str) {
    let finished = check(&recording, "--strict");
    let broken = Vec::from_iter(finished.expect(1, "log.jsonl:").broken_rules());
    assert!(matches!(broken[..], [only] if only.starts_with(rule)), "{}", finished.stdout);
}

#[rstest]
#[case::never_listed(with_roots(), 0)]
#[case::mended(with_roots() + &listing(1, &["file:///work/app"]), 1)]
fn an_entry_is_stale_only_if_the_recording_keeps_its_rule(#[case] recording: String, #[case] status: i32) {
    let sandbox = Sandbox::new();
    sandbox.write("log.jsonl", recording);
    sandbox.write("known.yaml", "known:\n- { rule: roots/uri-is-file, reason: known }\n");
    let finished = sandbox.run("check log.jsonl --baseline known.yaml");
    assert_eq!(finished.expect(status, "").stdout.contains("stale baseline entry"), status == 1);
}

#[rstest]
#[case(json!({"type": "string", "oneOf": [{"const": "r", "title": "Red"}]}), json!("r"), json!("Red"))]
#[case(json!({"type": "array", "items": {"type": "string", "enum": ["a"]}}), json!(["a"]), json!(["b"]))]
#[case(json!({"type": "array", "items": {"anyOf": [{"const": "a", "title": "A"}]}}), json!(["a"]), json!(["A"]))]
#[case(json!({"type": "integer", "maximum": 5}), json!(5), json!(6))]
#[case(json!({"type": "string", "minLength": 2}), json!("ab"), json!("é"))]
fn a_form_is_held_to_its_choices_and_bounds(#[case] field: Value, #[case] right: Value, #[case] wrong: Value) {
    let params = json!({"message": "m", "requestedSchema": {"type": "object", "properties": {"x": field}}});
    let asked = handshake(json!({"elicitation": {}}))
        + &server(json!({"id": 1, "method": "elicitation/create", "params": params}));
    let submit =
        |value| asked.clone() + &client(json!({"id": 1, "result": {"action": "accept", "content": {"x": value}}}));
    assert_eq!(check(&submit(right), "").broken_rules(), [].into());
    assert_eq!(check(&submit(wrong), "").broken_rules(), ["elicitation/validates-content"].into());
}

#[test]
fn the_latest_possible_time_is_no_trouble() {
    let changed = server(json!({"method": "notifications/tools/list_changed"}));
    let call = client(json!({"id": 3, "method": "tools/call", "params": {"name": "x"}}));
    let late = (changed + &call).replace(r#"{"from""#, &format!(r#"{{"ms":{},"from""#, u64::MAX));
    let opening = handshake(json!({})).replace(r#""tools":{}"#, r#""tools":{"listChanged":true}"#);
    check(&(opening + &list_tools(2) + &late), "").expect(0, "");
}

#[test]
fn findings_point_to_the_line_also_on_stdin() {
    let (sandbox, recording) = (Sandbox::new(), with_roots() + "\n" + &listing(1, &["/app"]));
    check(&recording, "").expect(1, "log.jsonl:6");
    sandbox.write("log", recording);
    for words in ["check", "check -"] {
        let input = std::fs::File::open(sandbox.path("log")).unwrap();
        sandbox.finish(sandbox.command(words).stdin(input)).expect(1, "stdin:6");
    }
}

#[test]
fn the_revision_comes_from_the_traffic_or_else_the_option() {
    let fragment = listing(1, &["file:///app"]);
    check(&fragment, "").expect(2, "give --revision");
    assert_eq!(check(&fragment, "--revision 2025-03-26").expect(0, "").runs()[0]["revision"], "2025-03-26");
    assert_eq!(check(&with_roots(), "--revision 2025-03-26").expect(0, "").runs()[0]["revision"], LEGACY);
    assert_eq!(check(&modern_conversation(), "--revision 2025-03-26").expect(0, "").runs()[0]["revision"], MODERN);
}

#[rstest]
#[case(legacy_conversation(), LEGACY)]
#[case(after_fallback(), LEGACY)]
#[case(modern_conversation(), MODERN)]
fn no_stretch_of_a_correct_recording_raises_an_alarm(#[case] recording: String, #[case] revision: &str) {
    check(&recording, "--strict").expect(0, "1 pass");
    let (sandbox, lines) = (Sandbox::new(), recording.split_inclusive('\n').collect::<Vec<_>>());
    for start in 0..lines.len() {
        for end in start + 1..=lines.len() {
            sandbox.write(&format!("parts/{start}-{end}.jsonl"), lines[start..end].concat());
        }
    }
    for end in (1..recording.len()).step_by(37) {
        sandbox.write(&format!("parts/{end}-bytes.jsonl"), &recording[..end]);
    }
    for options in [String::new(), format!("--revision {revision}")] {
        let finished = sandbox.run(&format!("check parts --json result.json {options}"));
        assert!(finished.broken_rules().is_empty() && !finished.verdicts().contains("error"), "{}", finished.stdout);
        for error in finished.json["errors"].as_array().into_iter().flatten().filter_map(Value::as_str) {
            assert!(error.contains("nothing to judge") || error.contains("give --revision"), "{error}");
        }
    }
}

#[rstest]
fn conversations_may_follow_each_other_in_one_file(
    #[values(legacy_conversation(), after_fallback(), modern_conversation(), with_roots() + &ask(1))] first: String,
    #[values(legacy_conversation(), after_fallback(), modern_conversation())] second: String,
) {
    let recording = first + &second;
    assert_eq!(check(&recording, "--strict").expect(0, "").verdicts(), BTreeSet::from(["pass"]));
    let faulty = check(&(recording + &handshake(json!({})) + &listing(1, &["file:///a"])), "");
    assert_eq!(faulty.broken_rules(), BTreeSet::from(["roots/declare-at-initialize"]));
}

#[rstest]
#[case::not_json(with_roots() + "{\"from\":\"server\",\"text\":\"Listening…\"}\n" + &refusal(0, -32700).replace("\"id\":0", "\"id\":null"))]
#[case::null_id(with_roots() + &(ask(0) + &refusal(0, -32600)).replace("\"id\":0", "\"id\":null"))]
#[case::reused_id(with_roots() + &listing(1, &[]) + &ask(1) + &refusal(1, -32600))]
#[case::one_id_twice_at_once(with_roots() + &ask(1) + &listing(1, &[]) + &client(json!({"id": 1, "result": {"roots": []}})))]
#[case::bad_params(with_roots() + &server(json!({"id": 1, "method": "roots/list", "params": 1})) + &refusal(1, -32602))]
#[case::before_the_handshake(with_roots().replacen('\n', &format!("\n{}{}", ask(1), refusal(1, -32601)), 1))]
#[case::request_in_the_modern_era(modern_conversation() + &ask(1))]
fn what_the_server_does_wrong_never_fails_the_client(#[case] recording: String) {
    let finished = check(&recording, "");
    assert!(finished.expect(0, "").broken_rules().is_empty(), "{}", finished.stdout);
}

#[rstest]
#[case(String::new(), "", "nothing to judge")]
#[case(ask(1), "", "nothing to judge")]
#[case(ask(1), "--revision 2025-11-25", "nothing")]
#[case(with_roots() + "hello\n" + &ask(1), "", "log.jsonl:4: expected one JSON object")]
fn what_cannot_be_judged_exits_2(#[case] recording: String, #[case] options: &str, #[case] text: &str) {
    check(&recording, options).expect(2, text);
}

#[test]
fn the_audit_shows_changes_overlaps_and_breadth() {
    let lists = listing(1, &["file:///work", "file:///work/app"]) + &changed() + &listing(2, &["file:///home/ann"]);
    let finished = check(&(with_roots() + &lists + &changed() + &listing(3, &["file:///"])), "--strict");
    let entry = |entry: &Value| {
        let text = |key: &str| entry[key].as_str().unwrap_or_default();
        format!("{} {} {}", text("change"), text("uri"), text("note").split(": ").next().unwrap()).trim().to_owned()
    };
    let audit = finished.expect(0, "very broad").runs()[0]["audit"].as_array().unwrap();
    let expected = [
        "granted file:///work",
        "granted file:///work/app overlaps file:///work",
        "removed file:///work",
        "removed file:///work/app",
        "added file:///home/ann very broad",
        "removed file:///home/ann",
        "added file:/// very broad",
    ];
    assert_eq!(audit.iter().map(entry).collect::<Vec<_>>(), expected);
}
