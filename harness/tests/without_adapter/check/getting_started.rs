//! `init` and `serve --print-config HOST`.

use rstest::rstest;
use serde_json::{Value, json};

use crate::support::{PROGRAM, Sandbox};

#[rstest]
#[case("typescript", "npm install --prefix mine", "node_modules")]
#[case("python", "-m pip install -r", ".venv")]
#[case("rust", "cargo build --manifest-path", "target")]
fn init_gives_the_next_commands_and_a_workflow(#[case] language: &str, #[case] install: &str, #[case] ignored: &str) {
    const WORKFLOW: &str = ".github/workflows/mcp-proctor.yml";
    let sandbox = Sandbox::new();
    let with_ci = format!("init {language} mine --ci");
    sandbox.run(&format!("init {language} mine")).expect(0, install).expect(0, &with_ci);
    assert!(sandbox.read("mine/.gitignore").contains(ignored) && !sandbox.path(WORKFLOW).exists());

    assert_eq!(sandbox.run(&with_ci).expect(0, "").stdout.matches("Wrote").count(), 1);
    let workflow: Value = serde_saphyr::from_str(&sandbox.read(WORKFLOW)).unwrap();
    let script = |step: usize| workflow["jobs"]["conformance"]["steps"][step]["run"].as_str().unwrap();
    assert!(script(2).contains(install) && script(3).contains("--snapshots mine/snapshots"), "{workflow:#}");
    sandbox.run(&with_ci).expect(2, "exists already");
}

#[test]
fn init_keeps_a_gitignore_that_exists() {
    let sandbox = Sandbox::new();
    sandbox.write(".gitignore", "mine");
    sandbox.run("init python .").expect(0, "adapter.py");
    assert_eq!(sandbox.read(".gitignore"), "mine");
}

#[test]
fn each_host_gets_its_own_form_of_configuration() {
    let sandbox = Sandbox::new();
    let printed = |words: &str| sandbox.run(&format!("serve {words}")).expect(0, "").stdout.clone();
    let parsed = |words: &str| serde_json::from_str::<Value>(&printed(words)).unwrap();
    let program = json!(PROGRAM);
    let command = json!({"command": program, "args": ["serve", "--strict"]});
    assert_eq!(parsed("--print-config --strict"), json!({"mcpServers": {"proctor": command}}));
    assert_eq!(parsed("--strict --print-config=claude-desktop"), json!({"mcpServers": {"proctor": command}}));
    assert_eq!(parsed("--print-config Zed --strict"), json!({"context_servers": {"proctor": command}}));
    let typed = json!({"type": "stdio", "command": program, "args": ["serve"]});
    assert_eq!(parsed("--print-config vscode"), json!({"servers": {"proctor": typed}}));
    assert_eq!(
        printed("--print-config codex"),
        format!("[mcp_servers.proctor]\ncommand = {program}\nargs = [\"serve\"]\n")
    );

    let url = "http://127.0.0.1:8931/mcp";
    let over_http = |host: &str| format!("--transport http --port 8931 --print-config {host}");
    assert_eq!(parsed(&over_http("vscode")), json!({"servers": {"proctor": {"type": "http", "url": url}}}));
    assert_eq!(parsed(&over_http("zed")), json!({"context_servers": {"proctor": {"url": url}}}));
    assert_eq!(printed(&over_http("codex")), format!("[mcp_servers.proctor]\nurl = \"{url}\"\n"));
    sandbox.run(&format!("serve {}", over_http("claude-desktop"))).expect(2, "no `url`");
    sandbox.run("serve --transport sse --port 8931 --print-config codex").expect(2, "use --transport http");
}
