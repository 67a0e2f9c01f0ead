//! What only the tasks extension of 2026-07-28 asks. The revision's schema does not have its messages.

use super::{
    extension_page,
    requestor::{ServerTask, ServerTasks},
};
use crate::rules::{http, prelude::*};

pub const NAME: &str = "io.modelcontextprotocol/tasks";
const UPDATES: &str = extension_page!("task-update-requests");

pub fn rules() -> Vec<Rule> {
    vec![
        interoperability(
            "tasks/declare-per-request",
            MODERN,
            extension_page!("protocol-errors"),
            "The server has to refuse the request with -32021, so the task's result is lost.",
        )
        .since(3)
        .says(
            "The client declares the `io.modelcontextprotocol/tasks` extension in the `_meta` of every request about \
             a task.",
        )
        .check(OnRequest(declares_extension)),
        must("tasks/task-for-other-method-is-invalid", MODERN, extension_page!("capability-negotiation"))
            .says("The client fails any request but `tools/call` whose result has `resultType: \"task\"`.")
            .check(ByStep),
        interoperability(
            "tasks/outcome-is-passed-on",
            MODERN,
            extension_page!("task-execution-errors"),
            "A failed task looks like a success, or its cause is lost.",
        )
        .says(
            "The client gives the application a completed task's `result`, even with `isError`, and a failed task's \
             `error`.",
        )
        .check(ByStep),
        should("tasks/answers-input-requests", MODERN, UPDATES)
            .says("The client answers a task's `inputRequests` with `tasks/update`.")
            .check(ByStep),
        should("tasks/follows-after-update", MODERN, UPDATES)
            .says("After `tasks/update`, the client keeps following the task until it ends.")
            .check(ByStep),
        should("tasks/input-answered-once", MODERN, UPDATES)
            .says(
                "The client answers each of a task's `inputRequests` once, even if a later `tasks/get` still shows it.",
            )
            .check(OnRequest(answered_once)),
        must("tasks/update-keys-were-asked", MODERN, UPDATES)
            .says("In `tasks/update`, the client uses only keys from the task's `inputRequests`.")
            .check(OnRequest(keys_were_asked)),
        must("tasks/update-shape", MODERN, UPDATES)
            .says(
                "The client's `tasks/update` has `inputResponses`, each the bare result of the method that was asked.",
            )
            .check(OnRequest(update_shape)),
        must("tasks/name-header", MODERN, extension_page!("streamable-http-routing-headers"))
            .only_on(Transport::Http)
            .says(
                "The client sends an `Mcp-Name` header with `tasks/get`, `tasks/update` and `tasks/cancel`, equal to \
                 the `taskId`.",
            )
            .check(OnHttp(name_header)),
        must("tasks/no-removed-methods", MODERN, "schema#ClientRequest")
            .says("The client does not send `tasks/result` or `tasks/list`, which 2026-07-28 removed.")
            .check(OnRequest(no_removed_methods)),
        interoperability(
            "tasks/no-task-param",
            MODERN,
            extension_page!("backward-compatibility"),
            "The server ignores `task`, so an application that counts on a task gets none.",
        )
        .says("From 2026-07-28, the client sends `tools/call` without `task`, since the server alone decides on tasks.")
        .check(OnRequest(no_task_param)),
    ]
}

fn is_operation(request: &Value) -> bool {
    matches!(request.method(), "tasks/get" | "tasks/update" | "tasks/cancel")
}

/// The `taskIds` in the filter of a subscription.
fn subscribed_tasks(request: &Value) -> Option<&Value> {
    if request.method() == LISTEN { request.params()["notifications"].get("taskIds") } else { None }
}

fn is_declared(request: &Value) -> bool {
    request.capabilities().is_some_and(|declared| declared["extensions"].get(NAME).is_some())
}

pub fn names_tasks_by_strings(request: &Value, context: &Context) -> RuleOutcome {
    if !MODERN.contains(context.revision) {
        return NotTriggered;
    }
    if let Some(ids) = subscribed_tasks(request) {
        return require(ids.as_array().is_some_and(|ids| ids.iter().all(Value::is_string)), || {
            breach(format!("taskIds is {}, not a list of strings", brief(ids))).at("/params/notifications/taskIds")
        });
    }
    if !is_operation(request) {
        return NotTriggered;
    }
    require(request.params()["taskId"].is_string(), || {
        breach(format!("{} has no string as its taskId", request.method())).at("/params/taskId")
    })
}

fn declares_extension(request: &Value, _: &Context) -> RuleOutcome {
    let subscribes = subscribed_tasks(request).and_then(Value::as_array).is_some_and(|ids| !ids.is_empty());
    if !is_operation(request) && !subscribes {
        return NotTriggered;
    }
    require(is_declared(request), || {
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

fn answered_once(request: &Value, context: &Context) -> RuleOutcome {
    if request.method() == "tasks/get" {
        let polled = context.state::<ServerTasks>().find(&request.params()["taskId"]);
        return kept_if(polled.is_some_and(|task| task.has_asked_again));
    }
    let Some(task) = updated_task(request, context) else { return NotTriggered };
    let Some((key, _)) = responses(request).find(|(key, _)| task.answered.contains(*key)) else { return NotTriggered };
    Broken(breach(format!("it answered {key:?} a second time")).at(shared::input_response_at(key)))
}

fn keys_were_asked(request: &Value, context: &Context) -> RuleOutcome {
    let Some(task) = updated_task(request, context) else { return NotTriggered };
    match responses(request).find(|(key, _)| !task.asked.contains_key(*key)) {
        None => kept_if(responses(request).next().is_some()),
        // Someone else's log may lack the poll that showed the key.
        Some(_) if context.record.may_be_partial => NotTriggered,
        Some((key, _)) => Broken(
            breach(format!("it answered under {key:?}, which the task never asked")).at(shared::input_response_at(key)),
        ),
    }
}

fn update_shape(request: &Value, context: &Context) -> RuleOutcome {
    if request.method() == "tasks/update" && !request.params()["inputResponses"].is_object() {
        return Broken(breach("tasks/update has no object as its inputResponses").at("/params/inputResponses"));
    }
    let Some(task) = updated_task(request, context) else { return NotTriggered };
    let mut outcome = NotTriggered;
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

fn name_header(request: &EndpointRequest, _: &Context) -> RuleOutcome {
    match request.message.filter(|message| is_operation(message)) {
        Some(message) => http::has_name_header(request, message.method(), &message.params()["taskId"]),
        None => NotTriggered,
    }
}

fn no_removed_methods(request: &Value, context: &Context) -> RuleOutcome {
    if matches!(request.method(), "tasks/result" | "tasks/list") {
        return shared::sent_removed_method(request, context);
    }
    kept_if(is_operation(request))
}

fn no_task_param(request: &Value, _: &Context) -> RuleOutcome {
    if request.method() != "tools/call" {
        return NotTriggered;
    }
    if !request.params()["task"].is_null() {
        return Broken(
            breach("it asked for a task in the way of 2025-11-25, which the server ignores").at("/params/task"),
        );
    }
    kept_if(is_declared(request))
}
