//! Requests that a client may send more than once.

use rstest::rstest;

use crate::{
    outcome::Verdict,
    reference::edit::Edit,
    simulation::{broken_rules, cell, inline_case, play, play_with_edits},
};

const HTTP: &str = "http 2025-11-25";

#[rstest]
#[case(429, false)]
#[case(503, false)]
#[case(500, true)]
fn an_id_is_spent_unless_http_asks_for_its_request_again(#[case] status: u16, #[case] is_spent: bool) {
    let case = inline_case(&format!(
        "title: A refused call
steps:
  - {{ do: call, as: first }}
  - {{ reply: {{ status: {status} }}, to: first }}
  - {{ await: first, rule: http/error-ends-call }}
  - do: call"
    ));
    let repeats_id = Edit::Sends(|out, memory| {
        if out.is("tools/call") && memory.notes["id"].is_null() {
            memory.notes["id"] = out.message["id"].clone();
        } else if out.is("tools/call") && memory.notes["has_repeated"].is_null() {
            memory.notes["has_repeated"] = true.into();
            let mut again = out.message.clone();
            again["id"] = memory.notes["id"].clone();
            out.before.push(again);
        }
    });
    let (run, _) = play_with_edits(&case, cell(HTTP), vec![repeats_id], 0);
    assert_eq!(broken_rules(&run).contains("jsonrpc/request-id-unique-in-session"), is_spent, "{:?}", run.findings);
}

#[rstest]
fn two_listings_at_once_may_each_ask_for_every_page(#[values(HTTP, "stdio 2025-11-25")] name: &str) {
    let case = inline_case(
        r#"title: Two listings
server:
  tools: [{ $many: 5, of: { name: "tool_{n}", inputSchema: { type: object } } }]
  pages: [{ items: 2, next: second }, { items: 2, next: third }]
steps:
  - { do: { request: { method: tools/list } }, as: first }
  - { do: { request: { method: tools/list } }, as: second }
  - { await: first, rule: pagination/paged-and-unpaged }
  - { await: second, rule: pagination/paged-and-unpaged }"#,
    );
    for seed in 0..20 {
        let (run, _) = play(&case, cell(name), &[], seed);
        assert_eq!(run.verdict, Verdict::Pass, "{seed}: {:?} {:?}", run.reason, run.findings);
    }
}
