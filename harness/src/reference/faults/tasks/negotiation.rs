//! Faults in when a task is asked for.

use super::{GET, LIST};
use crate::reference::{faults::prelude::*, tasks::EXTENSION};

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "task-capability-is-boolean",
            "tasks/capability-shape",
            "tasks/receiver-result",
            Sends(|out, _| {
                if out.is("initialize") {
                    out.set(&["params", "capabilities", "tasks", "list"], true);
                }
            }),
        ),
        fault(
            "extension-is-boolean",
            "tasks/capability-shape",
            "tasks/extension-result",
            Sends(|out, _| declare(out, "extensions", Some(json!({EXTENSION: true})))),
        ),
        fault(
            "task-on-any-server",
            "tasks/tool-task-needs-capability",
            "tasks/server-without-tasks",
            Sends(|out, _| ask_for_task(out)),
        )
        .also_breaks("task-for-any-tool", "tasks/forbidden-tool-not-as-task", "tasks/forbidden-tool")
        .also_breaks("task-param-on-modern", "tasks/no-task-param", "tasks/extension-result"),
        fault(
            "never-asks-for-task",
            "tasks/required-tool-as-task",
            "tasks/result",
            Sends(|out, _| out.remove(&["params", "task"])),
        ),
        fault(
            "lists-tasks-unasked",
            "tasks/list-and-cancel-need-capability",
            "tasks/result",
            Sends(|out, _| {
                if out.is(GET) {
                    out.before.push(request("own-task-listing", LIST));
                }
            }),
        ),
        fault(
            "task-on-polls",
            "tasks/only-if-server-declares",
            "tasks/result",
            Sends(|out, _| {
                if out.is(GET) {
                    out.set(&["params", "task"], json!({}));
                }
            }),
        ),
    ]
}

fn ask_for_task(out: &mut Outgoing) {
    if out.is(CALL) {
        out.set(&["params", "task"], json!({}));
    }
}
