//! Faults in prompts.

use super::{
    pagination::{repeat_first_listing, skip_later_listings},
    prelude::*,
};

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "text-prompts-only",
            "prompts/passed-on-whole",
            "prompts/get",
            Hears(|heard, _| {
                if heard.items("messages").any(|message| message["content"]["type"] != "text") {
                    heard.refuse();
                }
            }),
        ),
        fault(
            "stale-prompt-list",
            "prompts/list-is-current",
            "prompts/list-changed",
            Obeys(|command, memory| skip_later_listings(command, memory, "prompts/list")),
        )
        .and(Returns(repeat_first_listing)),
        fault(
            "lists-undeclared-prompts",
            "prompts/respects-capability",
            "prompts/undeclared",
            Sends(|out, memory| {
                if out.is(CALL) && memory.is_modern() {
                    let listing = out.sibling("prompts/list", json!({}));
                    out.before.push(listing);
                }
            }),
        ),
    ]
}
