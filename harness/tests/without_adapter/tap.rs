//! `tap`, in front of servers that are shell scripts.

use std::{
    io::{BufRead, BufReader, ErrorKind, Read, Write},
    os::unix::process::ExitStatusExt,
    process::{Child, Command, Stdio},
};

use rstest::rstest;
use serde_json::json;

use super::{LEGACY, await_result, client::Client, verdicts_of};
use crate::support::Sandbox;

/// Shakes hands, asks for roots, and says no more.
const ASKS: &str = r#"read -r line
echo '{"jsonrpc":"2.0","id":1,"result":{"protocolVersion":"2025-11-25","capabilities":{},"serverInfo":{"name":"s","version":"1"}}}'
read -r line
echo '{"jsonrpc":"2.0","id":"r","method":"roots/list"}'
while read -r line; do :; done"#;

fn tap(sandbox: &Sandbox, options: &str, script: &str) -> Command {
    let mut command = sandbox.command(&format!("tap --json result.json {options} -- sh -c"));
    command.arg(script);
    command
}

fn kill(signal: &str, child: &Child) {
    Command::new("sh").args(["-c", &format!("kill {signal} {}", child.id())]).status().unwrap();
}

#[test]
fn bytes_stderr_and_the_exit_status_pass_unchanged() {
    let sandbox = Sandbox::new();
    let bytes = [&b"{ \"a\" : 1 }\r\n\n\xff\x00\n"[..], &vec![b'x'; 300_000], b"\nno newline"].concat();
    sandbox.write("input", &bytes);
    let input = std::fs::File::open(sandbox.path("input")).unwrap();
    let output = tap(&sandbox, "", "cat; printf 'a log' >&2; exit 7").stdin(input).output().unwrap();
    assert!(output.stdout == bytes);
    assert_eq!((&*output.stderr, output.status.code()), (&b"a log"[..], Some(7)));
}

#[rstest]
#[case("trap 'exit 42' TERM; echo; while :; do sleep 0.05; done", "-TERM", (Some(42), None))]
#[case("trap 'exit 43' USR1; echo; while :; do sleep 0.05; done", "-USR1", (Some(43), None))]
#[case("echo; exec sleep 60", "-TERM", (None, Some(15)))]
fn signals_reach_the_server(#[case] script: &str, #[case] signal: &str, #[case] ending: (Option<i32>, Option<i32>)) {
    let sandbox = Sandbox::new();
    let mut child = tap(&sandbox, "", script).stdout(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    kill(signal, &child);
    let status = child.wait().unwrap();
    assert_eq!((status.code(), status.signal()), ending);
}

#[test]
fn a_server_that_closes_its_stdout_and_lives_on_is_seen_to() {
    let sandbox = Sandbox::new();
    let mut child = tap(&sandbox, "", "echo last; exec sleep 30 >&-").stdout(Stdio::piped()).spawn().unwrap();
    let mut output = String::new();
    child.stdout.take().unwrap().read_to_string(&mut output).unwrap();
    kill("-TERM", &child);
    assert_eq!((&*output, child.wait().unwrap().signal()), ("last\n", Some(15)));
}

#[test]
fn a_server_that_closes_its_stdin_and_lives_on_is_seen_to() {
    let sandbox = Sandbox::new();
    let mut child = tap(&sandbox, "", "exec sleep 30 <&-").stdin(Stdio::piped()).spawn().unwrap();
    let refusal = child.stdin.take().unwrap().write_all(&vec![b'x'; 4 << 20]).unwrap_err();
    kill("-TERM", &child);
    assert_eq!((refusal.kind(), child.wait().unwrap().signal()), (ErrorKind::BrokenPipe, Some(15)));
}

#[test]
fn a_server_that_does_not_start_is_named() {
    Sandbox::new().run("tap -- ./no-such-server").expect(2, "cannot start the server");
}

#[rstest]
#[case("file:///work/app", "pass")]
#[case("file:///etc", "fail")]
fn the_report_is_whole_after_a_kill(#[case] root: &str, #[case] verdict: &str) {
    let sandbox = Sandbox::new();
    let mut client = Client::stdio(&mut tap(&sandbox, "--allow-root /work --transcripts saved", ASKS), LEGACY);
    client.roots = vec![root.to_owned()];
    assert!(client.connect());
    let request = client.receive();
    client.answer(&request);
    await_result(&sandbox, root);
    client.send(json!({"id": 2, "method": "ping"}));
    drop(client);
    assert_eq!(verdicts_of(&await_result(&sandbox, root), "tap/connection"), [verdict]);
    assert_eq!(verdicts_of(&sandbox.run("check saved --json result.json").json, "tap/connection"), [verdict]);
}

#[test]
fn an_overdue_request_fails_until_it_is_answered() {
    let sandbox = Sandbox::new();
    let mut client = Client::stdio(&mut tap(&sandbox, "--timeout 200ms", ASKS), LEGACY);
    assert!(client.connect());
    let result = await_result(&sandbox, "was not answered within the timeout");
    assert_eq!(verdicts_of(&result, "tap/connection"), ["fail"]);
    let request = client.receive();
    client.answer(&request);
    assert_eq!(verdicts_of(&await_result(&sandbox, "file:///work/app"), "tap/connection"), ["pass"]);
    assert_eq!(client.close(), Some(0));
}

#[test]
fn a_client_that_leaves_before_a_request_is_overdue_is_not_failed() {
    let sandbox = Sandbox::new();
    let mut client = Client::stdio(&mut tap(&sandbox, "--timeout 60s", ASKS), LEGACY);
    assert!(client.connect());
    client.receive();
    client.close();
    assert_eq!(verdicts_of(&await_result(&sandbox, "never listed"), "tap/connection"), ["pass"]);
}
