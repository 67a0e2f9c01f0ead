//! `check`, on the logs of other programs.

use std::collections::BTreeSet;

use rstest::rstest;
use serde_json::{Value, json};

use super::{LEGACY, check, modern_conversation, samples::*};
use crate::support::{Finished, Sandbox};

const GOOD_ROOT: &str = "file:///work/app";
const BARE_PATH: &str = "/work/bare-path";

type Format = fn(&Conversation) -> String;

/// Checks all of `logs` in one process, as `logs/0.jsonl` and so on.
fn check_all(logs: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Finished {
    let sandbox = Sandbox::new();
    for (index, log) in logs.into_iter().enumerate() {
        sandbox.write(&format!("logs/{index}.jsonl"), log);
    }
    sandbox.run("check logs --json result.json")
}

fn as_saved_anywhere(text: &str) -> [Vec<u8>; 5] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        text.into(),
        text.replace('\n', "\r").into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
    ]
}

#[rstest]
#[case::plain(plain, LEGACY, "stdio")]
#[case::tee_both(tee_both, LEGACY, "stdio")]
#[case::tee_in(tee_in, LEGACY, "stdio")]
#[case::claude_server(claude_server, LEGACY, "stdio")]
#[case::claude_all(claude_all, LEGACY, "stdio")]
#[case::vscode(vscode, LEGACY, "stdio")]
#[case::inspector_protocol(inspector_protocol, LEGACY, "stdio")]
#[case::inspector_network(inspector_network, LEGACY, "http")]
#[case::har(har, LEGACY, "http")]
#[case::har_without_response_bodies(har_without_response_bodies, "2025-06-18", "http")]
#[case::har_of_old_transport(har_of_old_transport, "2024-11-05", "sse")]
fn a_clean_log_passes_and_a_bare_path_is_found_on_its_line(
    #[case] format: Format,
    #[case] revision: &str,
    #[case] transport: &str,
) {
    let clean = check_all(as_saved_anywhere(&format(&conversation(revision, GOOD_ROOT))));
    assert_eq!(clean.expect(0, "").runs().len(), 5);
    for run in clean.runs() {
        assert_eq!([&run["verdict"], &run["revision"], &run["transport"]], ["pass", revision, transport], "{run}");
        assert_eq!(run["audit"][0]["uri"], GOOD_ROOT);
    }
    assert_eq!(clean.json["client"]["name"], "naïve");

    let log = format(&conversation(revision, BARE_PATH));
    let lines: Vec<_> = log.lines().collect();
    let mut index = lines.iter().position(|line| line.contains(BARE_PATH)).unwrap();
    if lines[index].trim().starts_with("\"uri\"") {
        // The message is indented, and a finding names the line on which it begins.
        index = lines[..index].iter().rposition(|line| line.trim() == "\"response\": {").unwrap();
    }
    let faulty = check_all(as_saved_anywhere(&log));
    assert_eq!(faulty.expect(1, "").broken_rules(), BTreeSet::from(["roots/uri-is-file"]));
    assert_eq!(Vec::from_iter(faulty.findings().map(|finding| &finding["source"]["line"])), [index + 1; 5]);
    assert!(!faulty.json.to_string().contains("SECRET"));
}

#[test]
fn no_truncated_message_raises_an_alarm() {
    let twice = [conversation(LEGACY, GOOD_ROOT), conversation(LEGACY, GOOD_ROOT)].concat();
    let log = claude_server(&twice);
    let lines: Vec<_> = log.lines().collect();
    let with_one_cut = |index: usize| {
        let cut = lines[index].find(": {")? + 12;
        let line = format!("{}...[90 chars truncated]...", &lines[index][..cut]);
        Some([&lines[..index], &[&line], &lines[index + 1..]].concat().join("\n"))
    };
    let finished = check_all((0..lines.len()).filter_map(with_one_cut));
    assert_eq!(finished.expect(0, "1 message cut short or unreadable").runs().len(), twice.len());
    assert_eq!(finished.verdicts(), BTreeSet::from(["pass"]), "{}", finished.stdout);
}

#[test]
fn a_cut_that_leaves_valid_json_is_not_the_client_s_fault() {
    let log = claude_server(&conversation(LEGACY, "file:///work/...[412 chars truncated].../app"));
    check(&log, "").expect(0, "1 message cut short or unreadable, and not judged (the first at line 12)");
}

#[test]
fn a_fault_after_a_truncated_message_is_found() {
    let log = claude_server(&conversation(LEGACY, BARE_PATH)).replace("roots/list\"}", "ro...[9 chars truncated]...");
    assert_eq!(check(&log, "").expect(1, "log.jsonl:12").broken_rules(), BTreeSet::from(["roots/uri-is-file"]));
}

#[rstest]
fn round_trips_are_judged_from_the_client_s_side_alone(#[values(tee_in, tee_both, vscode)] format: Format) {
    let parse = |line: &str| {
        let line: Value = serde_json::from_str(line).unwrap();
        (if line["from"] == CLIENT { CLIENT } else { SERVER }, line["message"].clone())
    };
    let log = format(&modern_conversation().lines().map(parse).collect());
    assert_eq!(check(&log, "--strict").expect(0, "").verdicts(), BTreeSet::from(["pass"]));
    let faulty = check(&log.replace(GOOD_ROOT, BARE_PATH), "");
    assert_eq!(faulty.broken_rules(), BTreeSet::from(["roots/uri-is-file"]));
}

#[test]
fn a_refusal_in_one_direction_is_not_taken_for_the_server_s() {
    let mut refusing = conversation(LEGACY, GOOD_ROOT)[..4].to_vec();
    refusing[0].1["params"]["capabilities"] = json!({});
    refusing.insert(1, message(CLIENT, json!({"id": 1, "error": {"code": -32601, "message": "No"}})));
    check(&tee_in(&refusing), "--strict").expect(0, "1 message not judged");
}

/// Two sessions side by side, among a browser's other traffic.
fn busy_browser() -> Vec<Value> {
    let mut all = exchanges(&conversation(LEGACY, GOOD_ROOT), "s1");
    let other = |index: usize, changes: Value| {
        let mut exchange = all[index].clone();
        for (key, value) in changes.as_object().unwrap() {
            exchange[key] = value.clone();
        }
        exchange
    };
    let others = [
        other(2, json!({"responseStatus": 401, "responseBody": null})),
        other(2, json!({"responseStatus": 307, "responseBody": null})),
        other(1, json!({"method": "OPTIONS", "requestHeaders": {"accept": "*/*"}, "requestBody": null})),
        other(0, json!({"url": "https://notes.example/login", "requestBody": "pin=SECRET", "responseStatus": 404})),
        other(0, json!({"url": "https://chain.example/", "requestBody": r#"{"jsonrpc":"2.0","method":"eth_call"}"#})),
    ];
    all.splice(1..1, others);
    all.extend(exchanges(&conversation("2025-06-18", GOOD_ROOT), "s2"));
    all
}

#[test]
fn sessions_and_other_traffic_are_told_apart() {
    let finished = check(&har_of(&busy_browser()), "--strict");
    let revisions = Vec::from_iter(finished.expect(0, "").runs().iter().map(|run| run["revision"].as_str().unwrap()));
    assert_eq!(BTreeSet::from_iter(revisions), BTreeSet::from(["2025-06-18", LEGACY]));
    assert!(!finished.json.to_string().contains("SECRET"));
}

#[rstest]
#[case("Mcp-Session-Id", "http/echoes-session-id")]
#[case("MCP-Protocol-Version", "http/version-header-after-initialize")]
#[case("Accept", "http/post-accepts-both")]
fn a_missing_header_is_found(#[case] header: &str, #[case] rule: &str) {
    let mut exchanges = exchanges(&conversation(LEGACY, GOOD_ROOT), "s1");
    exchanges[2]["requestHeaders"].as_object_mut().unwrap().remove(header);
    assert_eq!(check(&har_of(&exchanges), "").expect(1, "").broken_rules(), BTreeSet::from([rule]));
}

#[test]
fn a_part_of_the_inspectors_view_may_lack_the_end_of_the_handshake() {
    let mut part = conversation(LEGACY, GOOD_ROOT);
    part.retain(|(_, message)| message["method"] != "notifications/initialized");
    assert_eq!(check(&inspector_protocol(&part), "").expect(0, "1 message cut short").verdicts(), ["pass"].into());
    check(&plain(&part), "").expect(1, "lifecycle/sends-initialized");
}

#[test]
fn a_log_that_cannot_be_judged_says_why() {
    let whole = conversation(LEGACY, GOOD_ROOT);
    let servers_side = tee_both(&whole.iter().filter(|(from, _)| *from == SERVER).cloned().collect());
    let summary = "2026-05-06T07:08:00.000Z [notes] [info] Message from client: method=\"initialize\" id=0 params\n";
    let formats = "HAR 1.2";
    let cases = [
        (servers_side, "no readable message from an MCP client"),
        (har_of(&[]), "no readable message from an MCP client"),
        (summary.to_owned(), "mcp-proctor tap"),
        (vscode(&Vec::new()), "Developer: Set Log Level"),
        (har(&whole).replace("\"status\": 202", "\"status\": \"ok\""), "status`: expected a whole number"),
        (har(&whole)[..100].to_owned(), "cut short in line 6"),
        ("2026-05-06 07:08:00.000 [info] Listening\n".to_owned(), formats),
        ("{\"level\":\"info\",\"msg\":\"Listening\"}\n".to_owned(), formats),
        ("{\n  \"mcpServers\": {}\n}\n".to_owned(), formats),
        ("[{\"a\": 1}]".to_owned(), formats),
        (format!("hello\n{}", plain(&whole)), "log.jsonl:1: expected one JSON object"),
        (plain(&whole).replacen("\"client\"", "null", 1), "log.jsonl:1: `from` is null"),
    ];
    for (log, text) in cases {
        check(&log, "").expect(2, text);
    }
}
