//! When a client may ask for a task, and when it must, in 2025-11-25.

use std::collections::HashMap;

use super::CORE;
use crate::{rules::prelude::*, transcript::adapter::Command};

const NEGOTIATION: &str = "basic/utilities/tasks#capability-negotiation";
const TOOL_LEVEL: &str = "basic/utilities/tasks#tool-level-negotiation";

/// Tools that are remembered. Calls of any others are not judged.
const MOST_TOOLS: usize = 4096;

pub fn rules() -> Vec<Rule> {
    vec![
        must("tasks/capability-shape", CORE, "schema#ClientCapabilities")
            .also(must("tasks/extension-settings-shape", MODERN, "schema#ClientCapabilities"))
            .says("The client declares its support for tasks with objects, and not with booleans.")
            .check(Shape {
                covers: |place| {
                    place.under("/params/capabilities/tasks")
                        || place.under_meta("clientCapabilities/extensions/io.modelcontextprotocol~1tasks")
                },
                is_present: |message| message.value.capabilities().is_some_and(declares_tasks),
            }),
        must("tasks/tool-task-needs-capability", CORE, TOOL_LEVEL)
            .says("The client adds `task` to `tools/call` only if the server declared `tasks.requests.tools.call`.")
            .check(OnRequest(call_needs_capability)),
        should("tasks/only-if-server-declares", CORE, NEGOTIATION)
            .says(
                "The client adds `task` to no request but `tools/call`, the only one that a server can run as a task.",
            )
            .check(OnRequest(only_calls_have_task)),
        must("tasks/forbidden-tool-not-as-task", CORE, TOOL_LEVEL)
            .says("The client adds no `task` to the call of a tool whose `taskSupport` is missing or `forbidden`.")
            .check(OnRequest(|request, context| follows_task_support(request, context, Support::Forbidden))),
        must("tasks/required-tool-as-task", CORE, TOOL_LEVEL)
            .says("The client adds `task` to every call of a tool whose `taskSupport` is `required`.")
            .check(OnRequest(|request, context| follows_task_support(request, context, Support::Required))),
        must("tasks/list-and-cancel-need-capability", CORE, "basic/lifecycle#operation")
            .instance_of("lifecycle/negotiated-capabilities-only")
            .says(
                "The client sends `tasks/list` and `tasks/cancel` only if the server declared `tasks.list` or \
                 `tasks.cancel`.",
            )
            .check(OnRequest(operation_needs_capability)),
    ]
}

#[derive(Clone, Copy, PartialEq)]
enum Support {
    Forbidden,
    Optional,
    Required,
}

#[derive(Default)]
pub struct Tools {
    /// What the server has said of each tool, by name.
    support: HashMap<String, Support>,
    /// Whether the application asked for a task in its latest request.
    application_wants_task: Option<bool>,
}

impl State for Tools {
    fn after_checks(&mut self, fact: &Fact<'_>, view: &View<'_>, _: &mut Remarks) {
        match fact {
            Fact::Event(Event::Command { command: Command::Request(request), .. }) => {
                self.application_wants_task = Some(request.task);
            }
            Fact::ServerMessage(message) if message.method() == "notifications/tools/list_changed" => {
                self.support.clear()
            }
            Fact::ServerResponse(exchange)
                if exchange.request.method() == "tools/list" && runs_calls_as_tasks(view) =>
            {
                for tool in exchange.response["result"]["tools"].as_array().into_iter().flatten() {
                    self.learn(tool);
                }
            }
            _ => {}
        }
    }
}

impl Tools {
    fn learn(&mut self, tool: &Value) {
        let Some(name) = tool["name"].as_str() else { return };
        let support = match tool["execution"]["taskSupport"].as_str() {
            Some("required") => Support::Required,
            Some("optional") => Support::Optional,
            _ => Support::Forbidden,
        };
        if self.support.len() < MOST_TOOLS || self.support.contains_key(name) {
            self.support.insert(name.to_owned(), support);
        }
    }
}

fn declares_tasks(capabilities: &Value) -> bool {
    capabilities.get("tasks").is_some() || capabilities["extensions"].get(super::extension::NAME).is_some()
}

fn runs_calls_as_tasks(view: &View<'_>) -> bool {
    let capabilities = view.session.server_capabilities.as_ref();
    capabilities.is_some_and(|declared| !declared["tasks"]["requests"]["tools"]["call"].is_null())
}

fn has_task(request: &Value) -> bool {
    !request.params()["task"].is_null()
}

/// A library that only does what its application told it to gets a note.
fn blame(found: Breach, request: &Value, context: &Context) -> RuleOutcome {
    let wish = context.state::<Tools>().application_wants_task;
    if context.is_commanded && wish == Some(has_task(request)) {
        let message = format!("{}, as its application asked", found.message);
        return Broken(Breach { message, ..found }.note());
    }
    Broken(found)
}

fn call_needs_capability(request: &Value, context: &Context) -> RuleOutcome {
    if request.method() != "tools/call" || context.session.server_capabilities.is_none() {
        return NotTriggered;
    }
    let is_allowed = runs_calls_as_tasks(context);
    if !has_task(request) {
        let has_tasks_on = context.application.setup.as_ref().is_some_and(|setup| setup.tasks.is_some());
        return kept_if(has_tasks_on && !is_allowed);
    }
    if is_allowed {
        return Kept;
    }
    blame(breach("it asked for a task, although the server declared none").at("/params/task"), request, context)
}

fn only_calls_have_task(request: &Value, _: &Context) -> RuleOutcome {
    let method = request.method();
    if method != "tools/call" && has_task(request) {
        return Broken(breach(format!("it asked to have {method} run as a task")).at("/params/task"));
    }
    kept_if(method.starts_with("tasks/"))
}

fn follows_task_support(request: &Value, context: &Context, support: Support) -> RuleOutcome {
    let Some(name) = request.params()["name"].as_str() else { return NotTriggered };
    if request.method() != "tools/call" || context.state::<Tools>().support.get(name) != Some(&support) {
        return NotTriggered;
    }
    let message = match (support, has_task(request)) {
        (Support::Forbidden, true) => format!("it called {name:?} as a task, which that tool does not allow"),
        (Support::Required, false) => format!("it called {name:?} without the task that this tool requires"),
        _ => return Kept,
    };
    blame(breach(message).at("/params/task"), request, context)
}

fn operation_needs_capability(request: &Value, context: &Context) -> RuleOutcome {
    let Some(capabilities) = &context.session.server_capabilities else { return NotTriggered };
    let is_declared = |operation: &str| !capabilities["tasks"][operation].is_null();
    match request.method().strip_prefix("tasks/") {
        Some(operation @ ("list" | "cancel")) if is_declared(operation) => Kept,
        Some(operation @ ("list" | "cancel")) if !context.is_commanded => {
            let message = format!("it sent tasks/{operation}, although the server did not declare tasks.{operation}");
            Broken(breach(message).at("/method"))
        }
        Some("result") => kept_if(!is_declared("list") && !is_declared("cancel")),
        _ => NotTriggered,
    }
}
