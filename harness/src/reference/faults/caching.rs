//! Faults in caching.

use super::prelude::*;
use crate::reference::edit::Incoming;

const READ: &str = "resources/read";
const AN_HOUR_MS: u64 = 3_600_000;

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "caches-by-method",
            "caching/key-is-method-and-params",
            "caching/key",
            Obeys(|command, memory| {
                if command["method"] == READ {
                    if memory.notes["first_read"].is_null() {
                        memory.notes["first_read"] = command["params"].clone();
                    }
                    command["params"] = memory.notes["first_read"].clone();
                }
            }),
        ),
        fault(
            "caches-after-round-trip",
            "caching/never-mrtr-results",
            "caching/round-trip",
            Hears(|heard, memory| {
                if heard.message["result"]["resultType"] == "input_required" {
                    memory.notes["had_round_trip"] = true.into();
                }
            }),
        )
        .and(Obeys(|command, memory| {
            if memory.notes["had_round_trip"] == true {
                skip_cached_read(command, &memory.notes);
            }
        }))
        .and(Returns(|reply, memory| share_read(reply, &mut memory.notes))),
        fault(
            "one-cache-for-all-clients",
            "caching/private-not-shared",
            "caching/private",
            Obeys(|command, memory| skip_cached_read(command, &memory.shared_notes.borrow())),
        )
        .and(Returns(|reply, memory| share_read(reply, &mut memory.shared_notes.borrow_mut()))),
        fault(
            "zero-ttl-is-forever",
            "caching/refetch-when-stale",
            "caching/ttl-zero",
            Hears(|heard, _| keep_for_an_hour(heard, |ttl| ttl == 0)),
        ),
        fault(
            "never-expires",
            "caching/refetch-when-stale",
            "caching/ttl-passed",
            Hears(|heard, _| keep_for_an_hour(heard, |ttl| ttl > 0)),
        ),
        fault(
            "negative-ttl-is-forever",
            "caching/negative-ttl-is-zero",
            "caching/ttl-negative",
            Hears(|heard, _| keep_for_an_hour(heard, |ttl| ttl < 0)),
        ),
        fault(
            "demands-ttl",
            "caching/absent-ttl-is-zero",
            "caching/ttl-absent",
            Hears(|heard, _| {
                let result = &heard.message["result"];
                if result["contents"].is_array() && result["ttlMs"].is_null() {
                    heard.refuse();
                }
            }),
        ),
        fault(
            "has-no-cache",
            "caching/positive-ttl-is-fresh",
            "caching/ttl-positive",
            Hears(|heard, _| {
                if heard.message["result"]["ttlMs"].is_number() {
                    heard.message["result"]["ttlMs"] = 0.into();
                }
            }),
        ),
        fault(
            "refreshes-in-background",
            "caching/ttl-is-not-a-poll-timer",
            "caching/no-polling",
            Sends(|out, memory| {
                if out.is(READ) && memory.notes["has_read"].is_null() {
                    memory.notes["has_read"] = true.into();
                    memory.notes["refresh"] = out.sibling(READ, out.message["params"].clone());
                }
            }),
        )
        .and(Hears(|heard, memory| {
            if heard.message["result"]["contents"].is_array() {
                heard.reaction = Some(memory.notes["refresh"].take());
            }
        })),
        fault(
            "caches-overtaken-result",
            "caching/notification-invalidates",
            "caching/update-overtakes-read",
            Lapses(CachesOvertakenResult),
        ),
        fault(
            "cache-outlives-change",
            "caching/notification-invalidates",
            "caching/resource-updated",
            Hears(|heard, memory| {
                if heard.message["method"] == "notifications/resources/updated" {
                    memory.notes["has_changed"] = true.into();
                }
            }),
        )
        .and(Obeys(|command, memory| {
            if memory.notes["has_changed"] == true {
                skip_cached_read(command, &memory.notes);
            }
        }))
        .and(Returns(|reply, memory| share_read(reply, &mut memory.notes))),
        fault(
            "first-ttl-for-all-pages",
            "caching/expired-page-by-cursor",
            "caching/page-expires",
            Hears(|heard, memory| {
                let Some(page) = heard.message.get_mut("result").filter(|result| result["prompts"].is_array()) else {
                    return;
                };
                let first_ttl = match memory.notes["first_ttl"].take() {
                    Value::Null => page["ttlMs"].clone(),
                    ttl => ttl,
                };
                page["ttlMs"] = first_ttl.clone();
                if page["nextCursor"].is_string() {
                    memory.notes["first_ttl"] = first_ttl;
                }
            }),
        ),
        fault(
            "keeps-pages-of-bad-cursor",
            "caching/bad-cursor-restarts",
            "caching/cursor-refused",
            Hears(|heard, _| {
                if heard.message["error"]["code"] == -32602 {
                    heard.message["error"]["code"] = (-32603).into();
                }
            }),
        ),
    ]
}

fn keep_for_an_hour(heard: &mut Incoming, is_affected: fn(i64) -> bool) {
    if heard.message["result"]["ttlMs"].as_i64().is_some_and(is_affected) {
        heard.message["result"]["ttlMs"] = AN_HOUR_MS.into();
    }
}

/// Once `notes` has the result of a read, turns a read into a command that sends nothing and is `unsupported`.
fn skip_cached_read(command: &mut Value, notes: &Value) {
    if command["method"] == READ && notes["read"].is_object() {
        command["op"] = "read_from_cache".into();
    }
}

/// Keeps the result of a read in `notes`, and gives it for each read that was skipped.
fn share_read(reply: &mut Value, notes: &mut Value) {
    if reply["ok"]["contents"].is_array() {
        notes["read"] = reply["ok"].clone();
    } else if reply["error"]["kind"] == "unsupported" {
        *reply = json!({"id": reply["id"], "ok": notes["read"]});
    }
}
