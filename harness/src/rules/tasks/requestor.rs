//! Following a task that the server runs.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::{ASSOCIATING, CANCELLATION, CORE, LISTING, MOST_TASKS, extension_page, related_task, related_task_at};
use crate::rules::prelude::*;

const GETTING: &str = "basic/utilities/tasks#getting-tasks";
const INPUT_REQUIRED: &str = "basic/utilities/tasks#input-required-status";
const POLLING: &str = extension_page!("task-polling");

/// A shorter interval is lost in the delays of a busy machine.
const SHORTEST_JUDGED_INTERVAL_MS: u64 = 500;

pub fn rules() -> Vec<Rule> {
    vec![
        must("tasks/request-shape", CORE, "schema#GetTaskRequest")
            .also(must("tasks/task-param-shape", CORE, "schema#TaskMetadata"))
            .also(must("tasks/request-shape-modern", MODERN, POLLING))
            .also(must("tasks/listen-shape", MODERN, extension_page!("task-status-notifications")))
            .says("A request names a task by a string, and asks for one with an object whose `ttl` is an integer.")
            .check(Shape {
                covers: |place| {
                    place.under("/params/task") || place.under("/params/taskId") && !is_status(place.method)
                },
                is_present: |message| !message.is_answer && matches!(message.method, "tasks/get" | "tasks/result"),
            })
            .check(OnRequest(super::extension::names_tasks_by_strings)),
        must("tasks/handle-is-not-result", CORE, "basic/utilities/tasks#creating-tasks")
            .also(must("tasks/handles-either-result", MODERN, extension_page!("capability-negotiation")))
            .says("The application gets the tool's own result, and not the answer that created its task.")
            .check(ByStep),
        must("tasks/no-reliance-on-notifications", CORE, "basic/utilities/tasks#task-notifications")
            .says("A client learns how a task ended even if no status notification comes.")
            .check(ByStep),
        should("tasks/polls-until-done", CORE, GETTING)
            .also(should("tasks/polls-until-done-modern", MODERN, POLLING))
            .says("A task that is still working is followed until it ends.")
            .check(ByStep),
        should("tasks/respects-poll-interval", CORE, GETTING)
            .also(should("tasks/respects-poll-interval-modern", MODERN, POLLING))
            .says("Polls of a task are spaced by the interval that the server gave last.")
            .check(OnRequest(respects_poll_interval)),
        should("tasks/result-on-input-required", CORE, INPUT_REQUIRED)
            .says("A client that sees `input_required` sends `tasks/result`, so that the server can ask.")
            .check(ByStep),
        should("tasks/messages-on-any-stream", CORE, INPUT_REQUIRED)
            .only_on(Transport::Http)
            .says("A request that belongs to a task is served on the GET stream too.")
            .check(ByStep),
        must("tasks/related-task-on-messages", CORE, ASSOCIATING)
            .says("The result for a request that belongs to a task names that task in its `_meta`.")
            .check(OnAnswer(ELICITATION, names_related_task))
            .check(OnAnswer(SAMPLING, names_related_task))
            .check(OnAnswer(ROOTS, names_related_task)),
        should("tasks/no-related-task-on-operations", CORE, ASSOCIATING)
            .says("A `tasks/` request has no related task in its `_meta`.")
            .check(OnRequest(no_related_task_on_operation)),
        must("tasks/cancel-by-request", CORE, "basic/utilities/cancellation#behavior-requirements")
            .also(must("tasks/cancel-by-request-modern", MODERN, extension_page!("task-cancellation")))
            .says("A task is cancelled with `tasks/cancel`, and not with `notifications/cancelled`.")
            .check(OnNotification(not_cancelled_by_notification))
            .check(ByStep),
        should("tasks/cancelled-may-vanish", CORE, CANCELLATION)
            .says("A client goes on working when a task is gone as soon as it has been cancelled.")
            .check(ByStep),
        must("tasks/cursor-opaque", CORE, LISTING)
            .says("A cursor of `tasks/list` goes back exactly as it came.")
            .check(ByStep),
        should("tasks/progress-outlives-handle", CORE, "basic/utilities/tasks#task-progress-notifications")
            .says("Progress still reaches the application after its call has been answered with a task.")
            .check(ByStep),
    ]
}

/// The latest tasks that the server has created, oldest first.
#[derive(Default)]
pub struct ServerTasks(VecDeque<ServerTask>);

pub struct ServerTask {
    id: Value,
    /// The id of the call that it was created for.
    call: Id,
    /// The client has sent a request about it.
    is_followed: bool,
    /// The latest poll, if the task was working then and the client has had no reason to poll early since.
    last_poll: Option<Poll>,
    /// Every input request that it has shown, by key, with its method.
    pub asked: BTreeMap<String, String>,
    /// The keys that the client has answered, in updates that the server accepted.
    pub answered: BTreeSet<String>,
    /// It has shown an input request that was answered already.
    pub has_asked_again: bool,
}

struct Poll {
    ms: u64,
    interval_ms: u64,
}

impl ServerTasks {
    pub fn find(&self, id: &Value) -> Option<&ServerTask> {
        self.0.iter().rfind(|task| task.id == *id)
    }

    fn find_mut(&mut self, id: &Value) -> Option<&mut ServerTask> {
        self.0.iter_mut().rfind(|task| task.id == *id)
    }

    fn create(&mut self, call: &Recorded, result: &Value) {
        let state = if result["resultType"] == "task" { result } else { &result["task"] };
        let Some(id) = state.get("taskId") else { return };
        if self.0.len() == MOST_TASKS {
            self.0.pop_front();
        }
        let mut task = ServerTask {
            id: id.clone(),
            call: call.id(),
            is_followed: false,
            last_poll: None,
            asked: BTreeMap::new(),
            answered: BTreeSet::new(),
            has_asked_again: false,
        };
        task.note_state(state);
        self.0.push_back(task);
    }
}

impl ServerTask {
    fn note_state(&mut self, state: &Value) {
        for (key, request) in state["inputRequests"].as_object().into_iter().flatten() {
            self.has_asked_again |= self.answered.contains(key);
            self.asked.insert(key.clone(), request.method().to_owned());
        }
    }

    fn note_result(&mut self, request: &Recorded, result: &Value) {
        self.last_poll = None;
        self.note_state(result);
        if let Some(responses) = request.params()["inputResponses"].as_object() {
            self.answered.extend(responses.keys().cloned());
        }
        let interval = result.get("pollIntervalMs").unwrap_or(&result["pollInterval"]);
        if request.method() == "tasks/get"
            && result["status"] == "working"
            && let (Some(ms), Some(interval_ms)) = (request.position.ms, interval.as_u64())
        {
            self.last_poll = Some(Poll { ms, interval_ms });
        }
    }
}

impl State for ServerTasks {
    fn after_checks(&mut self, fact: &Fact<'_>, _: &View<'_>, _: &mut Remarks) {
        match fact {
            Fact::Request(request) => {
                if let Some(task) = self.find_mut(&request.params()["taskId"]) {
                    task.is_followed = true;
                }
            }
            Fact::ServerResponse(exchange) => {
                let request = &exchange.request;
                let Some(result) = exchange.response.get("result") else { return };
                if request.method() == "tools/call" {
                    self.create(request, result);
                } else if let Some(task) = self.find_mut(&request.params()["taskId"]) {
                    task.note_result(request, result);
                }
            }
            Fact::ServerMessage(message) if is_status(message.method()) => {
                if let Some(task) = self.find_mut(&message.params()["taskId"]) {
                    task.last_poll = None;
                    task.note_state(message.params());
                }
            }
            _ => {}
        }
    }
}

fn is_status(method: &str) -> bool {
    matches!(method, "notifications/tasks/status" | "notifications/tasks")
}

/// Half the interval is enough, since the earlier poll may have been delayed on its way.
fn respects_poll_interval(request: &Value, context: &Context) -> Outcome {
    // The times in someone else's log may be those at which it was written.
    if request.method() != "tasks/get" || !context.record.has_own_server {
        return NotMet;
    }
    let Some(task) = context.state::<ServerTasks>().find(&request.params()["taskId"]) else { return NotMet };
    let (Some(poll), Some(now)) = (&task.last_poll, context.position.ms) else { return NotMet };
    if poll.interval_ms < SHORTEST_JUDGED_INTERVAL_MS {
        return NotMet;
    }
    kept_unless(now.saturating_sub(poll.ms) < poll.interval_ms / 2, || {
        breach(format!("it polled again before half of the interval of {} ms had passed", poll.interval_ms))
    })
}

fn names_related_task(answer: &Answer, _: &Context) -> Outcome {
    let (Some(task), Some(result)) = (related_task(answer.params()), answer.result()) else { return NotMet };
    kept_unless(related_task(result) != Some(task), || {
        let message =
            format!("{} belongs to the task {}, which its result does not name", answer.method(), brief(task));
        breach(message).at(answer.at(&related_task_at()))
    })
}

fn no_related_task_on_operation(request: &Value, _: &Context) -> Outcome {
    let method = request.method();
    if !matches!(method, "tasks/get" | "tasks/result" | "tasks/list" | "tasks/cancel") {
        return NotMet;
    }
    kept_unless(related_task(request.params()).is_some(), || {
        breach(format!("{method} has a related task in its _meta")).at(format!("/params{}", related_task_at()))
    })
}

/// A cancellation may cross with the answer that creates the task. Once the client has polled, it cannot have.
fn not_cancelled_by_notification(message: &Value, context: &Context) -> Outcome {
    if message.method() != CANCELLED {
        return NotMet;
    }
    let target = Id::of(&message.params()["requestId"]);
    let tasks = &context.state::<ServerTasks>().0;
    let Some(task) = tasks.iter().rfind(|task| task.call == target && task.is_followed) else { return NotMet };
    // Without sessions an id may be used again.
    if context.session.client_requests.open.contains(&target) {
        return NotMet;
    }
    let message = format!("it sent notifications/cancelled for the call that had become the task {}", brief(&task.id));
    Broken(breach(message).at("/params/requestId"))
}
