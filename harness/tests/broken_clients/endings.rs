//! However a command ends, its reports are written and nothing of it is left.

use std::process::{Command, Stdio};

use rstest::rstest;

use super::{TRAP, assert_no_files, assert_only_trap, command, run_of, sandbox};
use crate::support::{PROGRAM, Sandbox, eventually, signal};

/// Starts the adapter so that it ignores SIGTERM and has descendants, and notes their process ids in `pids`.
/// Only on Linux can the harness find those that begin a session of their own.
const UNRULY: [&str; 4] = [
    "sh",
    "-c",
    r#"trap '' TERM; echo $$ >>pids
       (sleep 300 & echo $! >>pids)
       if [ "$(uname)" = Linux ]; then (setsid sh -c 'sleep 300 & echo $! >>pids; wait' & echo $! >>pids); fi
       exec "$@""#,
    "sh",
];

#[track_caller]
fn assert_nothing_left(sandbox: &Sandbox) {
    assert_no_files(sandbox);
    eventually("every process is gone", || sandbox.read("pids").lines().all(|pid| !signal("0", pid)));
}

#[rstest]
#[case("lingers", 0, "pass")]
#[case("crash", 1, "fail")]
fn no_process_outlives_the_command(#[case] quirk: &str, #[case] status: i32, #[case] verdict: &str) {
    let sandbox = sandbox();
    let finished = sandbox.finish(&mut command(&sandbox, quirk, 1, "--transport stdio", &UNRULY));
    assert_only_trap(finished.expect(status, ""), verdict);
    assert_nothing_left(&sandbox);
}

#[rstest]
fn a_signal_keeps_the_runs_that_had_finished(#[values("INT", "TERM", "HUP")] name: &str) {
    let sandbox = sandbox();
    let wrong = "title: Fails\nclient: { roots: [app] }\nsteps:\n  - ask: roots/list\n    \
                 answer: { error: $present }\n    rule: jsonrpc/answers-every-request\n";
    sandbox.write("cases/own/a.yaml", wrong);
    let options = "--transport http --timeout 200s --jobs 1 --transcripts out --junit junit.xml";
    let mut command = command(&sandbox, "blocks", 1, options, &UNRULY);
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // With one job, `a` is over before `b` begins.
    eventually("two runs are over", || sandbox.path("out/own--b.2025-11-25.http.jsonl").exists());
    assert!(signal(name, &child.id().to_string()));
    let finished = sandbox.collect(child.wait_with_output().unwrap());
    finished.expect(2, "interrupted");
    assert_eq!(run_of(&finished, "own/a")["verdict"], "fail");
    assert_eq!(run_of(&finished, "own/b")["verdict"], "pass");
    assert!(finished.runs().iter().all(|run| run["case"] != TRAP));
    assert!(sandbox.read("junit.xml").contains("own/b"));
    assert_nothing_left(&sandbox);
}

#[test]
fn an_adapter_that_does_not_start_again_keeps_the_runs_so_far() {
    let sandbox = sandbox();
    let once = ["sh", "-c", r#"mkdir started && exec "$@""#, "sh"];
    let finished = sandbox.finish(&mut command(&sandbox, "crash", 1, "--transport http --jobs 1", &once));
    finished.expect(2, "before it replied to hello");
    assert_eq!(run_of(&finished, "own/b")["verdict"], "pass");
    assert_eq!(run_of(&finished, TRAP)["verdict"], "not-observed");
}

#[test]
fn a_child_from_before_the_command_is_left_alone() {
    let sandbox = Sandbox::new();
    let script = r#"mkfifo pipe; cat <pipe & exec "$0" run --reference --case roots/list-one --transport http >pipe"#;
    let mut shell = Command::new("sh");
    shell.args(["-c", script, PROGRAM]).current_dir(sandbox.path(""));
    sandbox.finish(&mut shell).expect(0, "4 pass");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_and_the_other_reports_are_written() {
    let sandbox = sandbox();
    let finished = sandbox.finish(&mut command(&sandbox, "", 1, "--transport http --junit /dev/full", &[]));
    assert_only_trap(finished.expect(2, "cannot write /dev/full: No space left on device"), "pass");
}

#[test]
fn a_closed_stdout_is_an_error_and_the_reports_are_written() {
    let (sandbox, (_, writer)) = (sandbox(), std::io::pipe().unwrap());
    let finished = sandbox.finish(command(&sandbox, "", 1, "--transport http", &[]).stdout(writer));
    assert_only_trap(finished.expect(2, "cannot write to standard output"), "pass");
    assert_no_files(&sandbox);
}
