//! Faults in the tasks extension.

use super::{GET, RESULT};
use crate::reference::faults::prelude::*;

const UPDATE: &str = "tasks/update";
const FOLLOW: &str = "tasks/extension-result";
const INPUT: &str = "tasks/extension-input";

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "task-ids-are-one-string",
            "tasks/request-shape",
            "subscriptions/graceful-end",
            Sends(|out, _| {
                if out.is("subscriptions/listen") {
                    out.set(&["params", "notifications", "taskIds"], "job-1");
                }
            }),
        ),
        fault(
            "declares-tasks-on-calls-only",
            "tasks/declare-per-request",
            FOLLOW,
            Sends(|out, _| {
                if out.is(GET) {
                    declare(out, "extensions", None);
                }
            }),
        ),
        fault(
            "takes-task-for-any-method",
            "tasks/task-for-other-method-is-invalid",
            "tasks/extension-other-method",
            Hears(|heard, _| {
                if heard.message["result"]["resultType"] == "task" {
                    heard.message["result"]["resultType"] = "complete".into();
                }
            }),
        ),
        fault(
            "failed-task-is-success",
            "tasks/outcome-is-passed-on",
            "tasks/extension-failed",
            Hears(|heard, _| {
                if heard.message["result"]["status"] == "failed" {
                    heard.message["result"] = json!({"status": "completed", "result": {"content": []}});
                }
            }),
        ),
        fault(
            "ignores-task-inputs",
            "tasks/answers-input-requests",
            INPUT,
            Hears(|heard, _| {
                if heard.message["result"]["status"] == "input_required" {
                    heard.message["result"]["inputRequests"] = json!({});
                }
            }),
        ),
        fault(
            "stops-after-update",
            "tasks/follows-after-update",
            INPUT,
            Sends(|out, memory| {
                if out.is(UPDATE) {
                    memory.notes["has_updated"] = true.into();
                }
                if out.is(GET) && memory.notes["has_updated"] == true {
                    out.withhold();
                }
            }),
        ),
        fault(
            "answers-on-every-poll",
            "tasks/input-answered-once",
            "tasks/extension-input-repeated",
            Sends(|out, memory| {
                if out.is(UPDATE) {
                    memory.notes["update"] = out.message["params"].clone();
                }
                if out.is(GET) && memory.notes["update"].is_object() {
                    let update = out.sibling(UPDATE, memory.notes["update"].take());
                    out.before.push(update);
                }
            }),
        ),
        fault(
            "updates-under-own-key",
            "tasks/update-keys-were-asked",
            INPUT,
            Sends(|out, _| {
                if out.is(UPDATE) {
                    out.set(&["params", "inputResponses", "answer-1"], json!({"action": "cancel"}));
                }
            }),
        ),
        fault(
            "wraps-task-inputs",
            "tasks/update-shape",
            INPUT,
            Sends(|out, _| {
                let responses = out.message.pointer_mut("/params/inputResponses").and_then(Value::as_object_mut);
                for response in responses.into_iter().flat_map(|responses| responses.values_mut()) {
                    *response = json!({"result": response});
                }
            }),
        ),
        fault(
            "polls-without-name-header",
            "tasks/name-header",
            FOLLOW,
            Requests(|request, _| {
                if request.message["method"] == GET {
                    request.remove("mcp-name");
                }
            }),
        ),
        fault(
            "asks-for-task-result",
            "tasks/no-removed-methods",
            FOLLOW,
            Sends(|out, _| {
                if out.is(GET) {
                    let request = out.sibling(RESULT, out.message["params"].clone());
                    out.after.push(request);
                }
            }),
        ),
    ]
}
