//! Tasks. In 2025-11-25 either side may run the other's requests as tasks. From 2026-07-28 an extension lets the server
//! run tool calls that way.

mod extension;
mod negotiation;
mod receiver;
mod requestor;

use super::{
    coverage::{Unjudged, unjudged},
    prelude::*,
};

/// The one revision that has tasks in the core protocol.
const CORE: Revisions = Revisions::only(V2025_11_25);
const RELATED_TASK: &str = "io.modelcontextprotocol/related-task";
const ASSOCIATING: &str = "basic/utilities/tasks#associating-task-related-messages";
const CANCELLATION: &str = "basic/utilities/tasks#task-cancellation";
const LISTING: &str = "basic/utilities/tasks#task-listing";

/// Tasks that are remembered. A client may walk away from any number of them.
const MOST_TASKS: usize = 256;

/// A place in the text of the extension.
macro_rules! extension_page {
    ($anchor:literal) => {
        concat!(
            "https://github.com/modelcontextprotocol/modelcontextprotocol/blob/main/seps/2663-tasks-extension.md#",
            $anchor
        )
    };
}
use extension_page;

pub const UNJUDGED: [Unjudged; 4] = [
    unjudged("tasks/receiver-list-is-paged", CORE, "The specification names no length at which a list needs pages."),
    unjudged("tasks/receiver-stops-work", CORE, "The work is the application's callback, which the adapter supplies."),
    unjudged(
        "tasks/receiver-isolates-callers",
        CORE,
        "A server has no authorization by which a client could tell it from another.",
    ),
    unjudged(
        "tasks/input-asked-once",
        MODERN,
        "What a user is shown is not on the wire. A second answer is, and is judged.",
    ),
];

pub fn area() -> Area {
    let rules = [negotiation::rules(), requestor::rules(), extension::rules(), receiver::rules()];
    Area::new(rules.into_iter().flatten().map(|rule| rule.since(2)))
        .state::<negotiation::Tools>(Scope::Session)
        .state::<requestor::ServerTasks>(Scope::Session)
        .state::<receiver::ClientTasks>(Scope::Session)
}

/// The id of the task that a message belongs to, from the `_meta` of its params or its result.
fn related_task(holder: &Value) -> Option<&Value> {
    holder["_meta"].get(RELATED_TASK).map(|task| &task["taskId"])
}

/// The pointer to the related task, from the params or the result.
fn related_task_at() -> String {
    format!("/_meta{}", json::pointer_step(RELATED_TASK))
}
