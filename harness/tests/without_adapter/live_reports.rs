//! What `serve` and `tap` keep on disk when a host connects more than once.

use rstest::rstest;
use serde_json::json;

use super::{LEGACY, client::Client, serve::Listening};
use crate::support::Sandbox;

const RULE: &str = "roots/uri-is-file";
const BARE_PATH: &str = "is a bare path";

/// Shakes hands, asks for roots, and answers the request with id 2.
const SERVER: &str = r#"read -r line
echo '{"jsonrpc":"2.0","id":1,"result":{"protocolVersion":"2025-11-25","capabilities":{"tools":{}},"serverInfo":{"name":"s","version":"1"}}}'
read -r line
echo '{"jsonrpc":"2.0","id":"r","method":"roots/list"}'
while read -r line; do case $line in *tools/list*) echo '{"jsonrpc":"2.0","id":2,"result":{"tools":[]}}';; esac; done"#;

/// A connection that gives one root, lists the tools and makes no call.
fn list_only(sandbox: &Sandbox, words: &str, root: &str, last_message: Option<serde_json::Value>) {
    let mut command = sandbox.command(words);
    if words.starts_with("tap") {
        command.args(["--", "sh", "-c", SERVER]);
    }
    let mut client = Client::stdio(&mut command, LEGACY);
    client.roots = vec![root.to_owned()];
    assert!(client.connect());
    let request = client.receive();
    client.answer(&request);
    client.request("tools/list", json!({}));
    if let Some(message) = last_message {
        client.send(message);
    }
    client.close();
}

#[rstest]
fn a_list_only_connection_does_not_hide_a_failure(
    #[values("tap", "serve")] command: &str,
    #[values("--html", "--json", "--markdown", "--junit")] option: &str,
) {
    let (sandbox, words) = (Sandbox::new(), format!("{command} {option} report"));
    list_only(&sandbox, &words, "file:///work/app", None);
    list_only(&sandbox, &words, "/work/app", None);
    let failing = sandbox.read("report");
    assert!(failing.contains(BARE_PATH), "{failing}");

    let reply_to_nothing = json!({"id": "unknown", "result": {}});
    for last_message in [None, Some(reply_to_nothing)] {
        list_only(&sandbox, &words, "file:///work/app", last_message);
        assert!(sandbox.read("report") == failing);
    }
    let mode = std::os::unix::fs::MetadataExt::mode(&sandbox.path("report").metadata().unwrap());
    assert_eq!(mode & 0o777, 0o600);
}

#[test]
fn one_listener_keeps_a_failure_until_a_later_call_shows_the_rule_kept() {
    let sandbox = Sandbox::new();
    let server = Listening::start(&sandbox, "http");
    for (root, tool, is_shown) in
        [("/work/app", "run_checks", true), ("", "show_verdict", true), ("file:///work/app", "run_checks", false)]
    {
        let mut client = Client::http(&server.url, LEGACY);
        client.roots = vec![root.to_owned()];
        if root.is_empty() {
            client.capabilities = json!({});
        }
        assert!(client.connect());
        client.call(tool);
        assert_eq!(sandbox.read("result.json").contains(BARE_PATH), is_shown, "{root}");
    }
}

#[rstest]
fn the_baseline_is_updated_without_any_report(#[values("tap", "serve")] command: &str) {
    let sandbox = Sandbox::new();
    let words = format!("{command} --transcripts saved --baseline known.yaml --update-baseline");
    list_only(&sandbox, &words, "/work/app", None);
    assert!(sandbox.read("known.yaml").contains(RULE));
}
