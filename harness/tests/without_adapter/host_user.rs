//! What the harness does as a host's user: setting it up, being its browser, answering it and prompting again.

use serde_json::{Value, json};

use super::{
    LEGACY,
    host::{recipe, sandbox_with},
    verdicts_of,
};
use crate::support::Finished;

fn run(recipe: &Value, options: &str) -> Finished {
    sandbox_with(recipe).run(&format!("run --host host.yaml --json result.json --revision {LEGACY} {options}"))
}

#[test]
fn a_set_up_command_shares_the_home_of_the_host() {
    let mut recipe = recipe(r#"test -f ~/ready && exec "$@""#);
    recipe["setup"] = json!([["touch", "{home}/ready"]]);
    assert_eq!(run(&recipe, "--case lifecycle/connect").expect(0, "").verdicts(), ["pass"].into());

    recipe["setup"] = json!([["sh", "-c", "echo no licence; exit 3"]]);
    run(&recipe, "--case lifecycle/connect").expect(2, "command `sh` exited with status 3").expect(2, "no licence");
}

#[test]
fn without_a_login_in_its_recipe_a_host_is_told_what_is_missing() {
    let finished = run(&recipe(r#"exec "$@""#), "--case auth/code-flow --case roots/uri-non-ascii");
    finished.expect(2, "it needs `login` in the host's recipe");
    assert!(!finished.stdout.contains("adapter"), "{}", finished.stdout);
}

#[rstest::rstest]
#[case::opened(r#"xdg-open "${0%/mcp}/opened-$answer"; sleep 1"#)]
#[case::printed(r#"echo "Open ${0%/mcp}/opened-$answer?redirect_uri=a to log in"; sleep 5"#)]
#[case::printed_after_another(
    r#"xdg-open "${0%/mcp}/first?redirect_uri=a"; echo "${0%/mcp}/first?redirect_uri=a ${0%/mcp}/opened-$answer?redirect_uri=a"; sleep 8"#
)]
fn a_login_gets_its_answer_and_a_browser(#[case] opening: &str) {
    // The page is on the server's origin, so the transcript shows that it was opened.
    let script = format!("printf 'Go on? '; read -r answer; {opening}; exit 1");
    let mut recipe = recipe(r#"exec "$@""#);
    recipe["network"] = true.into();
    recipe["login"] = json!({"command": ["sh", "-c", script, "{url}"], "answers": {"Go on?": "yes"}});
    let sandbox = sandbox_with(&recipe);
    sandbox.run(&format!("run --host host.yaml --case auth/code-flow --revision {LEGACY} --transcripts raw"));
    assert!(sandbox.read(&format!("raw/auth--code-flow.{LEGACY}.http.jsonl")).contains("/opened-yes"));
}

#[test]
fn a_login_can_be_given_a_port() {
    let mut recipe = recipe(r#"exec "$@""#);
    recipe["network"] = true.into();
    recipe["login"] = json!({"command": ["sh", "-c", "echo listening on $0.; exit 1", "{port}"]});
    let sandbox = sandbox_with(&recipe);
    sandbox.run(&format!("run --host host.yaml --case auth/code-flow --revision {LEGACY} --transcripts raw"));
    let transcript = sandbox.read(&format!("raw/auth--code-flow.{LEGACY}.http.jsonl"));
    let port = transcript.rsplit("listening on ").next().and_then(|rest| rest.split('.').next()).unwrap();
    assert!(port.parse::<u16>().is_ok(), "{transcript}");
}

#[test]
fn the_browser_opens_nothing_beyond_loopback() {
    crate::support::Sandbox::new().run("browser file:///page.html").expect(2, "only pages on loopback");
}

#[test]
fn a_host_that_is_restarted_is_started_twice_in_one_home() {
    let sandbox =
        sandbox_with(&recipe(r#"echo start >>~/starts; wc -l <~/starts | tr -d ' ' | sed 's/^/launch /'; exec "$@""#));
    sandbox.write("mine/again.yaml", "{title: t, steps: [do: call, do: restart, do: call]}");
    let options = format!("--cases mine --case mine/again --revision {LEGACY} --transcripts raw --json result.json");
    let finished = sandbox.run(&format!("run --host host.yaml {options}"));
    assert_eq!(verdicts_of(&finished.json, "mine/again"), ["pass"], "{}", finished.output());
    assert!(sandbox.read(&format!("raw/mine--again.{LEGACY}.stdio.jsonl")).contains("launch 2"));
}

/// Speaks just enough ACP, and starts the reference host for each prompt.
const ACP: &str = r#"
    read -r _; echo '{"id":1,"result":{"protocolVersion":1}}'
    read -r _; echo '{"id":2,"result":{"sessionId":"s"}}'
    id=3
    while read -r _; do "$@" </dev/null >&2; echo "{\"id\":$id,\"result\":{\"stopReason\":\"end_turn\"}}"; id=$((id + 1)); done
"#;

#[test]
fn a_host_that_speaks_acp_is_prompted_again() {
    let mut recipe = recipe(r#"exec "$@""#);
    run(&recipe, "--case host/next-prompt").expect(2, "it needs `turns` in the host's recipe");

    let mut command = recipe["command"].clone();
    command[2] = ACP.into();
    recipe["turns"] = json!({"protocol": "acp", "command": command});
    let finished = run(&recipe, "--case host/next-prompt --transport http");
    assert_eq!(verdicts_of(&finished.json, "host/next-prompt"), ["pass"], "{}", finished.output());
}

#[test]
fn an_error_in_the_opening_of_acp_is_shown() {
    let mut recipe = recipe(r#"exec "$@""#);
    let script = r#"read -r _; echo '{"id":1,"error":{"code":-32000,"message":"No account"}}'"#;
    recipe["turns"] = json!({"protocol": "acp", "command": ["sh", "-c", script]});
    run(&recipe, "--case host/next-prompt").expect(2, "answered initialize with the error").expect(2, "No account");
}

#[test]
fn the_requests_to_the_model_can_be_saved() {
    let sandbox = sandbox_with(&recipe(r#"exec "$@""#));
    let options = format!("--case lifecycle/connect --revision {LEGACY} --transport stdio --model-requests seen");
    sandbox.run(&format!("run --host host.yaml {options}")).expect(0, "");
    let first = sandbox.read(&format!("seen/lifecycle--connect.{LEGACY}.stdio.model-request-1.json"));
    assert!(first.contains("proctor__add_numbers"), "{first}");
}
