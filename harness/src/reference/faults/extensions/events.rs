//! Faults in Events.

use crate::reference::{edit::Incoming, faults::prelude::*, subscriptions::SUBSCRIPTION_ID};

const POLL: &str = "events/poll";
const STREAM: &str = "events/stream";

pub fn faults() -> Vec<Fault> {
    [requests(), delivery(), timing()].into_iter().flatten().collect()
}

fn is_for_events(request: &HttpRequest) -> bool {
    request.message["method"] == POLL || request.message["method"] == STREAM
}

/// Whether it is the notification `notifications/events/KIND`.
fn is(heard: &Incoming, kind: &str) -> bool {
    heard.message["method"] == format!("notifications/events/{kind}")
}

/// The result of a poll, or the params of a notification.
fn content(heard: &mut Incoming) -> Option<&mut Value> {
    let member = if heard.message["result"].get("hasMore").is_some() { "result" } else { "params" };
    heard.message.get_mut(member)
}

fn requests() -> Vec<Fault> {
    vec![
        fault(
            "sends-null-arguments",
            "events/request-shape",
            "events/poll",
            Sends(|out, _| {
                if out.is(POLL) && out.message["params"].get("arguments").is_none() {
                    out.set(&["params", "arguments"], Value::Null);
                }
            }),
        ),
        fault(
            "always-streams",
            "events/uses-offered-delivery",
            "events/poll-only",
            Hears(|heard, _| heard.items("events").for_each(|kind| kind["delivery"] = json!(["push"]))),
        ),
        fault(
            "names-only-calls",
            "events/name-header",
            "events/poll",
            Requests(|request, _| {
                if is_for_events(request) {
                    request.remove("mcp-name");
                }
            }),
        ),
        fault(
            "mirrors-only-for-tools",
            "events/param-headers-mirrored",
            "events/param-headers",
            Requests(|request, _| {
                if is_for_events(request) {
                    request.headers.retain(|(name, _)| !name.starts_with("mcp-param-"));
                }
            }),
        ),
        fault(
            "skips-bad-annotations-of-events",
            "events/drops-type-with-bad-header",
            "events/invalid-param-header",
            Hears(|heard, _| heard.items("events").for_each(|kind| kind["inputSchema"] = json!({"type": "object"}))),
        ),
        fault(
            "keeps-first-event-types",
            "events/list-is-current",
            "events/new-type",
            Hears(|heard, memory| {
                let is_listing = heard.message["result"]["events"][0].get("delivery").is_some();
                let Some(types) = heard.message.pointer_mut("/result/events").filter(|_| is_listing) else { return };
                if memory.notes["first_types"].is_null() {
                    memory.notes["first_types"] = types.clone();
                }
                *types = memory.notes["first_types"].clone();
            }),
        )
        .also_breaks(
            "retries-with-old-headers",
            "events/relist-after-header-mismatch",
            "events/header-mismatch",
        ),
    ]
}

fn delivery() -> Vec<Fault> {
    vec![
        fault(
            "delivers-newest-first",
            "events/reach-application",
            "events/poll",
            Hears(|heard, _| {
                if let Some(Value::Array(events)) = content(heard).and_then(|result| result.get_mut("events")) {
                    events.reverse();
                }
            }),
        ),
        fault(
            "drops-null-in-data",
            "events/reach-application",
            "events/push",
            Hears(|heard, _| {
                if let Some(Value::Object(data)) = heard.message.pointer_mut("/params/data") {
                    data.retain(|_, member| !member.is_null());
                }
            }),
        ),
        fault(
            "shares-seen-ids",
            "events/subscriptions-stay-apart",
            "events/two-subscriptions",
            Hears(|heard, memory| {
                if is(heard, "event") {
                    let seen = &mut memory.notes[format!("seen {}", heard.message["params"]["eventId"])];
                    if std::mem::replace(seen, true.into()) == true {
                        heard.ignore();
                    }
                }
            }),
        ),
        fault(
            "routes-to-first-stream",
            "events/subscriptions-stay-apart",
            "events/two-subscriptions",
            Hears(|heard, memory| {
                if is(heard, "active") && memory.notes["first_stream"].is_null() {
                    memory.notes["first_stream"] = heard.message["params"]["_meta"][SUBSCRIPTION_ID].clone();
                }
                if is(heard, "event") {
                    heard.message["params"]["_meta"][SUBSCRIPTION_ID] = memory.notes["first_stream"].clone();
                }
            }),
        ),
        fault(
            "moves-cursor-only-with-events",
            "events/sends-latest-cursor",
            "events/poll-cursors",
            Hears(|heard, memory| {
                let Some(result) = content(heard).filter(|result| result.get("events").is_some()) else { return };
                if result["events"] == json!([]) && memory.notes["cursor"].is_string() {
                    result["cursor"] = memory.notes["cursor"].clone();
                }
                memory.notes["cursor"] = result["cursor"].clone();
            }),
        ),
        fault(
            "ignores-heartbeats",
            "events/sends-latest-cursor",
            "events/reconnect",
            Hears(|heard, _| {
                if is(heard, "heartbeat") {
                    heard.ignore();
                }
            }),
        ),
        fault(
            "needs-cursor",
            "events/absent-cursor-is-null",
            "events/absent-cursor",
            Hears(|heard, _| {
                if content(heard)
                    .is_some_and(|result| result.get("hasMore").is_some() && result.get("cursor").is_none())
                {
                    heard.refuse();
                }
            }),
        ),
        fault(
            "keeps-cursor-after-null",
            "events/no-replay-from-null",
            "events/null-cursor",
            Sends(|out, memory| {
                if out.is(POLL) {
                    if out.message["params"]["cursor"].is_null() {
                        out.set(&["params", "cursor"], memory.notes["cursor"].clone());
                    }
                    memory.notes["cursor"] = out.message["params"]["cursor"].clone();
                }
            }),
        ),
        fault(
            "starts-over-after-gap",
            "events/keeps-cursor-after-gap",
            "events/poll-gap",
            Sends(|out, memory| {
                if out.is(POLL) && memory.notes["had_gap"].take() == true {
                    out.set(&["params", "cursor"], Value::Null);
                }
            }),
        )
        .and(Hears(|heard, memory| {
            if heard.message["result"]["truncated"] == true {
                memory.notes["had_gap"] = true.into();
            }
        })),
        fault(
            "hides-gaps",
            "events/gap-reaches-application",
            "events/push-gap",
            Hears(|heard, _| heard.remove("/params", "truncated")),
        ),
        fault(
            "ignores-termination",
            "events/end-reaches-application",
            "events/terminated",
            Hears(|heard, _| {
                if is(heard, "terminated") {
                    heard.ignore();
                }
            }),
        ),
        fault(
            "polls-on-when-forbidden",
            "events/end-reaches-application",
            "events/revoked",
            Hears(|heard, _| {
                if heard.message["error"]["code"] == -32024 {
                    heard.message = json!({"id": heard.message["id"], "result": {"events": []}});
                }
            }),
        ),
        fault(
            "ends-at-first-error",
            "events/error-is-not-final",
            "events/upstream-error",
            Hears(|heard, _| {
                if is(heard, "error") {
                    heard.message["method"] = "notifications/events/terminated".into();
                }
            }),
        ),
        fault(
            "cannot-unsubscribe",
            "events/stops-when-cancelled",
            "events/cancel-push",
            Obeys(|command, memory| {
                if command["op"] == "subscribe" {
                    memory.notes["subscription"] = command["id"].clone();
                } else if command["op"] == "cancel" && command["request"] == memory.notes["subscription"] {
                    command["request"] = Value::Null;
                }
            }),
        )
        .also_breaks("polls-after-cancel", "events/stops-when-cancelled", "events/cancel-poll"),
    ]
}

fn timing() -> Vec<Fault> {
    vec![
        fault(
            "ignores-has-more",
            "events/polls-at-once-for-more",
            "events/backlog",
            Hears(|heard, _| heard.remove("/result", "hasMore")),
        ),
        fault("polls-without-floor", "events/poll-interval-has-floor", "events/poll-floor", Lapses(PollsWithoutFloor)),
        fault(
            "polls-every-second",
            "events/waits-between-polls",
            "events/poll-interval",
            Hears(|heard, _| heard.remove("/result", "nextPollMs")),
        ),
        fault(
            "waits-for-closing-result",
            "events/needs-no-closing-result",
            "events/cancel-push",
            Lapses(WaitsForClosingResult),
        ),
        fault("misses-end-of-event-stream", "events/reconnects", "events/stream-ends", Lapses(IgnoresEndOfStream)),
        fault(
            "ignores-heartbeat-interval",
            "events/reconnects-after-silence",
            "events/silence",
            Hears(|heard, _| heard.remove("/params", "heartbeatMs")),
        ),
        fault("times-streams-out", "events/no-request-timeout", "events/long-stream", Lapses(TimesStreamsOut)),
    ]
}
