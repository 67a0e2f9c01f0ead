//! Authorization under `--launch`. The client is the reference, with the credentials that the official suite would give.

use rstest::rstest;
use serde_json::json;

use super::{LEGACY, MODERN, verdicts_of};
use crate::support::{PROGRAM, Sandbox};

const CASE: &str = "auth-ext/client-secret";

/// `"$1"` is the `connect` command, in which `CONTEXT` stands for the credentials under the adapter protocol's names.
const SCRIPT: &str = r#"
    client=$(echo "$MCP_CONFORMANCE_CONTEXT" | sed 's/client_id/id/; s/client_secret/secret/')
    exec "$0" reference-host "$(echo "$1" | sed "s|\"CONTEXT\"|${client:-null}|")"
"#;

#[rstest]
#[case::its_own_revision(LEGACY, "pass")]
#[case::a_revision_that_it_does_not_speak(MODERN, "not-applicable")]
fn a_client_passes_only_if_its_token_gets_it_connected(#[case] revision: &str, #[case] verdict: &str) {
    let auth = json!({"browser": "", "grant": "client_credentials", "client": "CONTEXT"});
    let connect = json!({"revision": LEGACY, "server": {"transport": "http", "url": "{url}"}, "auth": auth});
    let sandbox = Sandbox::new();
    let line = format!("run --launch --json result.json --case {CASE} --revision {revision} -- sh -c");
    let finished = sandbox.finish(sandbox.command(&line).args([SCRIPT, PROGRAM, &connect.to_string()]));
    assert_eq!(verdicts_of(&finished.json, CASE), [verdict], "{}", finished.output());
}

#[test]
fn a_client_that_exits_with_a_demand_for_https_is_not_applicable_for_that_reason() {
    const REFUSES: &str = r#"
        case $MCP_CONFORMANCE_SCENARIO in auth/*) echo "OAuth requires HTTPS" >&2; exit 1;; esac
        exec "$0" reference-host "$1"
    "#;
    let connect = json!({"revision": LEGACY, "server": {"transport": "http", "url": "{url}"}});
    let sandbox = Sandbox::new();
    let line = format!("run --launch --json result.json --case auth/code-flow --revision {LEGACY} -- sh -c");
    let finished = sandbox.finish(sandbox.command(&line).args([REFUSES, PROGRAM, &connect.to_string()]));
    assert_eq!(verdicts_of(&finished.json, "auth/code-flow"), ["not-applicable"]);
    assert!(finished.json.to_string().contains("refuses plain HTTP"), "{}", finished.output());
}
