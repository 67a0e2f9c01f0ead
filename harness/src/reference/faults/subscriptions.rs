//! Faults in subscriptions.

use super::prelude::*;
use crate::reference::subscriptions::{ACKNOWLEDGED, LISTEN, SUBSCRIPTION_ID};

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "filter-is-a-list",
            "subscriptions/listen-shape",
            "subscriptions/graceful-end",
            Sends(|out, _| {
                if out.is(LISTEN) {
                    out.set(&["params", "notifications"], json!(["toolsListChanged"]));
                }
            }),
        ),
        fault(
            "assumes-all-granted",
            "subscriptions/checks-acknowledgement",
            "subscriptions/partly-granted",
            Hears(|heard, _| {
                if heard.message["method"] == ACKNOWLEDGED {
                    heard.message["params"]["notifications"]["promptsListChanged"] = true.into();
                }
            }),
        ),
        fault(
            "routes-to-first-subscription",
            "subscriptions/routes-by-id",
            "subscriptions/two-at-once",
            Hears(|heard, memory| {
                if heard.message["method"] == ACKNOWLEDGED && memory.notes["first_subscription"].is_null() {
                    memory.notes["first_subscription"] = heard.message["params"]["_meta"][SUBSCRIPTION_ID].clone();
                }
                if heard.message["method"] == "notifications/resources/updated" {
                    heard.message["params"]["_meta"][SUBSCRIPTION_ID] = memory.notes["first_subscription"].clone();
                }
            }),
        ),
        fault(
            "listens-once",
            "subscriptions/relisten-after-reconnect",
            "subscriptions/server-restart",
            Sends(|out, memory| {
                if out.is(LISTEN) {
                    if memory.notes["has_listened"] == true {
                        out.withhold();
                    }
                    memory.notes["has_listened"] = true.into();
                }
            }),
        ),
        fault(
            "subscribes-the-old-way",
            "subscriptions/no-removed-methods",
            "subscriptions/updates",
            Sends(|out, _| {
                if out.is(LISTEN) {
                    let subscription = out.sibling("resources/subscribe", json!({"uri": "proctor://notes"}));
                    out.after.push(subscription);
                }
            }),
        ),
    ]
}
