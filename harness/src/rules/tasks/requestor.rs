//! Following a task that the server runs.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::{ASSOCIATING, CANCELLATION, CORE, LISTING, MOST_TASKS, extension_page, related_task, related_task_at};
use crate::rules::prelude::*;

const GETTING: &str = "basic/utilities/tasks#getting-tasks";
const INPUT_REQUIRED: &str = "basic/utilities/tasks#input-required-status";
const POLLING: &str = extension_page!("task-polling");
const CANCELLING: &str = extension_page!("task-cancellation");

const ABANDONED_HARM: &str = "The server goes on with work that the user has cancelled.";

/// A shorter interval is lost in the delays of a busy machine.
const SHORTEST_JUDGED_INTERVAL_MS: u64 = 500;

pub fn rules() -> Vec<Rule> {
    vec![
        must("tasks/request-shape", CORE, "schema#GetTaskRequest")
            .also(must("tasks/task-param-shape", CORE, "schema#TaskMetadata"))
            .also(must("tasks/request-shape-modern", MODERN, POLLING))
            .also(must("tasks/listen-shape", MODERN, extension_page!("task-status-notifications")))
            .says(
                "The client sends each `taskId` as a string, and `task` as an object whose `ttl`, if any, is an \
                 integer.",
            )
            .check(Shape {
                covers: |place| {
                    place.under("/params/task") || place.under("/params/taskId") && !is_status(place.method)
                },
                is_present: |message| !message.is_answer && matches!(message.method, "tasks/get" | "tasks/result"),
            })
            .check(OnRequest(super::extension::names_tasks_by_strings)),
        interoperability(
            "tasks/handle-is-not-result",
            CORE,
            "basic/utilities/tasks#creating-tasks",
            "The application takes an unfinished call for finished, and never sees its result.",
        )
        .since(3)
        .also(must("tasks/handles-either-result", MODERN, extension_page!("capability-negotiation")))
        .says(
            "When the server answers `tools/call` with a task, the client gives the application the task's final \
             result.",
        )
        .check(ByStep),
        must("tasks/no-reliance-on-notifications", CORE, "basic/utilities/tasks#task-notifications")
            .says("The client finds out how a task ended even if the server sends no `notifications/tasks/status`.")
            .check(ByStep),
        should("tasks/polls-until-done", CORE, GETTING)
            .also(should("tasks/polls-until-done-modern", MODERN, POLLING))
            .says("The client keeps following a task whose status is `working` until the task ends.")
            .check(ByStep),
        should("tasks/respects-poll-interval", CORE, GETTING)
            .also(should("tasks/respects-poll-interval-modern", MODERN, POLLING))
            .says("Between two `tasks/get`, the client waits for the poll interval that the server gave last.")
            .check(OnRequest(respects_poll_interval)),
        should("tasks/result-on-input-required", CORE, INPUT_REQUIRED)
            .says(
                "When a task's status is `input_required`, the client sends `tasks/result`, so that the server can \
                 ask for the input.",
            )
            .check(ByStep),
        should("tasks/messages-on-any-stream", CORE, INPUT_REQUIRED)
            .only_on(Transport::Http)
            .says("The client answers a request that belongs to a task even if it arrives on the GET stream.")
            .check(ByStep),
        must("tasks/related-task-on-messages", CORE, ASSOCIATING)
            .says(
                "When a request has `io.modelcontextprotocol/related-task` in its `_meta`, the client's result has \
                 the same.",
            )
            .check(OnAnswer(ELICITATION, names_related_task))
            .check(OnAnswer(SAMPLING, names_related_task))
            .check(OnAnswer(ROOTS, names_related_task)),
        should("tasks/no-related-task-on-operations", CORE, ASSOCIATING)
            .says("The client puts no `io.modelcontextprotocol/related-task` in the `_meta` of its `tasks/*` requests.")
            .check(OnRequest(no_related_task_on_operation)),
        must("tasks/cancel-by-request", CORE, "basic/utilities/cancellation#behavior-requirements")
            .also(must("tasks/cancel-by-request-modern", MODERN, CANCELLING))
            .says(
                "The client never sends `notifications/cancelled` for a call that has become a task. It uses \
                 `tasks/cancel`.",
            )
            .check(OnNotification(not_cancelled_by_notification))
            .check(OnRequest(|request, _| kept_if(request.method() == "tasks/cancel"))),
        interoperability("tasks/abandoned-is-cancelled", CORE, CANCELLATION, ABANDONED_HARM)
            .also(interoperability("tasks/abandoned-is-cancelled-modern", MODERN, CANCELLING, ABANDONED_HARM))
            .says("When the application cancels a call that has become a task, the client sends `tasks/cancel`.")
            .since(3)
            .last_resort()
            .check(ByStep),
        should("tasks/cancelled-may-vanish", CORE, CANCELLATION)
            .says("The client keeps working when the server forgets a task right after `tasks/cancel`.")
            .check(ByStep),
        must("tasks/cursor-opaque", CORE, LISTING)
            .says("In `tasks/list`, the client sends a `cursor` exactly as it got it in `nextCursor`.")
            .check(ByStep),
        interoperability(
            "tasks/progress-outlives-handle",
            CORE,
            "basic/utilities/tasks#task-progress-notifications",
            "A long task shows no progress.",
        )
        .says("The client still passes on a call's `notifications/progress` after the call has become a task.")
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
fn respects_poll_interval(request: &Value, context: &Context) -> RuleOutcome {
    // The times in someone else's log may be those at which it was written.
    if request.method() != "tasks/get" || !context.record.has_own_server {
        return NotTriggered;
    }
    let Some(task) = context.state::<ServerTasks>().find(&request.params()["taskId"]) else { return NotTriggered };
    let (Some(poll), Some(now)) = (&task.last_poll, context.position.ms) else { return NotTriggered };
    if poll.interval_ms < SHORTEST_JUDGED_INTERVAL_MS {
        return NotTriggered;
    }
    require(now.saturating_sub(poll.ms) >= poll.interval_ms / 2, || {
        breach(format!("it polled again before half of the interval of {} ms had passed", poll.interval_ms))
    })
}

fn names_related_task(answer: &Answer, _: &Context) -> RuleOutcome {
    let (Some(task), Some(result)) = (related_task(answer.params()), answer.result()) else { return NotTriggered };
    require(related_task(result) == Some(task), || {
        let message = format!(
            "its answer to {} does not name the task {} in `_meta`, as the request did",
            answer.method(),
            brief(task)
        );
        breach(message).at(answer.at(&related_task_at()))
    })
}

fn no_related_task_on_operation(request: &Value, _: &Context) -> RuleOutcome {
    let method = request.method();
    if !matches!(method, "tasks/get" | "tasks/result" | "tasks/list" | "tasks/cancel") {
        return NotTriggered;
    }
    require(related_task(request.params()).is_none(), || {
        breach(format!("{method} has a related task in its _meta")).at(format!("/params{}", related_task_at()))
    })
}

/// A cancellation may cross with the answer that creates the task. Once the client has polled, it cannot have.
fn not_cancelled_by_notification(message: &Value, context: &Context) -> RuleOutcome {
    if message.method() != CANCELLED {
        return NotTriggered;
    }
    let target = Id::of(&message.params()["requestId"]);
    let tasks = &context.state::<ServerTasks>().0;
    let Some(task) = tasks.iter().rfind(|task| task.call == target && task.is_followed) else { return NotTriggered };
    // Without sessions an id may be used again.
    if context.session.client_requests.open.contains(&target) {
        return NotTriggered;
    }
    let message = format!("it sent notifications/cancelled for the call that had become the task {}", brief(&task.id));
    Broken(breach(message).at("/params/requestId"))
}
