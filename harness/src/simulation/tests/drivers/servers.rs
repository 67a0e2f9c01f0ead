//! Cases with `servers`.

use rstest::rstest;

use crate::{
    outcome::{Run, Verdict},
    reference::edit::Edit,
    report::snapshot::{Surroundings, rendition},
    simulation::{
        Through::{self, *},
        WORKSPACE, broken_rules, case, cell, cells, from_text, inline_case, judge, play_through, schemas, to_text,
    },
    transcript::Entry,
};

const HTTP: &str = "http 2025-11-25";

/// Both servers have `add_numbers`, so the host has to tell their tools apart.
const TWO_SERVERS: &str = "
title: t
servers: { files: { tools: [{ name: read, inputSchema: { type: object } }] } }
client: { servers: [main, files] }
steps:
  - { do: call, server: files, rule: test/own }
  - do: call
  - { do: { request: { params: { name: read } } }, server: files }
  - { ask: roots/list, server: files }
";

/// Plays a case, and checks that its saved transcript gets the same verdict and findings.
#[track_caller]
pub fn play(through: Through, yaml: &str, on: &str, edits: &[Edit], seed: u64) -> (Run, Vec<Entry>) {
    let (run, entries) = play_through(through, &inline_case(yaml), cell(on), edits.to_vec(), seed);
    let saved = judge(&from_text(&to_text(&entries)), schemas());
    assert_eq!((saved.verdict, broken_rules(&saved)), (run.verdict, broken_rules(&run)));
    (run, entries)
}

/// The correct client passes in every cell of the case that the driver reaches.
#[track_caller]
pub fn assert_passes(through: Through, yaml: &str) {
    for cell in cells(&inline_case(yaml)) {
        for seed in 0..3 {
            let (run, entries) = play(through, yaml, &cell.to_string(), &[], seed);
            let problem = format!("{cell}, seed {seed}: {:?} {:?}", broken_rules(&run), run.reason);
            assert!(run.verdict == Verdict::Pass, "{problem}\n{}", to_text(&entries));
        }
    }
}

pub fn snapshot(yaml: &str, entries: &[Entry]) -> String {
    rendition(entries, &inline_case(yaml), &Surroundings { workspace: WORKSPACE, bait: "/bait" })
}

#[test]
fn a_correct_host_uses_two_servers() {
    assert_passes(Host, TWO_SERVERS);
}

#[test]
fn a_host_that_calls_the_wrong_server_fails() {
    let calls_main = Edit::Requests(|request, _| {
        if request.message["method"] == "tools/call" {
            request.url = request.url.replace("peers-0-1", "peers-0-0");
        }
    });
    let (run, _) = play(Host, TWO_SERVERS, "http 2026-07-28", &[calls_main], 0);
    assert!(broken_rules(&run).contains("test/own"), "{:?}", run.reason);
}

#[test]
fn a_host_that_sends_one_server_the_session_id_of_another_fails() {
    let shares_id = Edit::Requests(|request, memory| {
        let Some((_, id)) = request.headers.iter_mut().find(|(name, _)| name == "mcp-session-id") else { return };
        let mut notes = memory.shared_notes.borrow_mut();
        *id = notes["first id"].as_str().unwrap_or(id).to_owned();
        notes["first id"] = id.as_str().into();
    });
    let (run, _) = play(Host, TWO_SERVERS, HTTP, &[shares_id], 0);
    assert_eq!(run.verdict, Verdict::Fail);
    assert!(run.findings.iter().any(|finding| finding.message.contains("another Mcp-Session-Id")));
}

#[test]
fn the_closing_check_reaches_a_server_that_no_step_uses() {
    let yaml = "{title: t, servers: {files: {}}, client: {servers: [main, files]}, steps: [{do: call}]}";
    let never_calls_files = Edit::Requests(|request, _| {
        request.is_withheld = request.message["method"] == "tools/call" && request.url.contains("peers-0-1");
    });
    let (run, _) = play(Host, yaml, HTTP, &[never_calls_files], 0);
    assert!(broken_rules(&run).contains("lifecycle/stays-usable"), "{:?}", run.reason);
}

#[test]
fn a_host_goes_on_with_one_server_when_another_restarts() {
    let steps = "[{do: call, server: files}, {disrupt: restart, server: files}, {do: call}]";
    assert_passes(
        Host,
        &format!("{{title: t, servers: {{files: {{}}}}, client: {{servers: [main, files]}}, steps: {steps}}}"),
    );
}

#[rstest]
#[case("main", "")]
#[case("files", "servers: {files: {}},")]
fn the_second_client_gets_the_server_that_it_names(#[case] name: &str, #[case] servers: &str) {
    let yaml = format!(
        "{{title: t, {servers} other: {{servers: [{name}]}}, steps: [
            {{offer: {{tools: [{{name: late, inputSchema: {{type: object}}}}]}}, server: {name}, other: true}},
            {{do: {{request: {{method: tools/list}}}}, as: list}},
            {{await: list, rule: test/own, returns: {{ok: {{tools: {{$contains: {{name: late}}}}}}}}}}]}}"
    );
    let (run, _) = play(Adapter, &yaml, HTTP, &[], 0);
    assert_eq!(run.verdict, if name == "main" { Verdict::Pass } else { Verdict::Fail });
}

#[rstest]
#[case(Adapter, Verdict::NotApplicable, "an adapter's client has one")]
#[case(Launch, Verdict::NotObserved, "it needs several servers")]
#[case(Proxy, Verdict::NotApplicable, "the application's work")]
fn a_driver_with_one_server_says_so(#[case] through: Through, #[case] verdict: Verdict, #[case] reason: &str) {
    let (run, _) = play(through, TWO_SERVERS, HTTP, &[], 0);
    assert_eq!(run.verdict, verdict);
    assert!(run.reason.as_ref().unwrap().contains(reason), "{:?}", run.reason);
}

#[test]
fn only_a_case_with_servers_names_them() {
    let (run, entries) = play(Host, TWO_SERVERS, HTTP, &[], 0);
    assert!(run.conversation.iter().any(|line| line.text.starts_with("[files] {")));
    let transcript = to_text(&entries);
    assert!(transcript.contains(r#""format":3"#) && transcript.contains(r#""server":1,"from":"client""#));
    let lines = snapshot(TWO_SERVERS, &entries);
    assert!(lines.contains("client → [files] tools/call") && lines.contains("client → [main] tools/call"), "{lines}");

    let two_clients = case("roots/two-clients");
    let (run, entries) = play_through(Adapter, &two_clients, cell(HTTP), Vec::new(), 0);
    assert!(run.conversation.iter().all(|line| !line.text.contains("[main]")));
    let transcript = to_text(&entries);
    assert!(transcript.contains(r#""format":2"#) && transcript.contains(r#""peer":1,"from""#));
    assert!(!transcript.contains(r#""server":1"#) && !transcript.contains(r#""servers""#));
}
