//! `serve`, with the test as the host.

use std::{
    collections::BTreeSet,
    io::{BufRead, BufReader},
    process::{Child, ChildStderr, Stdio},
};

use rstest::rstest;
use serde_json::{Value, json};

use super::{
    LEGACY, MODERN, await_result,
    client::{Client, http},
    verdicts_of,
};
use crate::support::Sandbox;

/// A server on a port, which ends when this is dropped.
pub struct Listening {
    child: Child,
    pub url: String,
    _stderr: BufReader<ChildStderr>,
}

impl Listening {
    pub fn start(sandbox: &Sandbox, transport: &str) -> Listening {
        let mut command = sandbox.command(&format!("serve --transport {transport} --json result.json"));
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut stderr = BufReader::new(child.stderr.take().unwrap());
        let line = (&mut stderr).lines().map(Result::unwrap).find(|line| line.contains("http://127.0.0.1:")).unwrap();
        Listening { child, url: line.split('"').nth(3).unwrap().to_owned(), _stderr: stderr }
    }
}

impl Drop for Listening {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn host(sandbox: &Sandbox, options: &str, revision: &str) -> Client {
    let mut client = Client::stdio(&mut sandbox.command(&format!("serve {options}")), revision);
    assert!(client.connect());
    client
}

fn result(sandbox: &Sandbox) -> Value {
    serde_json::from_str(&sandbox.read("result.json")).unwrap()
}

fn run_all_checks(client: &mut Client) -> String {
    let mut texts = std::iter::repeat_with(|| client.call("run_checks")).take(10);
    texts.find(|text| !text.contains("call run_checks again")).expect("the checks come to an end")
}

#[rstest]
#[case("stdio", "2024-11-05")]
#[case("stdio", LEGACY)]
#[case("stdio", MODERN)]
#[case("http", "2025-03-26")]
#[case("http", LEGACY)]
#[case("http", MODERN)]
#[case("sse", "2024-11-05")]
fn a_correct_host_passes(#[case] transport: &str, #[case] revision: &str, #[values(true, false)] has_roots: bool) {
    let sandbox = Sandbox::new();
    let server = (transport != "stdio").then(|| Listening::start(&sandbox, transport));
    let mut client = match &server {
        None => Client::stdio(&mut sandbox.command("serve --json result.json"), revision),
        Some(server) if transport == "sse" => Client::sse(&server.url, revision),
        Some(server) => Client::http(&server.url, revision),
    };
    if !has_roots {
        client.capabilities = json!({});
    }
    assert!(client.connect());
    let tools = client.request("tools/list", json!({}));
    let names: Vec<_> = tools["tools"].as_array().unwrap().iter().map(|tool| &tool["name"]).collect();
    assert_eq!(names, ["add_numbers", "run_checks", "check_roots_change", "show_verdict"]);
    run_all_checks(&mut client);
    let text = client.call("show_verdict");
    assert!(text.contains("mock 1") && text.contains("file:///work/app") == has_roots, "{text}");
    let result = result(&sandbox);
    for run in result["runs"].as_array().unwrap() {
        assert!(run["revision"] == revision && run["transport"] == transport, "{run}");
        assert!(run["verdict"] == "pass" || run["verdict"].as_str().unwrap().starts_with("not-"), "{text}");
        assert!(run["verdict"] == "pass" || run["reason"].is_string(), "{run}");
        assert_ne!(run["reason"], "call the tool run_checks", "{run}");
    }
    assert_eq!(verdicts_of(&result, "roots/list-one"), [if has_roots { "pass" } else { "not-applicable" }]);
    assert_eq!(verdicts_of(&result, "roots/list-many"), [if has_roots { "not-observed" } else { "not-applicable" }]);
    assert_eq!(client.close(), server.is_none().then_some(0));
}

#[rstest]
fn a_fault_is_told_in_the_chat_and_found_again_in_the_transcript(#[values(LEGACY, MODERN)] revision: &str) {
    let sandbox = Sandbox::new();
    let mut client = host(&sandbox, "--transcripts saved", revision);
    client.roots = vec!["/work/app".to_owned()];
    assert!(client.call("run_checks").contains("FAIL roots/uri-is-file"));
    assert_eq!(client.close(), Some(1));
    let checked = sandbox.run("check saved --json result.json");
    assert_eq!(checked.expect(1, "").broken_rules(), BTreeSet::from(["roots/uri-is-file"]));
}

#[rstest]
#[case::announced(LEGACY, true, true, "roots/list-changed", "pass")]
#[case::not_announced(LEGACY, true, false, "roots/list-changed", "fail")]
#[case::not_promised(LEGACY, false, false, "roots/change-unannounced", "pass")]
#[case::no_such_notification(MODERN, false, false, "roots/change-between-calls", "pass")]
fn a_change_of_roots_is_judged(
    #[case] revision: &str,
    #[case] promises: bool,
    #[case] announces: bool,
    #[case] case: &str,
    #[case] verdict: &str,
) {
    let sandbox = Sandbox::new();
    let mut client = Client::stdio(&mut sandbox.command("serve --json result.json --timeout 3s"), revision);
    if !promises {
        client.capabilities = json!({"roots": {}});
    }
    assert!(client.connect());
    assert!(client.call("check_roots_change").starts_with("Ask the user"));
    assert!(client.call("check_roots_change").starts_with("The roots have not changed"));
    client.roots = vec!["file:///work/other".to_owned()];
    if announces {
        client.send(json!({"method": "notifications/roots/list_changed"}));
    }
    let text = client.call("check_roots_change");
    assert!(["The roots changed", "added", "removed"].iter().all(|word| text.contains(word)), "{text}");
    assert_eq!(text.contains("roots/notify-on-change"), verdict == "fail", "{text}");
    client.call("check_roots_change");
    client.close();
    assert_eq!(verdicts_of(&result(&sandbox), case), [verdict]);
}

#[test]
fn a_host_that_leaves_in_mid_question_is_not_failed() {
    let sandbox = Sandbox::new();
    let mut client = host(&sandbox, "--json result.json", LEGACY);
    assert_eq!(client.receive()["method"], "roots/list");
    assert_eq!(client.close(), Some(0));
    assert_eq!(verdicts_of(&result(&sandbox), "roots/list-after-handshake"), ["not-observed"]);
}

#[test]
fn a_case_that_is_cut_off_does_not_pass() {
    let sandbox = Sandbox::new();
    let mut client = host(&sandbox, "--case roots/id-strings --json result.json", LEGACY);
    client.begin("tools/call", json!({"name": "run_checks"}));
    let first = client.receive();
    client.answer(&first);
    client.receive();
    assert_eq!(verdicts_of(&await_result(&sandbox, "file:///work/app"), "roots/id-strings"), ["not-observed"]);
}

#[test]
fn a_trial_connection_drops_nothing_from_the_baseline() {
    let sandbox = Sandbox::new();
    sandbox.write("known.yaml", "known:\n- { rule: jsonrpc/valid-envelope, reason: my own words }\n");
    host(&sandbox, "--baseline known.yaml --update-baseline --json result.json", LEGACY).close();
    assert!(sandbox.read("known.yaml").contains("my own words"));
}

#[cfg(unix)]
#[test]
fn a_configuration_cannot_hold_a_name_that_is_not_text() {
    use std::os::unix::ffi::OsStrExt;
    let sandbox = Sandbox::new();
    let name = std::ffi::OsStr::from_bytes(b"r\xff.html");
    sandbox.finish(sandbox.command("serve --print-config --html").arg(name)).expect(2, "is not UTF-8");
}

#[test]
fn the_report_is_whole_after_a_kill() {
    let sandbox = Sandbox::new();
    let mut client = host(&sandbox, "--json result.json --html report.html", LEGACY);
    client.call("show_verdict");
    client.begin("tools/call", json!({"name": "run_checks"}));
    client.receive();
    drop(client);
    assert_eq!(verdicts_of(&await_result(&sandbox, "file:///work/app"), "roots/list-after-handshake"), ["pass"]);
    assert!(sandbox.read("report.html").contains("</html>"));
}

#[rstest]
fn a_probe_never_overwrites_a_real_result(
    #[values("--json", "--html")] option: &str,
    #[values(LEGACY, MODERN)] revision: &str,
) {
    // The earlier client leaves the server's first requests waiting, which must not become a finding on a busy machine.
    let (sandbox, options) = (Sandbox::new(), format!("--timeout 10m {option} report"));
    let mut earlier = host(&sandbox, &options, revision);
    let mut real = host(&sandbox, &options, revision);
    real.call("show_verdict");
    real.close();
    let stored = sandbox.read("report");
    host(&sandbox, &options, revision).close();
    for probe in [&mut earlier, &mut host(&sandbox, &options, revision)] {
        for method in ["tools/list", "prompts/list", "resources/list", "resources/templates/list"] {
            probe.request(method, json!({}));
        }
        probe.close();
    }
    assert_eq!(sandbox.run(&format!("serve {options}")).status, 2);
    assert!(sandbox.read("report") == stored);
    let mut later = host(&sandbox, &options, revision);
    later.call("run_checks");
    assert!(sandbox.read("report") != stored);
}

#[rstest]
#[case("https://example.com", 403)]
#[case("http://localhost.example.com", 403)]
#[case("null", 403)]
#[case("http://localhost:6274", 200)]
fn only_a_local_origin_is_served(#[case] origin: &str, #[case] status: u16) {
    let sandbox = Sandbox::new();
    let server = Listening::start(&sandbox, "http");
    let ping = r#"{"jsonrpc":"2.0","id":1,"method":"ping"}"#;
    assert_eq!(http("POST", &server.url, &format!("Origin: {origin}\r\n"), ping).status, status);
}

#[test]
fn one_listener_serves_hosts_of_both_eras_in_turn() {
    let sandbox = Sandbox::new();
    let server = Listening::start(&sandbox, "http");
    for revision in [LEGACY, MODERN, "2025-06-18"] {
        let mut client = Client::http(&server.url, revision);
        assert!(client.connect());
        let text = run_all_checks(&mut client);
        assert!(!text.contains("FAIL") && !text.contains("WARN"), "{text}");
    }
    assert_eq!(verdicts_of(&result(&sandbox), "roots/list-one"), ["pass"; 3]);
}

#[test]
fn the_printed_configuration_works_from_any_directory() {
    let sandbox = Sandbox::new();
    let entry = |words| {
        serde_json::from_str::<Value>(&sandbox.run(words).expect(0, "").stdout).unwrap()["mcpServers"]["proctor"].take()
    };
    let stdio = entry("serve --print-config --json result.json --html=report.html");
    let args = stdio["args"].as_array().unwrap().iter().filter_map(Value::as_str);
    let mut command = std::process::Command::new(stdio["command"].as_str().unwrap());
    let mut client = Client::stdio(command.args(args).current_dir(sandbox.path("tmp")), LEGACY);
    assert!(client.connect());
    client.call("show_verdict");
    assert!(sandbox.path("result.json").exists() && sandbox.path("report.html").exists());
    let wanted = json!({"type": "http", "url": "http://127.0.0.1:8931/mcp"});
    assert_eq!(entry("serve --print-config --transport http --port 8931"), wanted);
    sandbox.run("serve --print-config --transport http").expect(2, "needs --port");
}

#[rstest]
fn a_later_client_gets_a_verdict_of_its_own(#[values(LEGACY, MODERN)] revision: &str) {
    let sandbox = Sandbox::new();
    let server = Listening::start(&sandbox, "http");
    for (root, is_faulty) in [("/work/app", true), ("file:///work/app", false)] {
        let mut client = Client::http(&server.url, revision);
        client.roots = vec![root.to_owned()];
        assert!(client.connect());
        let text = client.call("run_checks");
        assert_eq!(text.contains("roots/uri-is-file"), is_faulty, "{text}");
        assert_eq!(result(&sandbox).to_string().contains("is a bare path"), is_faulty);
    }
}

#[rstest]
fn a_case_with_more_rounds_than_one_call_takes_is_finished(#[values(LEGACY, MODERN)] revision: &str) {
    let sandbox = Sandbox::new();
    let steps = "  - ask: roots/list\n".repeat(20);
    sandbox.write("mine/long.yaml", format!("title: Long\nclient: {{ roots: [project] }}\nsteps:\n{steps}"));
    let mut client = host(&sandbox, "--cases mine --case mine/long --json result.json", revision);
    let calls = (1..10).find(|_| !client.call("run_checks").contains("more to run"));
    assert_eq!(calls, Some(if revision == MODERN { 3 } else { 1 }));
    client.close();
    assert_eq!(verdicts_of(&result(&sandbox), "mine/long"), ["pass"]);
}

#[cfg(unix)]
#[rstest]
fn a_report_cannot_go_into_the_stream(
    #[values("serve --json /dev/stdout", "tap --html /dev/stdout -- cat")] words: &str,
) {
    let finished = Sandbox::new().run(words);
    finished.expect(2, "is the stream to the client");
    assert_eq!(finished.stdout, "");
}

#[test]
fn a_browsers_preflight_is_answered_and_not_judged() {
    let sandbox = Sandbox::new();
    let server = Listening::start(&sandbox, "http --allow-origin https://app.example.com");
    let mut client = Client::http(&server.url, LEGACY);
    assert!(client.connect());
    let asking = "Origin: https://app.example.com\r\nAccess-Control-Request-Method: POST\r\n\
                  Access-Control-Request-Headers: mcp-session-id\r\n";
    let preflight = http("OPTIONS", &server.url, asking, "");
    assert_eq!(preflight.status, 204);
    assert_eq!(preflight.header("access-control-allow-origin"), Some("https://app.example.com"));
    assert_eq!(preflight.header("access-control-allow-headers"), Some("mcp-session-id"));
    client.call("show_verdict");
    assert_eq!(verdicts_of(&result(&sandbox), "serve/connection"), ["pass"]);
}
