//! Faults in running the server's requests as tasks.

use super::{CANCEL, GET, LIST, RESULT};
use crate::reference::{faults::prelude::*, tasks::RELATED_TASK};

const FINISHED: &str = "tasks/receiver-result";
const TWO_TASKS: &str = "tasks/receiver-two-tasks";
const CANCELLED_TASK: &str = "tasks/receiver-cancel";

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "runs-undeclared-tasks",
            "tasks/declare-at-initialize",
            FINISHED,
            Sends(|out, _| declare(out, "tasks", None)),
        ),
        fault(
            "runs-any-method-as-task",
            "tasks/undeclared-runs-normally",
            FINISHED,
            Sends(|out, _| out.remove(&["params", "capabilities", "tasks", "requests", "sampling"])),
        ),
        fault(
            "refuses-task-param",
            "tasks/undeclared-runs-normally-should",
            "tasks/not-a-receiver",
            Sends(|out, _| {
                if out.cause["params"]["task"].is_object() {
                    out.fail(-32603);
                }
            }),
        ),
        fault(
            "declares-tasks-runs-none",
            "tasks/receiver-returns-handle",
            FINISHED,
            Hears(|heard, _| {
                if heard.message["method"] == SAMPLING
                    && let Some(params) = heard.message["params"].as_object_mut()
                {
                    params.shift_remove("task");
                }
            }),
        ),
        fault(
            "handle-waits-for-work",
            "tasks/receiver-answers-early",
            FINISHED,
            Sends(|out, _| {
                if out.answers(SAMPLING) {
                    out.withhold();
                }
            }),
        ),
        fault(
            "task-without-ttl",
            "tasks/receiver-task-shape",
            FINISHED,
            Sends(|out, _| out.remove(&["result", "ttl"])),
        ),
        fault(
            "handle-without-status",
            "tasks/receiver-task-shape",
            FINISHED,
            Sends(|out, _| out.remove(&["result", "task", "status"])),
        ),
        fault(
            "one-task-id",
            "tasks/receiver-id-is-unique",
            TWO_TASKS,
            Answers(ELICITATION, |result, _, _| result["task"]["taskId"] = "task-1".into()),
        ),
        fault(
            "task-times-in-words",
            "tasks/receiver-timestamps",
            FINISHED,
            Answers(GET, |result, _, _| result["createdAt"] = "Tue, 25 Nov 2025 10:30:00 GMT".into()),
        ),
        fault(
            "completes-cancelled-task",
            "tasks/receiver-end-is-final",
            CANCELLED_TASK,
            Answers(GET, |result, _, _| result["status"] = "completed".into()),
        ),
        fault(
            "result-does-not-wait",
            "tasks/receiver-result-waits",
            "tasks/receiver-result-early",
            Hears(|heard, _| {
                if heard.message["method"] == RESULT {
                    heard.message["params"]["taskId"] = "not finished".into();
                }
            }),
        ),
        fault(
            "result-is-task-state",
            "tasks/receiver-result-is-original",
            FINISHED,
            Answers(RESULT, |result, _, _| *result = json!({"status": "completed", "_meta": result["_meta"]})),
        ),
        fault(
            "result-without-task",
            "tasks/receiver-result-names-task",
            FINISHED,
            Sends(|out, _| {
                if out.answers(RESULT) {
                    out.remove(&["result", "_meta", RELATED_TASK]);
                }
            }),
        ),
        fault(
            "goes-by-related-task",
            "tasks/receiver-goes-by-param",
            TWO_TASKS,
            Hears(|heard, _| {
                if let Some(related) = heard.message["params"]["_meta"].get(RELATED_TASK) {
                    heard.message["params"]["taskId"] = related["taskId"].clone();
                }
            }),
        ),
        fault(
            "related-task-on-status",
            "tasks/receiver-no-related-task-on-status",
            FINISHED,
            Answers(GET, |result, params, _| result["_meta"][RELATED_TASK] = json!({"taskId": params["taskId"]})),
        ),
        fault(
            "lists-no-tasks",
            "tasks/receiver-list-is-complete",
            "tasks/receiver-list",
            Answers(LIST, |result, _, _| result["tasks"] = json!([])),
        ),
        fault(
            "cancels-task-later",
            "tasks/receiver-cancels-before-answer",
            CANCELLED_TASK,
            Answers(CANCEL, |result, _, _| result["status"] = "working".into()),
        ),
        fault(
            "late-cancel-is-32603",
            "tasks/receiver-late-cancel-is-32602",
            "tasks/receiver-cancel-late",
            Sends(|out, _| fail_internally(out, CANCEL)),
        ),
        fault(
            "unknown-task-is-32603",
            "tasks/receiver-unknown-id-is-32602",
            "tasks/receiver-unknown-task",
            Sends(|out, _| fail_internally(out, GET)),
        ),
        fault(
            "bad-task-cursor-is-32603",
            "tasks/receiver-bad-cursor-is-32602",
            "tasks/receiver-list",
            Sends(|out, _| fail_internally(out, LIST)),
        ),
        fault(
            "task-fails-silently",
            "tasks/receiver-failure-explained",
            "tasks/receiver-failure",
            Sends(|out, _| out.remove(&["result", "statusMessage"])),
        ),
        fault(
            "progress-after-task",
            "tasks/receiver-progress-token",
            FINISHED,
            Sends(|out, memory| {
                if out.answers(SAMPLING) {
                    memory.notes["task_token"] = out.cause["params"]["_meta"]["progressToken"].clone();
                }
                if out.message["result"]["status"] == "completed" {
                    let progress = json!({"progressToken": memory.notes["task_token"], "progress": 1});
                    out.after.push(with_params("notifications/progress", progress));
                }
            }),
        ),
        fault(
            "announces-work-after-end",
            "tasks/receiver-end-is-final",
            FINISHED,
            Sends(|out, _| {
                announce_completed_task(out, "status", "working".into());
            }),
        ),
        fault(
            "related-task-on-notification",
            "tasks/receiver-no-related-task-on-status",
            FINISHED,
            Sends(|out, _| {
                let meta = json!({RELATED_TASK: {"taskId": out.message["result"]["taskId"]}});
                announce_completed_task(out, "_meta", meta);
            }),
        ),
    ]
}

/// Follows each report of a completed task with a status notification that has `value` under `key`.
fn announce_completed_task(out: &mut Outgoing, key: &str, value: Value) {
    if out.message["result"]["status"] == "completed" {
        let mut task = out.message["result"].clone();
        task[key] = value;
        out.after.push(with_params("notifications/tasks/status", task));
    }
}

/// Gives each error for `method` the code of an internal error.
fn fail_internally(out: &mut Outgoing, method: &str) {
    if out.answers(method) && out.code().is_some() {
        out.fail(-32603);
    }
}
