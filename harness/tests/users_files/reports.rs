use rstest::rstest;

use super::ONE_CELL;
#[cfg(unix)]
use crate::support::PROGRAM;
use crate::support::Sandbox;

const RULE: &str = "roots/uri-is-file";

#[test]
fn report_renders_a_result_as_run_did() {
    let sandbox = Sandbox::new();
    let outputs = |to| format!("--json {to}/r.json --junit {to}/r.xml --markdown {to}/r.md --html {to}/r.html");
    let run = sandbox.run(&format!("run --reference=bare-path --case roots/list-one {ONE_CELL} {}", outputs("run")));
    assert!(!run.expect(1, RULE).stdout.contains("::error"));
    assert_eq!(sandbox.run(&format!("report run/r.json {}", outputs("again"))).expect(0, "").stdout, run.stdout);
    for (name, mark) in [("r.json", "\"fail\""), ("r.xml", "<failure"), ("r.md", "### "), ("r.html", "<html")] {
        let text = sandbox.read(&format!("run/{name}"));
        assert!(text.contains(RULE) && text.contains(mark), "{text}");
        assert_eq!(sandbox.read(&format!("again/{name}")), text);
    }
}

#[cfg(unix)]
#[test]
fn a_secret_in_the_command_is_in_no_file_and_the_command_still_repeats_the_run() {
    const SECRET: &str = "sk-not-a-real-key";
    let sandbox = Sandbox::new();
    let script = format!(
        "echo \"logged in with $2\" >&2\n[ \"$2\" = {SECRET} ] && exec '{PROGRAM}' reference-adapter bare-path"
    );
    sandbox.write("adapter.sh", script);
    let files = "--json result.json --junit r.xml --markdown r.md --html r.html --baseline b.yaml --update-baseline";
    let finished =
        sandbox.run(&format!("run --case roots/list-one {ONE_CELL} {files} -- sh adapter.sh --api-key {SECRET}"));
    assert!(!finished.expect(0, RULE).output().contains(SECRET));
    for name in ["result.json", "r.xml", "r.md", "r.html", "b.yaml"] {
        assert!(!sandbox.read(name).contains(SECRET), "{name}");
    }
    let repeat = finished.runs()[0]["repeat"].as_str().unwrap().replacen("mcp-proctor", &format!("'{PROGRAM}'"), 1);
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &repeat]).current_dir(sandbox.path("")).env("API_KEY", SECRET);
    sandbox.finish(&mut shell).expect(1, RULE);
}

#[test]
fn show_has_methods_statuses_headers_and_whole_messages() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("run --reference --case roots/list-many {ONE_CELL} --json r.json")).expect(0, "");
    let shown = sandbox.run("show r.json --case roots/* --transport http");
    for text in ["client → POST /mcp\n", " mcp-protocol-version: 2025-11-25\n", "server ← HTTP 202\n"] {
        shown.expect(0, text);
    }
    sandbox.run("show r.json --case roots/list-mny").expect(2, "did you mean `roots/list-many`?");
    sandbox.run("show r.json --transport stdio").expect(2, "has no run of");
}

#[test]
fn show_raw_has_a_message_that_is_otherwise_shortened() {
    let sandbox = Sandbox::new();
    let message = format!(r#"{{"jsonrpc":"2.0","id":1,"method":"ping","params":{{"a":"{}"}}}}"#, "x".repeat(700));
    sandbox.write("log.jsonl", format!(r#"{{"from":"client","message":{message}}}"#));
    sandbox.run("check --revision 2025-11-25 log.jsonl --show-content --json r.json").expect(0, "");
    assert!(!sandbox.run("show r.json").expect(0, "x…").stdout.contains(&message));
    sandbox.run("show r.json --raw").expect(0, &message);
}

#[test]
fn name_is_what_reports_call_the_client() {
    let words = format!("run --reference --case ping/answered {ONE_CELL} --name nightly --json result.json");
    assert_eq!(Sandbox::new().run(&words).expect(0, "1 run of nightly").json["client"]["name"], "nightly");
}

#[test]
fn report_compares_several_results() {
    let sandbox = Sandbox::new();
    for (variant, name) in [("", "good"), ("bare-path", "bad")] {
        let mut result =
            sandbox.run(&format!("run --reference={variant} --case roots/list-one {ONE_CELL} --json result.json")).json;
        result["client"]["name"] = format!("{name}-client").into();
        sandbox.write(&format!("{name}.json"), result.to_string());
    }
    let terminal =
        sandbox.run("report good.json bad.json --markdown r.md --html r.html --junit r.xml").expect(0, "").output();
    for text in [terminal, sandbox.read("r.md"), sandbox.read("r.html"), sandbox.read("r.xml")] {
        assert!(["good-client", "bad-client", RULE].iter().all(|word| text.contains(word)), "{text}");
    }
    sandbox.run("report good.json bad.json --json both.json").expect(2, "--json holds the result of one client");
}

#[rstest]
#[case(
    "{\n\"format\": 1,\n\"runs\": 3}",
    "r.json:3:9: this is not a result that --json wrote: `runs`: expected a list"
)]
#[case("{\"format\": 2}", "r.json: it is in format 2")]
fn report_names_what_it_cannot_read(#[case] text: &str, #[case] message: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("r.json", text);
    sandbox.run("report r.json").expect(2, message);
}

#[test]
fn on_github_findings_and_mismatches_are_annotated() {
    let sandbox = Sandbox::new();
    let mut command =
        sandbox.command(&format!("run --reference=bare-path --case roots/list-one {ONE_CELL} --snapshots snaps"));
    let finished = sandbox.finish(command.env("GITHUB_ACTIONS", "true"));
    for text in [RULE, "is missing"] {
        assert!(
            finished.stdout.lines().any(|line| line.starts_with("::error") && line.contains(text)),
            "{}",
            finished.stdout
        );
    }
}

#[rstest]
#[case("typescript", "adapter.mjs", "package.json")]
#[case("Python", "adapter.py", "requirements.txt")]
#[case("rust", "src/main.rs", "Cargo.toml")]
fn init_overwrites_nothing(#[case] language: &str, #[case] source: &str, #[case] manifest: &str) {
    let sandbox = Sandbox::new();
    sandbox.write(&format!("taken/{manifest}"), "mine");
    sandbox.run(&format!("init {language} taken")).expect(2, "exists already");
    assert!(sandbox.read(&format!("taken/{manifest}")) == "mine" && !sandbox.path("taken").join(source).exists());
    sandbox.run(&format!("init {language} free")).expect(0, "mcp-proctor run -- ");
    assert!(sandbox.read(&format!("free/{source}")).contains("roots.change"));
}
