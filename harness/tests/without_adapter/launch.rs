//! `run --launch`. The client is this test binary, running only [`launched_client`].

use std::{collections::BTreeSet, io::Write, process::Command};

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use rstest::rstest;
use serde_json::{Value, json};

use super::{LEGACY, client::Client, verdicts_of};
use crate::support::{Finished, Sandbox};

/// Its settings are `name=value` arguments, which the test runner takes for filters that match nothing.
#[test]
#[ignore = "the other tests launch it as their client"]
fn launched_client() {
    let setting =
        |name: &str| std::env::args().find_map(|word| Some(word.strip_prefix(&format!("{name}="))?.to_owned()));
    let Some(habit) = setting("habit") else { return };
    let wanted = std::env::var("MCP_CONFORMANCE_PROTOCOL_VERSION").unwrap();
    let line = format!("{wanted} {}\n", std::env::var("MCP_CONFORMANCE_SCENARIO").unwrap());
    std::fs::File::options().create(true).append(true).open("launches").unwrap().write_all(line.as_bytes()).unwrap();
    let server = match setting("config") {
        Some(path) => {
            serde_json::from_slice::<Value>(&std::fs::read(path).unwrap()).unwrap()["mcpServers"]["proctor"].take()
        }
        None => json!({"command": setting("server"), "url": setting("url").or(std::env::args().next_back())}),
    };
    let revision = setting("only").unwrap_or(wanted);
    let mut client = match (server["command"].as_str(), server["url"].as_str().unwrap_or_default()) {
        (Some(command), _) => {
            let args = server["args"].as_array().into_iter().flatten().filter_map(Value::as_str);
            Client::stdio(Command::new(command).args(args).env_clear(), &revision)
        }
        (None, url) if url.ends_with("/sse") => Client::sse(url, &revision),
        (None, url) => Client::http(url, &revision),
    };
    let encode = |segment| utf8_percent_encode(segment, NON_ALPHANUMERIC).to_string();
    let workspace = setting("workspace");
    let workspace = workspace.as_ref().map(|path| path.split('/').map(encode).collect::<Vec<_>>().join("/"));
    client.roots = setting("root").or(workspace.map(|path| format!("file://{path}"))).into_iter().collect();
    if !client.connect() {
        std::process::exit(1);
    }
    match habit.as_str() {
        "connects" => {}
        "lists" => drop(client.request("tools/list", json!({}))),
        "calls" => assert_eq!(client.call("add_numbers"), "The sum of 1 and 2 is 3"),
        "prints" | "reports-an-error" => {
            writeln!(std::io::stdout(), "{}", client.call("add_numbers")).unwrap();
            client.close();
            std::process::exit(i32::from(habit != "prints"));
        }
        "reads-no-streams" | "copies-bytes" => {
            client.begin("tools/call", json!({"name": "add_numbers", "arguments": {"a": 1, "b": 2}}));
            let line = client.receive_text();
            if habit == "copies-bytes" {
                writeln!(std::io::stdout(), "{line}").unwrap();
            } else if !client.is_streaming {
                let response: Value = serde_json::from_str(&line).unwrap();
                writeln!(std::io::stdout(), "{}", response["result"]["content"][0]["text"]).unwrap();
            }
        }
        "leaves-after-answering" => {
            client.begin("tools/call", json!({"name": "add_numbers", "arguments": {"a": 1, "b": 2}}));
            let message = client.receive();
            client.answer(&message);
            if let Some(text) = message["result"]["content"][0]["text"].as_str() {
                writeln!(std::io::stdout(), "{text}").unwrap();
            }
        }
        "crashes" | "crashes-with-status-0" => {
            client.begin("tools/call", json!({"name": "add_numbers", "arguments": {"a": 1, "b": 2}}));
            client.receive();
            std::process::exit(if habit == "crashes" { 101 } else { 0 });
        }
        "dies-of-a-notification" => {
            client.begin("tools/call", json!({"name": "add_numbers", "arguments": {"a": 1, "b": 2}}));
            loop {
                let message = client.receive();
                if message["method"] == "notifications/roots/unknown" {
                    std::process::exit(101);
                }
                if message.get("result").is_some() {
                    break;
                }
                client.answer(&message);
            }
        }
        "calls-and-stays" | "stays" => {
            (habit != "stays").then(|| client.call("add_numbers"));
            loop {
                let request = client.receive();
                client.answer(&request);
            }
        }
        other => panic!("no habit {other}"),
    }
    client.close();
}

/// Also gives a line for each time that the client was started.
fn launch(options: &str, settings: &str) -> (Finished, Vec<String>) {
    let sandbox = Sandbox::new();
    let finished = launch_in(&sandbox, options, settings);
    (finished, sandbox.read("launches").lines().map(String::from).collect())
}

fn launch_in(sandbox: &Sandbox, options: &str, settings: &str) -> Finished {
    let mut command = sandbox.command(&format!("run --launch --json result.json {options} --"));
    command.arg(std::env::current_exe().unwrap()).env_remove("MCP_CONFORMANCE_SCENARIO");
    command.args(["--ignored", "--exact", "without_adapter::launch::launched_client"]).args(settings.split(' '));
    sandbox.finish(&mut command)
}

const ONE: &str = "--case roots/list-one --revision 2025-11-25";
const SOME: &str = "--case roots/list-one --case ping/answered --case roots/id-strings --case lifecycle/connect";

#[rstest]
#[case("url={url}", "", &["http"])]
#[case("appended", "", &["http"])]
#[case("server={server}", "", &["stdio"])]
#[case("config={config}", "", &["stdio", "http"])]
#[case("url={url}", "--transport sse", &["sse"])]
#[case("config={config}", "--transport sse", &["sse"])]
fn placeholders_decide_the_transports(#[case] server: &str, #[case] options: &str, #[case] transports: &[&str]) {
    let (finished, _) = launch(&format!("{SOME} {options}"), &format!("habit=calls {server}"));
    finished.expect(0, "mock 1");
    assert_eq!(finished.verdicts(), BTreeSet::from(["pass"]), "{}", finished.stdout);
    let used: BTreeSet<_> = finished.runs().iter().map(|run| run["transport"].as_str().unwrap()).collect();
    assert_eq!(used, transports.iter().copied().collect());
}

#[test]
fn the_variables_of_the_official_suite_are_set() {
    assert_eq!(launch(ONE, "habit=prints").1, ["2025-11-25 tools_call"]);
}

#[rstest]
#[case("--transport stdio -- client {url}", "needs {server} or {config}")]
#[case("--transport http -- client {server}", "needs {url} or {config}")]
#[case("-- client {url} {server}", "only one of them")]
#[case("-- ./no-such-client", "no such program")]
#[case("-- true", "never connected")]
#[case("-- false", "never connected")]
fn a_test_that_cannot_be_carried_out_exits_2(#[case] words: &str, #[case] text: &str) {
    Sandbox::new().run(&format!("run --launch {words}")).expect(2, text);
}

/// The command that repeats a finding names one case, so a case alone must get as far as it does after a probe.
#[rstest]
fn a_client_is_asked_in_whatever_way_it_allows(
    #[values("lists", "stays", "calls-and-stays")] habit: &str,
    #[values("--case roots/list-one", SOME)] cases: &str,
) {
    let (finished, _) =
        launch(&format!("{cases} --revision {LEGACY} --timeout 2s"), &format!("habit={habit} server={{server}}"));
    for run in finished.expect(0, "").runs() {
        let lacks_its_call = run["case"] == "lifecycle/connect" && habit != "calls-and-stays";
        assert_eq!(run["verdict"], if lacks_its_call { "not-observed" } else { "pass" }, "{}", finished.stdout);
    }
}

#[test]
fn a_client_that_only_connects_is_neither_failed_nor_passed_on_the_rest() {
    let options = format!("{SOME} --case roots/unknown-notification --revision {LEGACY}");
    let (finished, _) = launch(&options, "habit=connects server={server}");
    finished.expect(2, "declared roots, but they were never listed").expect(2, "add_numbers");
    assert_eq!(finished.verdicts(), BTreeSet::from(["not-observed"]), "{}", finished.stdout);
}

/// A case that is run alone must get the verdict that it gets after the control.
#[rstest]
#[case::answers_a_ping("calls", "http/sse-comments", "pass")]
#[case::prints_the_result("prints", "http/sse-comments", "pass")]
#[case::an_orderly_exit_is_no_crash("reports-an-error", "roots/list-one", "pass")]
#[case::no_sign_of_reading("copies-bytes", "lifecycle/connect", "not-observed")]
#[case::no_sign_under_a_twist("copies-bytes", "http/sse-reply", "not-observed")]
#[case::stopped_only_by_the_twist("reads-no-streams", "http/sse-reply", "fail")]
#[case::leaves_its_call_open("leaves-after-answering", "roots/list-one", "fail")]
#[case::a_hidden_crash("crashes-with-status-0", "roots/list-one", "fail")]
fn a_pass_needs_evidence(#[case] habit: &str, #[case] case: &str, #[case] verdict: &str) {
    let (finished, _) = launch(&format!("--case {case} --revision {LEGACY}"), &format!("habit={habit}"));
    assert_eq!(verdicts_of(&finished.json, case), [verdict], "{}", finished.stdout);
}

#[test]
fn the_closing_check_stays_out_of_snapshots() {
    let snapshot = |habit: &str| {
        let sandbox = Sandbox::new();
        let options = "--case http/sse-comments --snapshots snapshots --update";
        launch_in(&sandbox, options, &format!("habit={habit}")).expect(0, "");
        sandbox.read("snapshots/http/sse-comments.snap")
    };
    assert_eq!(snapshot("calls"), snapshot("prints"));
}

#[test]
fn each_transcript_alone_gives_the_live_verdict() {
    let mut verdicts = BTreeSet::new();
    let cases = "--case lifecycle/connect --case roots/list-one --case roots/list-many --case sampling/basic";
    let options = format!("{cases} --revision {LEGACY} --startup-timeout 2s --transcripts saved");
    let clients = [
        "habit=prints server={server} root=file:///work/app?x",
        "habit=crashes server={server}",
        "habit=calls server={server} only=2025-06-18",
        "habit=calls server=no-such-program unused={config}",
    ];
    for settings in clients {
        let sandbox = Sandbox::new();
        verdicts.extend(sandbox.assert_transcripts_give(&launch_in(&sandbox, &options, settings)));
    }
    assert_eq!(verdicts.len(), 6, "{verdicts:?}");
}

#[test]
fn a_client_that_exits_during_a_pause_ends_its_run() {
    let options = format!("--case roots/unknown-notification --revision {LEGACY}");
    launch(&options, "habit=dies-of-a-notification server={server}").0.expect(1, "exited with status 101");
}

#[test]
fn a_crash_is_one_finding() {
    let (finished, _) = launch(ONE, "habit=crashes config={config}");
    finished.expect(1, "exited with status 101");
    assert_eq!(finished.broken_rules(), BTreeSet::from(["lifecycle/no-crash"]));
}

#[rstest]
fn a_revision_that_is_turned_down_costs_one_launch(#[values("2025-06-18", "2026-07-28")] only: &str) {
    let (finished, launches) = launch(SOME, &format!("habit=calls only={only} server={{server}}"));
    for run in finished.expect(0, "").runs() {
        assert_eq!(run["verdict"], if run["revision"] == only { "pass" } else { "not-applicable" }, "{run}");
    }
    assert_eq!(launches.iter().filter(|line| !line.starts_with(only)).count(), 4);
}

#[test]
fn the_workspace_is_expected_among_the_roots() {
    let options = format!("{ONE} --strict --allow-root /elsewhere");
    launch(&options, "habit=prints workspace={workspace}").0.expect(0, "my%20app%20%231%20100%25%20na%C3%AFve");
    launch(&options, "habit=calls root=file:///elsewhere unused={workspace}").0.expect(1, "roots/list-is-current");
    launch(ONE, "habit=calls root=file://{workspace}").0.expect(1, "roots/uri-is-well-formed");
}

#[rstest]
#[case("file:///work/app", 0)]
#[case("file:///work/%61pp/src/", 0)]
#[case("file:///work/other/../app", 0)]
#[case("file:///work/app-secrets", 1)]
#[case("file:///work/app/../secrets", 1)]
#[case("file:///work/app/%2e%2E/secrets", 1)]
#[case("file:///work", 1)]
fn allow_root_goes_by_decoded_whole_segments(#[case] root: &str, #[case] status: i32) {
    let (finished, _) = launch(&format!("{ONE} --allow-root /work/app"), &format!("habit=prints root={root}"));
    finished.expect(status, if status == 0 { "1 pass" } else { "outside every --allow-root" });
}

#[test]
fn a_proxy_is_not_used_for_loopback() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&format!("run --launch {ONE} -- sh -c"));
    command.arg("echo $no_proxy > hosts").env("NO_PROXY", "example.com").env_remove("no_proxy");
    sandbox.finish(&mut command).expect(2, "never connected");
    assert_eq!(sandbox.read("hosts"), "example.com,127.0.0.1,localhost\n");
}
