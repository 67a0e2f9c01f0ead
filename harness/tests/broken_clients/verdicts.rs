//! What each kind of breakage comes to.

use rstest::rstest;

use super::{TRAP, assert_only_trap, command, mock, run, run_of, sandbox, write_case};
use crate::support::Sandbox;

/// For tests in which no wait should run out, however busy the machine is.
const PATIENT: &str = "--timeout 60s";

#[rstest]
#[cfg_attr(unix, case("-- true", "exited with status 0 before it replied to hello"))]
#[cfg_attr(unix, case("-- false", "exited with status 1 before it replied to hello"))]
#[cfg_attr(unix, case("-- cat", "neither `ok` nor `error`"))]
#[cfg_attr(unix, case("--startup-timeout 200ms -- sleep 300", "did not reply to hello within 200ms"))]
#[cfg_attr(unix, case("--startup-timeout 200ms -- yes", "did not reply to hello within 200ms"))]
#[case("-- ./no-such-program", "there is no such program")]
#[case("--reference --case nothing/*", "no case matches `nothing/*`")]
#[case("--reference --case stdio/shutdown --transport http", "no run matches")]
fn a_test_that_cannot_begin_says_why(#[case] words: &str, #[case] reason: &str) {
    Sandbox::new().run(&format!("run {words}")).expect(2, reason);
}

#[test]
fn acknowledging_without_connecting_is_an_error() {
    run("never-connects", 1, "").expect(2, "the client never connected");
}

#[rstest]
#[case::only_the_core("")]
#[case::log_lines("logs")]
#[case::flood_of_stdout("flood-of-stdout")]
#[case::flood_of_stderr("flood-of-stderr")]
#[case::huge_number("huge-number")]
#[case::huge_id("huge-id")]
#[case::message_of_16_mib("large")]
#[case::connection_without_token("stranger")]
fn these_pass(#[case] quirk: &str, #[values("stdio", "http")] transport: &str) {
    assert_only_trap(run(quirk, 1, &format!("{PATIENT} --transport {transport}")).expect(0, ""), "pass");
}

#[test]
fn ten_thousand_roots_pass() {
    let sandbox = sandbox();
    write_case(&sandbox, TRAP, "{ many: 10000 }");
    let finished = sandbox.finish(&mut command(&sandbox, "", 1, &format!("{PATIENT} --transport stdio"), &[]));
    assert_only_trap(finished.expect(0, ""), "pass");
}

#[test]
fn what_the_adapter_does_not_list_is_not_applicable() {
    let sandbox = sandbox();
    let options = "--case sampling/basic --case roots/two-clients --transport stdio";
    let finished = sandbox.finish(&mut command(&sandbox, "", 1, options, &[]));
    assert_only_trap(finished.expect(0, ""), "pass");
    for case in ["sampling/basic", "roots/two-clients"] {
        assert_eq!(run_of(&finished, case)["verdict"], "not-applicable");
    }
}

#[rstest]
fn a_crash_fails_only_the_run_that_caused_it(
    #[values(1, 16)] parallel: usize,
    #[values("stdio", "http")] transport: &str,
) {
    let finished = run("crash", parallel, &format!("{PATIENT} --transport {transport}"));
    assert_only_trap(finished.expect(1, "exited with status 3"), "fail");
    assert_eq!(finished.broken_rules().len(), 1, "{}", finished.output());
    assert!(run_of(&finished, TRAP)["stderr"].as_str().unwrap().contains("last words"));
}

#[rstest]
#[case("invalid-utf8", 1, "fail", "jsonrpc/utf8")]
#[case("duplicate-keys", 0, "warn", "jsonrpc/no-duplicate-keys")]
#[case("deep", 2, "error", "nested deeper than the limit of 127 levels")]
#[case("endless", 2, "error", "from the client is longer than the limit of 32 MiB")]
#[case("endless-stdout", 2, "error", "a line on its stdout is longer than the limit of 32 MiB")]
fn bad_bytes_spoil_only_their_run(
    #[case] quirk: &str,
    #[case] status: i32,
    #[case] verdict: &str,
    #[case] text: &str,
    #[values("stdio", "http")] transport: &str,
) {
    let finished = run(quirk, 16, &format!("{PATIENT} --transport {transport}"));
    assert_only_trap(finished.expect(status, text), verdict);
    assert!(!finished.output().contains("within the timeout"), "{}", finished.output());
}

#[rstest]
#[case("flood", "stdio")]
#[case("flood-of-bytes", "stdio")]
#[case("flood-of-values", "stdio")]
#[case("flood-of-bodies", "http")]
fn a_flood_is_cut_off(#[case] quirk: &str, #[case] transport: &str) {
    let finished = run(quirk, 1, &format!("{PATIENT} --transport {transport}"));
    assert_only_trap(finished.expect(2, "more than the limit for one run"), "error");
}

#[rstest]
#[case("stops-reading", 1, "stdio")]
#[case("half-request", 1, "http")]
#[case("blocks", 1, "stdio")]
#[case("blocks", 16, "http")]
fn a_hang_fails_only_its_run(#[case] quirk: &str, #[case] parallel: usize, #[case] transport: &str) {
    let finished = run(quirk, parallel, &format!("--timeout 3s --startup-timeout 6s --transport {transport}"));
    assert_only_trap(finished.expect(1, "jsonrpc/answers-every-request"), "fail");
}

#[rstest]
fn credentials_are_never_written(#[values(true, false)] reference: bool) {
    let sandbox = sandbox();
    let options = "--transport http --transcripts out/transcripts --snapshots out/snapshots --update \
                   --junit out/junit.xml --markdown out/report.md --html out/report.html";
    let words = "run --reference=credentials,bare-path --case roots/list-one --transport sse --json result.json";
    let finished = match reference {
        true => sandbox.run(&format!("{words} {options}")),
        false => sandbox.finish(&mut command(&sandbox, "invalid-utf8", 1, options, &[])),
    };
    let (mut written, mut paths) = (finished.expect(1, "").output(), vec![sandbox.path("out")]);
    while let Some(path) = paths.pop() {
        match std::fs::read_dir(&path) {
            Ok(entries) => paths.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => written += &String::from_utf8_lossy(&std::fs::read(path).unwrap()),
        }
    }
    written += &sandbox.read("result.json");
    assert!(written.contains(r#""authorization":"Bearer <token 1>""#));
    assert!(!written.contains(mock::SECRET));
}

#[cfg(unix)]
#[test]
fn a_feature_that_hello_lists_for_one_transport_holds_only_there() {
    let hello = serde_json::json!({"id": 1, "ok": {
        "name": "small", "revisions": ["2025-11-25"], "transports": ["stdio", "http"], "parallel": 32,
        "on": {"http": {"features": ["roots"], "parallel": 1}},
    }});
    let adapter = format!("read -r hello; echo '{hello}'; exec \"$0\" reference-adapter");
    let sandbox = super::Sandbox::new();
    let mut command = sandbox.command("run --case roots/list-one --revision 2025-11-25 --json result.json -- sh -c");
    let finished = sandbox.finish(command.args([&adapter, crate::support::PROGRAM]));
    let verdict_on = |transport: &str| {
        let run = finished.runs().iter().find(|run| run["transport"] == transport);
        run.unwrap()["verdict"].clone()
    };
    assert_eq!([verdict_on("http"), verdict_on("stdio")], ["pass", "not-applicable"]);
}
