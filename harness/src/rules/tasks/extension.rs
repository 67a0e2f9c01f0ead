//! What only the tasks extension of 2026-07-28 asks. The revision's schema does not have its messages.

use base64::{Engine, prelude::BASE64_STANDARD};

use super::{
    extension_page,
    requestor::{ServerTask, ServerTasks},
};
use crate::rules::prelude::*;

pub const NAME: &str = "io.modelcontextprotocol/tasks";
const UPDATES: &str = extension_page!("task-update-requests");

pub fn rules() -> Vec<Rule> {
    vec![
        must("tasks/declare-per-request", MODERN, extension_page!("protocol-errors"))
            .says("Each request about a task declares the extension in its own `_meta`.")
            .check(OnRequest(declares_extension)),
        must("tasks/task-for-other-method-is-invalid", MODERN, extension_page!("capability-negotiation"))
            .says("A task in answer to anything but `tools/call` is not treated as a success.")
            .check(ByStep),
        should("tasks/outcome-is-passed-on", MODERN, extension_page!("task-execution-errors"))
            .says("The application gets a completed task's `result`, even with `isError`, and a failed task's `error`.")
            .check(ByStep),
        should("tasks/answers-input-requests", MODERN, UPDATES)
            .says("A task's `inputRequests` are answered with `tasks/update`.")
            .check(ByStep),
        should("tasks/follows-after-update", MODERN, UPDATES)
            .says("After `tasks/update`, the task is still followed to its end.")
            .check(ByStep),
        should("tasks/input-answered-once", MODERN, UPDATES)
            .says("Each input request of a task is answered once, even if later polls still show it.")
            .check(OnRequest(answered_once)),
        must("tasks/update-keys-were-asked", MODERN, UPDATES)
            .says("`tasks/update` answers only under keys that the task has asked under.")
            .check(OnRequest(keys_were_asked)),
        must("tasks/update-shape", MODERN, UPDATES)
            .says("`tasks/update` has `inputResponses`, each the bare result of the method asked under its key.")
            .check(OnRequest(update_shape)),
        must("tasks/name-header", MODERN, extension_page!("streamable-http-routing-headers"))
            .only_on(Transport::Http)
            .says("`tasks/get`, `tasks/update` and `tasks/cancel` have an `Mcp-Name` header equal to their `taskId`.")
            .check(OnHttp(name_header)),
        must("tasks/no-removed-methods", MODERN, "schema#ClientRequest")
            .says("`tasks/result` and `tasks/list` no longer exist, and are not sent.")
            .check(OnRequest(no_removed_methods)),
        should("tasks/no-task-param", MODERN, extension_page!("backward-compatibility"))
            .says("`tools/call` has no `task`, since the server alone decides on tasks.")
            .check(OnRequest(no_task_param)),
    ]
}

fn is_operation(request: &Value) -> bool {
    matches!(request.method(), "tasks/get" | "tasks/update" | "tasks/cancel")
}

/// The `taskIds` in the filter of a subscription.
fn subscribed_tasks(request: &Value) -> Option<&Value> {
    if request.method() == "subscriptions/listen" { request.params()["notifications"].get("taskIds") } else { None }
}

fn is_declared(request: &Value) -> bool {
    request.capabilities().is_some_and(|declared| declared["extensions"].get(NAME).is_some())
}

pub fn names_tasks_by_strings(request: &Value, context: &Context) -> Outcome {
    if !MODERN.contains(context.revision) {
        return NotMet;
    }
    if let Some(ids) = subscribed_tasks(request) {
        return kept_unless(!ids.as_array().is_some_and(|ids| ids.iter().all(Value::is_string)), || {
            breach(format!("taskIds is {}, not a list of strings", brief(ids))).at("/params/notifications/taskIds")
        });
    }
    if !is_operation(request) {
        return NotMet;
    }
    kept_unless(!request.params()["taskId"].is_string(), || {
        breach(format!("{} has no string as its taskId", request.method())).at("/params/taskId")
    })
}

fn declares_extension(request: &Value, _: &Context) -> Outcome {
    let subscribes = subscribed_tasks(request).and_then(Value::as_array).is_some_and(|ids| !ids.is_empty());
    if !is_operation(request) && !subscribes {
        return NotMet;
    }
    kept_unless(!is_declared(request), || {
        breach(format!("{} does not declare {NAME}", request.method())).at(shared::capabilities_at("/extensions"))
    })
}

/// The task that `request` updates, if it is an update of one that is known.
fn updated_task<'a>(request: &Value, context: &Context<'a>) -> Option<&'a ServerTask> {
    if request.method() != "tasks/update" {
        return None;
    }
    context.state::<ServerTasks>().find(&request.params()["taskId"])
}

fn responses(update: &Value) -> impl Iterator<Item = (&String, &Value)> {
    update.params()["inputResponses"].as_object().into_iter().flatten()
}

fn answered_once(request: &Value, context: &Context) -> Outcome {
    if request.method() == "tasks/get" {
        let polled = context.state::<ServerTasks>().find(&request.params()["taskId"]);
        return kept_if(polled.is_some_and(|task| task.has_asked_again));
    }
    let Some(task) = updated_task(request, context) else { return NotMet };
    let Some((key, _)) = responses(request).find(|(key, _)| task.answered.contains(*key)) else { return NotMet };
    Broken(breach(format!("it answered {key:?} a second time")).at(shared::input_response_at(key)))
}

fn keys_were_asked(request: &Value, context: &Context) -> Outcome {
    let Some(task) = updated_task(request, context) else { return NotMet };
    match responses(request).find(|(key, _)| !task.asked.contains_key(*key)) {
        None => kept_if(responses(request).next().is_some()),
        // Someone else's log may lack the poll that showed the key.
        Some(_) if context.record.may_be_partial => NotMet,
        Some((key, _)) => Broken(
            breach(format!("it answered under {key:?}, which the task never asked")).at(shared::input_response_at(key)),
        ),
    }
}

fn update_shape(request: &Value, context: &Context) -> Outcome {
    if request.method() == "tasks/update" && !request.params()["inputResponses"].is_object() {
        return Broken(breach("tasks/update has no object as its inputResponses").at("/params/inputResponses"));
    }
    let Some(task) = updated_task(request, context) else { return NotMet };
    let mut outcome = NotMet;
    for (key, answer) in responses(request) {
        let Some(method) = task.asked.get(key) else { continue };
        if !is_meant_as_result(method, answer) {
            let found = breach(format!("the answer under {key:?} is not a result of {method}"));
            return Broken(found.at(shared::input_response_at(key)));
        }
        outcome = Kept;
    }
    outcome
}

fn name_header(request: &EndpointRequest, _: &Context) -> Outcome {
    let Some(message) = request.message.filter(|message| is_operation(message)) else { return NotMet };
    let Some(id) = message.params()["taskId"].as_str() else { return NotMet };
    let encoded = format!("=?base64?{}?=", BASE64_STANDARD.encode(id));
    let found = match request.header("mcp-name") {
        Some(sent) if sent == id || sent == encoded => return Kept,
        Some(sent) => format!("Mcp-Name {sent:?}"),
        None => "no Mcp-Name header".to_owned(),
    };
    Broken(breach(format!("{} of {id:?} has {found}", message.method())).in_header("mcp-name"))
}

fn no_removed_methods(request: &Value, context: &Context) -> Outcome {
    let method = request.method();
    if matches!(method, "tasks/result" | "tasks/list") && !context.is_commanded {
        return Broken(breach(format!("it sent {method}, which {} removed", context.revision)).at("/method"));
    }
    kept_if(is_operation(request))
}

fn no_task_param(request: &Value, _: &Context) -> Outcome {
    if request.method() != "tools/call" {
        return NotMet;
    }
    if !request.params()["task"].is_null() {
        return Broken(
            breach("it asked for a task in the way of 2025-11-25, which the server ignores").at("/params/task"),
        );
    }
    kept_if(is_declared(request))
}
