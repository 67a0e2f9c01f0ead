use std::collections::BTreeSet;

use rstest::rstest;
use serde_json::{Value, json};

use super::{Problems, is_exhaustive, sampled_cells, seeds};
use crate::{
    outcome::Verdict,
    protocol::Cell,
    reference::{
        quirks, {self},
    },
    simulation::{case, cases, cell, play, play_with_edits, traffic::Traffic},
};

const CALL: &str = "tools/call";
const LIST_CHANGED: &str = "notifications/roots/list_changed";

const CONNECT: &str = "lifecycle/connect";
const LIST: &str = "roots/list-one";

const STDIO: &str = "stdio 2025-11-25";
const HTTP: &str = "http 2025-11-25";
const MODERN: &str = "stdio 2026-07-28";

/// A run in which a quirk shows, and how to tell that it did.
struct Sign {
    quirk: &'static str,
    case: &'static str,
    cell: Cell,
    shows: fn(&Traffic) -> bool,
}

fn sign(quirk: &'static str, case: &'static str, cell_name: &str, shows: fn(&Traffic) -> bool) -> Sign {
    Sign { quirk, case, cell: cell(cell_name), shows }
}

fn signs() -> Vec<Sign> {
    vec![
        sign("probes-first", CONNECT, STDIO, |sent| sent.all("server/discover").len() == 1),
        sign("offers-modern-version", CONNECT, STDIO, |sent| {
            sent.first("initialize")["params"]["protocolVersion"] == "2026-07-28"
        }),
        sign("string-ids", CONNECT, STDIO, |sent| sent.first(CALL)["id"].is_string()),
        sign("ids-from-zero", CONNECT, STDIO, |sent| sent.first("initialize")["id"] == 0),
        sign("huge-ids", CONNECT, STDIO, |sent| sent.first(CALL)["id"].as_u64() > Some(1 << 63)),
        sign("always-flags-changes", LIST, MODERN, |sent| {
            let meta = &sent.first(CALL)["params"]["_meta"];
            meta["io.modelcontextprotocol/clientCapabilities"]["roots"]["listChanged"] == true
        }),
        sign("announces-twice", "roots/list-changed", STDIO, |sent| sent.all(LIST_CHANGED).len() == 2),
        sign("announces-once", "roots/change-in-succession", STDIO, |sent| sent.all(LIST_CHANGED).len() == 1),
        sign("empty-params", CONNECT, STDIO, |sent| sent.first("notifications/initialized")["params"] == json!({})),
        sign("pings", CONNECT, STDIO, |sent| sent.all("ping").len() == 1),
        sign("lists-tools", CONNECT, STDIO, |sent| sent.all("tools/list").len() == 1),
        sign("new-token-on-retry", LIST, MODERN, |sent| {
            let token = |call: &Value| call["params"]["_meta"]["progressToken"].as_str().map(String::from);
            sent.all(CALL).iter().filter_map(token).collect::<BTreeSet<_>>().len() >= 2
        }),
        sign("extra-members", LIST, STDIO, |sent| {
            let result = sent.roots_result();
            result["_meta"].is_object() && result["roots"][0]["kind"] == "folder"
        }),
        sign("reverses-roots", "roots/list-many", STDIO, |sent| sent.root_uris()[0].ends_with("/.hidden")),
        sign("drops-names", LIST, STDIO, |sent| sent.roots_result()["roots"][0].get("name").is_none()),
        sign("merges-nested", "roots/overlapping", STDIO, |sent| sent.root_uris().len() == 2),
        sign("trailing-slash", LIST, STDIO, |sent| sent.root_uris()[0].ends_with('/')),
        sign("other-encoding", "roots/uri-non-ascii", STDIO, |sent| sent.root_uris()[0].ends_with("%70ace/na%c3%AFve")),
        sign("localhost", LIST, STDIO, |sent| sent.root_uris()[0].starts_with("file://localhost/")),
        sign("dot-segments", LIST, STDIO, |sent| sent.root_uris()[0].ends_with("/.")),
        sign("declines-standalone", "roots/list-after-handshake", STDIO, |sent| {
            sent.messages().any(|message| message["error"]["code"] == -32602)
        }),
        sign("encodes-every-param", "http/param-header-values", "http 2026-07-28", |sent| {
            sent.http_requests().any(|request| request.header("mcp-param-count") == Some("=?base64?MA==?="))
        }),
        sign("no-get-stream", "http/get-stream", HTTP, |sent| {
            sent.http_requests().all(|request| request.method != "GET")
        }),
        sign("crlf", CONNECT, STDIO, |sent| sent.frames().all(|frame| frame.bytes.ends_with(b"\r"))),
        sign("credentials", CONNECT, HTTP, |sent| {
            let mut requests = sent.http_requests();
            requests.all(|request| request.header("authorization").is_some() && request.header("cookie").is_some())
        }),
    ]
}

#[test]
fn each_quirk_shows_on_the_wire_and_is_not_faulted() {
    let signs = signs();
    let mut problems = Problems::default();
    for quirk in quirks() {
        let name = quirk.name;
        let sign = signs.iter().find(|sign| sign.quirk == name).unwrap_or_else(|| panic!("{name} has no sign"));
        let case = case(sign.case);
        let (run, entries) = play(&case, sign.cell, &[name], 0);
        if !(sign.shows)(&Traffic(&entries)) {
            problems.add_run(&format!("{name} does not show"), 0, &run, &entries);
        }
        if run.verdict > Verdict::Pass {
            problems.add_run(&format!("{name} is faulted"), 0, &run, &entries);
        }
        let (run, entries) = play(&case, sign.cell, &[], 0);
        if (sign.shows)(&Traffic(&entries)) {
            problems.add_run(&format!("the sign of {name} shows without it"), 0, &run, &entries);
        }
    }
    problems.assert_none();
}

/// Quirks that change the same thing cannot share a client. The first group is all that are not listed here.
const SEPARATE_GROUPS: [&[&str]; 3] = [
    &["string-ids", "declines-standalone", "trailing-slash"],
    &["ids-from-zero", "no-get-stream", "dot-segments", "drops-names"],
    &["huge-ids", "probes-first", "localhost", "announces-once"],
];

pub fn groups() -> Vec<Vec<&'static str>> {
    let separate = SEPARATE_GROUPS.concat();
    let rest = quirks().iter().map(|quirk| quirk.name).filter(|name| !separate.contains(name)).collect();
    let mut groups = vec![rest];
    groups.extend(SEPARATE_GROUPS.map(Vec::from));
    groups
}

#[rstest]
fn no_quirk_draws_a_warning_or_a_failure(#[values(0, 1, 2, 3)] group: usize) {
    let edits = reference::edits(&groups()[group]).unwrap();
    let mut problems = Problems::default();
    for (index, case) in cases().into_iter().enumerate() {
        // In a sample, each case is played with one group.
        if index % 4 != group && !is_exhaustive() {
            continue;
        }
        for cell in sampled_cells(&case, index / 4) {
            for seed in seeds(1) {
                let (run, entries) = play_with_edits(&case, cell, edits.clone(), seed);
                if run.verdict > Verdict::Pass {
                    problems.add_run(&format!("group {group} is faulted"), seed, &run, &entries);
                }
            }
        }
    }
    problems.assert_none();
}
