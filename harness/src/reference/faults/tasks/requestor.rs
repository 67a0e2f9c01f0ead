//! Faults in following a task.

use super::{CANCEL, GET, LIST, RESULT};
use crate::reference::{edit::Incoming, faults::prelude::*, tasks::RELATED_TASK};

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "task-ttl-is-text",
            "tasks/request-shape",
            "tasks/result",
            Sends(|out, _| {
                if out.message["params"]["task"].is_object() {
                    out.set(&["params", "task", "ttl"], "60s");
                }
            }),
        ),
        fault(
            "polls-without-task-id",
            "tasks/request-shape",
            "tasks/extension-result",
            Sends(|out, _| out.remove(&["params", "taskId"])),
        ),
        fault(
            "returns-task-as-result",
            "tasks/handle-is-not-result",
            "tasks/result",
            Hears(|heard, _| {
                if heard.message["result"]["task"].is_object() {
                    heard.message["result"] = json!({"content": []});
                }
            }),
        ),
        fault(
            "refuses-task-result",
            "tasks/handle-is-not-result",
            "tasks/extension-result",
            Hears(|heard, _| {
                if heard.message["result"]["resultType"] == "task" {
                    heard.refuse();
                }
            }),
        ),
        fault(
            "waits-for-task-notification",
            "tasks/no-reliance-on-notifications",
            "tasks/result",
            Sends(|out, _| {
                if out.is(GET) {
                    out.withhold();
                }
            }),
        ),
        fault("polls-once", "tasks/polls-until-done", "tasks/polling", Hears(|heard, _| give_up_while_working(heard)))
            .also_breaks("polls-extension-once", "tasks/polls-until-done", "tasks/extension-polling"),
        fault(
            "ignores-poll-interval",
            "tasks/respects-poll-interval",
            "tasks/poll-interval",
            Hears(|heard, _| poll_at_once(heard, "pollInterval")),
        ),
        fault(
            "ignores-poll-interval-ms",
            "tasks/respects-poll-interval",
            "tasks/extension-poll-interval",
            Hears(|heard, _| poll_at_once(heard, "pollIntervalMs")),
        ),
        fault(
            "polls-through-input-required",
            "tasks/result-on-input-required",
            "tasks/input",
            Hears(|heard, _| {
                if heard.message["result"]["status"] == "input_required" {
                    heard.message["result"]["status"] = "working".into();
                }
            }),
        ),
        fault(
            "task-messages-only-on-post",
            "tasks/messages-on-any-stream",
            "tasks/input-on-get-stream",
            Reads(|chunk, _| {
                if chunk.source == Source::GetStream && chunk.has(RELATED_TASK) {
                    chunk.bytes.clear();
                }
            }),
        ),
        fault(
            "answer-without-related-task",
            "tasks/related-task-on-messages",
            "tasks/input",
            Sends(|out, _| {
                if !out.answers(RESULT) {
                    out.remove(&["result", "_meta", RELATED_TASK]);
                }
            }),
        ),
        fault(
            "related-task-on-polls",
            "tasks/no-related-task-on-operations",
            "tasks/result",
            Sends(|out, _| {
                if out.is(GET) {
                    let task = json!({"taskId": out.message["params"]["taskId"]});
                    out.set(&["params", "_meta", RELATED_TASK], task);
                }
            }),
        ),
        fault(
            "abandons-task",
            "tasks/abandoned-is-cancelled",
            "tasks/extension-cancel",
            Sends(|out, _| {
                if out.is(CANCEL) {
                    out.withhold();
                }
            }),
        ),
        fault(
            "cancels-task-by-notification",
            "tasks/cancel-by-request",
            "tasks/cancel",
            Sends(|out, memory| {
                if out.is(CALL) {
                    memory.notes["call_id"] = out.message["id"].clone();
                }
                if out.is(CANCEL) {
                    out.before.push(with_params(CANCELLED, json!({"requestId": memory.notes["call_id"]})));
                }
            }),
        ),
        fault(
            "needs-cancelled-task",
            "tasks/cancelled-may-vanish",
            "tasks/cancelled-task-gone",
            Hears(|heard, _| heard.gives_up = heard.message["error"]["code"] == -32602),
        )
        // It still wants the answer to its open poll, so it does not cancel that.
        .and(Sends(|out, _| {
            if out.is(CANCELLED) {
                out.withhold();
            }
        })),
        fault(
            "trims-task-cursor",
            "tasks/cursor-opaque",
            "tasks/list",
            Sends(|out, _| {
                if out.is(LIST)
                    && let Some(cursor) = out.message["params"]["cursor"].as_str()
                {
                    let trimmed = cursor.trim().to_owned();
                    out.set(&["params", "cursor"], trimmed);
                }
            }),
        ),
        fault(
            "progress-ends-with-handle",
            "tasks/progress-outlives-handle",
            "tasks/progress",
            Hears(|heard, memory| {
                if heard.message["result"]["task"].is_object() {
                    memory.notes["has_task"] = true.into();
                }
                if heard.message["method"] == "notifications/progress" && memory.notes["has_task"] == true {
                    heard.ignore();
                }
            }),
        ),
    ]
}

fn give_up_while_working(heard: &mut Incoming) {
    let result = &heard.message["result"];
    if result["status"] == "working" && result["resultType"] != "task" {
        heard.refuse();
    }
}

fn poll_at_once(heard: &mut Incoming, interval: &str) {
    if heard.message["result"][interval].is_number() {
        heard.message["result"][interval] = 0.into();
    }
}
