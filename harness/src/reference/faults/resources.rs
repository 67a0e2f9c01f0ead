//! Faults in resources.

use super::{
    pagination::{repeat_first_listing, skip_later_listings},
    prelude::*,
};

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "refuses-opaque-uris",
            "resources/accepts-legal-definitions",
            "resources/list",
            Hears(|heard, _| {
                if heard.items("resources").any(|resource| !uri_of(resource).contains("://")) {
                    heard.refuse();
                }
            }),
        ),
        fault(
            "stale-resource-list",
            "resources/list-is-current",
            "resources/list-changed",
            Obeys(|command, memory| skip_later_listings(command, memory, "resources/list")),
        )
        .and(Returns(repeat_first_listing)),
        fault(
            "decodes-resource-uri",
            "resources/uri-sent-unchanged",
            "resources/uris",
            Sends(|out, _| {
                if out.is("resources/read") {
                    out.set(&["params", "uri"], uri_of(&out.message["params"]).replace("%2F", "/"));
                }
            }),
        ),
        fault(
            "drops-blobs",
            "resources/text-and-blob",
            "resources/contents",
            Hears(|heard, _| {
                if let Some(Value::Array(contents)) = heard.message.pointer_mut("/result/contents") {
                    contents.retain(|item| item.get("blob").is_none());
                }
            }),
        ),
        fault(
            "subscribes-unasked",
            "resources/subscribe-needs-flag",
            "resources/without-subscribe",
            Sends(|out, memory| {
                if out.is("resources/read") && !memory.is_modern() {
                    let mut subscription = request("own-subscription", "resources/subscribe");
                    subscription["params"] = json!({"uri": out.message["params"]["uri"]});
                    out.before.push(subscription);
                }
            }),
        ),
        fault(
            "exact-updates-only",
            "resources/update-for-sub-resource",
            "resources/updates",
            Sends(|out, memory| {
                if out.is("resources/subscribe") {
                    memory.notes = out.message["params"]["uri"].clone();
                }
            }),
        )
        .and(Hears(|heard, memory| {
            if heard.message["method"] == "notifications/resources/updated"
                && memory.notes.is_string()
                && heard.message["params"]["uri"] != memory.notes
            {
                heard.message.take();
            }
        })),
    ]
}
