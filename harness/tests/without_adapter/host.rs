//! `run --host`, and `{model}` in a launched command. The host is the reference client.

use rstest::rstest;
use serde_json::{Value, json};

use super::{LEGACY, verdicts_of};
use crate::support::{PROGRAM, Sandbox};

const RUN: &str = "run --host host.yaml --json result.json";

/// The recipe of a host that starts as `sh -c SCRIPT`, where `"$@"` is the reference host.
pub fn recipe(script: &str) -> Value {
    let connect = json!({"auto": true, "server": "{entry}", "model": "{model}"});
    json!({
        "name": "mine",
        "command": ["sh", "-c", script, "sh", PROGRAM, "reference-host", connect],
        "version": ["echo", "Mine v1.2.3."],
        "server": {
            "stdio": {"transport": "stdio", "command": "{server}", "args": []},
            "http": {"transport": "http", "url": "{url}"},
        },
    })
}

pub fn sandbox_with(recipe: &Value) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("host.yaml", recipe.to_string());
    sandbox
}

#[rstest]
#[case("servers", "{servers}", "pass")]
#[case("server", "{entry}", "not-observed")]
fn a_host_gets_several_servers_if_its_recipe_can_name_them(
    #[case] key: &str,
    #[case] value: &str,
    #[case] verdict: &str,
    #[values("stdio", "http")] transport: &str,
) {
    let mut recipe = recipe(r#"exec "$@""#);
    recipe["command"][6] = json!({"auto": true, key: value, "model": "{model}"});
    let sandbox = sandbox_with(&recipe);
    let steps = "[{do: call, server: files, rule: mine/calls-files}, {do: call}]";
    let case = format!("{{title: t, servers: {{files: {{}}}}, client: {{servers: [main, files]}}, steps: {steps}}}");
    sandbox.write("mine/two.yaml", case);
    let finished =
        sandbox.run(&format!("{RUN} --cases mine --case mine/two --revision {LEGACY} --transport {transport}"));
    let runs = finished.runs().iter().filter(|run| run["case"] == "mine/two");
    assert_eq!(Vec::from_iter(runs.map(|run| &run["verdict"])), [verdict], "{}", finished.output());
}

/// Shared, there is one launch for the control, one for the trial and one for the five cases.
#[rstest]
#[case("", 3)]
#[case("--jobs 1", 6)]
fn runs_share_a_launch_unless_there_is_one_job(
    #[case] jobs: &str,
    #[case] launches: usize,
    #[values("stdio", "http")] transport: &str,
) {
    let mut recipe = recipe(r#"echo >>"$LAUNCHES"; exec "$@""#);
    recipe["command"][6] = json!({"auto": true, "servers": "{servers}", "model": "{model}"});
    recipe["env"] = json!({"LAUNCHES": "{here}/launches"});
    recipe["writable"] = json!(["{here}"]);
    let sandbox = sandbox_with(&recipe);
    let cases = ["arguments", "content", "instructions", "schema", "tool-error"].map(|it| format!("--case host/{it}"));
    let options = format!("{} --revision {LEGACY} --transport {transport} {jobs}", cases.join(" "));
    sandbox.run(&format!("{RUN} --strict {}", options.trim_end())).expect(0, "5 pass");
    assert_eq!(sandbox.read("launches").lines().count(), launches);
}

#[test]
fn a_host_that_uses_only_its_first_server_is_told_why_it_shares_no_launch() {
    let mut recipe = recipe(r#"test "$NAMES" = proctor || echo "$NAMES" >>"$SEEN"; exec "$@""#);
    recipe["env"] = json!({"CONFIG": "{config}", "NAMES": "{names}", "SEEN": "{here}/seen"});
    recipe["writable"] = json!(["{here}"]);
    let sandbox = sandbox_with(&recipe);
    let cases = "--case host/content --case host/instructions --case host/schema --case host/tool-error";
    let finished = sandbox.run(&format!("{RUN} --strict {cases} --revision {LEGACY} --transport http"));
    finished.expect(0, "4 pass").expect(0, "Runs got a launch each");
    assert!(sandbox.read("seen").starts_with("proctor,proctor_1,proctor_2,"));
}

#[test]
fn a_host_plays_what_its_model_can_on_the_revisions_that_it_offers() {
    let cases = "--case host/content --case stdio/shutdown --case http/delete --case roots/list-changed";
    let finished = sandbox_with(&recipe(r#"exec "$@""#)).run(&format!("{RUN} --strict {cases}"));
    finished.expect(0, "mine 1.2.3");
    let played = finished.runs().iter().filter(|run| run["verdict"] == "pass");
    let played: Vec<_> =
        played.map(|run| format!("{} {} {}", run["case"], run["revision"], run["transport"])).collect();
    let expected = [
        "host/content 2025-11-25 stdio",
        "host/content 2026-07-28 stdio",
        "http/delete 2025-11-25 http",
        "stdio/shutdown 2025-11-25 stdio",
        "stdio/shutdown 2026-07-28 stdio",
    ];
    assert_eq!(played.join("\n").replace('"', ""), expected.join("\n"));
    // A probe is planned on both transports.
    assert_eq!(verdicts_of(&finished.json, "roots/list-changed"), ["not-applicable"; 2]);
}

#[test]
fn a_file_in_the_workspace_is_each_launchs_own() {
    let mut recipe = recipe(r#"sleep 0.2; exec "$1" "$2" "$(cat connect.json)""#);
    recipe["files"] = json!({"{workspace}/connect.json": recipe["command"][6]});
    let cases = "--case host/content --case host/tool-error --case host/instructions";
    let finished = sandbox_with(&recipe).run(&format!("{RUN} --jobs 3 {cases} --revision {LEGACY}"));
    assert_eq!(finished.expect(0, "").verdicts(), ["pass"].into());
}

#[test]
fn what_the_model_misses_is_found() {
    let sandbox = sandbox_with(&recipe(r#"exec "$@" hides-tool-errors"#));
    let finished = sandbox.run(&format!("{RUN} --strict --case host/tool-error --revision {LEGACY}"));
    finished.expect(1, "the model is not told the text of the error").expect(1, "--host=host.yaml");
}

#[test]
fn a_host_is_not_held_to_roots_that_it_was_never_given() {
    let mut recipe = recipe(r#"exec "$@""#);
    recipe["command"][6]["roots"] = json!([{"uri": "file:///", "path": "/"}]);
    let finished = sandbox_with(&recipe).run(&format!("{RUN} --strict --case roots/list-one --revision {LEGACY}"));
    finished.expect(0, "2 pass");
}

#[test]
fn a_host_that_is_stopped_while_it_connects_breaks_the_rule_of_the_case() {
    let sandbox = sandbox_with(&recipe(r#"exec "$@" stderr-is-fatal"#));
    let finished = sandbox.run(&format!("{RUN} --case stdio/stderr-noise --revision {LEGACY}"));
    assert_eq!(Vec::from_iter(finished.broken_rules()), ["stdio/tolerates-stderr"], "{}", finished.stdout);
}

#[test]
fn a_host_has_a_fresh_home_and_none_of_the_users_environment() {
    let script =
        r#"echo "$(cat ~/a/settings.json) [$USERS_KEY] $OWN_KEY" >>"$SEEN"; echo >>~/a/settings.json used; exec "$@""#;
    let mut recipe = recipe(script);
    recipe["env"] = json!({"OWN_KEY": "unused", "SEEN": "{here}/seen"});
    recipe["writable"] = json!(["{here}"]);
    recipe["files"] = json!({"{home}/a/settings.json": {"updates": false}});
    let sandbox = sandbox_with(&recipe);
    let mut command = sandbox.command(&format!("{RUN} --case lifecycle/connect --revision {LEGACY}"));
    sandbox.finish(command.env("USERS_KEY", "secret").env("HOME", sandbox.path("home"))).expect(0, "2 pass");
    assert_eq!(sandbox.read("seen"), "{\"updates\":false} [] unused\n".repeat(2));
    assert_eq!(std::fs::read_dir(sandbox.path("tmp")).unwrap().count(), 0);
}

#[rstest]
#[case("echo Please log in; exit 3", "neither connected to the server nor called the model", "  Please log in")]
#[case(
    r#""$1" "$2" "$(echo "$3" | sed 's,/model",/nowhere",')""#,
    "never called the model",
    "/nowhere/v1/messages, which got 404"
)]
fn a_host_that_cannot_be_tested_is_told_what_it_did(#[case] script: &str, #[case] problem: &str, #[case] deed: &str) {
    sandbox_with(&recipe(script)).run(RUN).expect(2, problem).expect(2, deed);
}

#[rstest]
#[case("codex", "there is no such program on PATH; try `npm install --global @openai/codex`")]
#[case("codx", "there is no built-in host `codx`; did you mean `codex`?")]
#[case("none.yaml", "none.yaml")]
fn a_missing_host_is_an_error(#[case] host: &str, #[case] text: &str) {
    let sandbox = Sandbox::new();
    sandbox.finish(sandbox.command(&format!("run --host {host}")).env("PATH", sandbox.path("tmp"))).expect(2, text);
}

#[test]
fn a_launched_command_with_a_model_is_tested_as_a_host() {
    let sandbox = Sandbox::new();
    let connect = json!({"server": {"transport": "http", "url": "{url}"}, "model": "{model}"});
    let mut command = sandbox.command(&format!("run --launch --case host/schema --revision {LEGACY} --"));
    command.args([PROGRAM, "reference-host", &connect.to_string(), "strips-schemas"]);
    sandbox.finish(&mut command).expect(0, "lacks or changes `pattern`");
}
