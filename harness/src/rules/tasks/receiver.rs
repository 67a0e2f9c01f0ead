//! The server's requests that the client runs as tasks, in 2025-11-25.

use std::collections::VecDeque;

use super::{ASSOCIATING, CANCELLATION, CORE, LISTING, MOST_TASKS, related_task, related_task_at};
use crate::{
    rules::prelude::*,
    transcript::{Seq, adapter::Command},
};

const HANDLING: &str = "basic/utilities/tasks#task-support-and-handling";
const RETRIEVAL: &str = "basic/utilities/tasks#result-retrieval";
const TTL: &str = "basic/utilities/tasks#ttl-and-resource-management";
const ERRORS: &str = "basic/utilities/tasks#protocol-errors";

const GET: &str = "tasks/get";
const RESULT: &str = "tasks/result";
const LIST: &str = "tasks/list";
const CANCEL: &str = "tasks/cancel";
const STATUS: &str = "notifications/tasks/status";

/// The requests that a client can run as tasks.
const AUGMENTABLE: [&str; 2] = [SAMPLING, ELICITATION];

/// The requests whose results say how tasks stand.
const REPORTING: [&str; 3] = [GET, LIST, CANCEL];

pub fn rules() -> Vec<Rule> {
    let declares = must("tasks/declare-at-initialize", CORE, "basic/utilities/tasks#capabilities")
        .says("A client that runs the server's requests as tasks declares the `tasks` capability in `initialize`.");
    let runs_normally = must("tasks/undeclared-runs-normally", CORE, HANDLING).says(
        "The client ignores `task` in a request whose method it did not list in `tasks.requests`, and answers as \
         usual.",
    );
    let returns_handle = must("tasks/receiver-returns-handle", CORE, RETRIEVAL)
        .says("When the client accepts a request as a task, it answers with a `task`, and not with the final result.");
    let unique_id = must("tasks/receiver-id-is-unique", CORE, "basic/utilities/tasks#task-id-requirements")
        .says("The client gives each task that it creates a different `taskId`.");
    let timestamps = must("tasks/receiver-timestamps", CORE, TTL)
        .says("The client writes a task's `createdAt` and `lastUpdatedAt` as ISO 8601 times.")
        .check(OnNotification(|message, _| has_timestamps(notified_task(message))));
    let end_is_final = must("tasks/receiver-end-is-final", CORE, "basic/utilities/tasks#task-status-lifecycle")
        .says("The client never changes the status of a task that is `completed`, `failed` or `cancelled`.")
        .check(OnNotification(notified_end_is_final));
    let goes_by_param = must("tasks/receiver-goes-by-param", CORE, ASSOCIATING).says(
        "The client picks a task by the `taskId` parameter, and ignores any related task in the request's `_meta`.",
    );
    let no_related_task = should("tasks/receiver-no-related-task-on-status", CORE, ASSOCIATING)
        .says(
            "The client puts no `io.modelcontextprotocol/related-task` in status notifications, or in results for \
             `tasks/get`, `tasks/list` and `tasks/cancel`.",
        )
        .check(OnNotification(no_related_task_on_notification));
    vec![
        on_answers(declares, &AUGMENTABLE, declares_tasks),
        on_answers(runs_normally, &AUGMENTABLE, undeclared_runs_normally),
        doubtful_must("tasks/undeclared-runs-normally-should", CORE, HANDLING)
            .instance_of("tasks/undeclared-runs-normally")
            .says("A client without the `tasks` capability ignores `task` in a request, and answers as usual.")
            .check(ByStep),
        on_answers(returns_handle, &AUGMENTABLE, answers_with_task),
        should("tasks/receiver-answers-early", CORE, RETRIEVAL)
            .says("When the client accepts a request as a task, it answers with the task before the work is done.")
            .check(ByStep),
        must("tasks/receiver-task-shape", CORE, "schema#Task")
            .also(must("tasks/receiver-reports-ttl", CORE, TTL))
            .says(
                "Each task that the client reports has a `taskId`, a known `status`, `createdAt`, `lastUpdatedAt` and \
                 `ttl`.",
            )
            .check(Shape { covers: is_in_task, is_present: |message| message.answers(GET) }),
        on_answers(unique_id, &AUGMENTABLE, id_is_unique),
        on_answers(timestamps, &[SAMPLING, ELICITATION, GET, LIST, CANCEL], |answer, _| {
            has_timestamps(reported_tasks(answer))
        }),
        on_answers(end_is_final, &REPORTING, |answer, context| {
            stays_ended(reported_tasks(answer), answer.request.message.position.seq, context)
        }),
        must("tasks/receiver-result-waits", CORE, RETRIEVAL)
            .says("The client does not answer `tasks/result` until the task has ended.")
            .check(OnAnswer(RESULT, result_waits)),
        must("tasks/receiver-result-is-original", CORE, RETRIEVAL)
            .says(
                "The client answers `tasks/result` with the result or error that the request would have had without a \
                 task.",
            )
            .check(ByStep),
        must("tasks/receiver-result-names-task", CORE, "basic/utilities/tasks#related-task-metadata")
            .says("The client's result for `tasks/result` names the task in `io.modelcontextprotocol/related-task`.")
            .check(OnAnswer(RESULT, result_names_task)),
        on_answers(goes_by_param, &[GET, CANCEL], is_about_named_task),
        on_answers(no_related_task, &REPORTING, no_related_task_on_result),
        must("tasks/receiver-list-is-complete", CORE, LISTING)
            .says(
                "The client's `tasks/list` result has every task that `tasks/get` would return, or else a \
                 `nextCursor`.",
            )
            .check(ByStep),
        must("tasks/receiver-cancels-before-answer", CORE, CANCELLATION)
            .says("The client sets a running task's status to `cancelled` before it answers `tasks/cancel`.")
            .check(ByStep),
        must("tasks/receiver-late-cancel-is-32602", CORE, CANCELLATION)
            .says("The client answers `tasks/cancel` with error -32602 if the task has already ended.")
            .check(ByStep),
        must("tasks/receiver-unknown-id-is-32602", CORE, ERRORS)
            .says("The client answers a `tasks/*` request with error -32602 if it does not know the `taskId`.")
            .check(ByStep),
        must("tasks/receiver-bad-cursor-is-32602", CORE, ERRORS)
            .says("The client answers `tasks/list` with error -32602 if it does not know the `cursor`.")
            .check(ByStep),
        should("tasks/receiver-failure-explained", CORE, "basic/utilities/tasks#task-execution-errors")
            .says("When a task's request fails, the client reports the status `failed` with a `statusMessage`.")
            .check(ByStep),
        must("tasks/receiver-progress-token", CORE, "basic/utilities/progress#behavior-requirements")
            .says("The client sends no `notifications/progress` for a task that has ended.")
            .check(OnNotification(progress_stops)),
    ]
}

fn on_answers(rule: Rule, methods: &[&'static str], test: fn(&Answer, &Context) -> RuleOutcome) -> Rule {
    methods.iter().fold(rule, |rule, method| rule.check(OnAnswer(method, test)))
}

/// The latest tasks that the client has created, oldest first.
#[derive(Default)]
pub struct ClientTasks(VecDeque<ClientTask>);

struct ClientTask {
    id: Value,
    progress_token: Option<Value>,
    /// The first entry that could end it: the application was told to finish it, the server cancelled it, or it ended.
    may_end_since: Option<Seq>,
    end: Option<End>,
}

/// The first report that a task has ended.
struct End {
    status: Value,
    seq: Seq,
}

/// A task as the client reports it, and where it stands in the message.
struct Reported<'a> {
    task: &'a Value,
    at: String,
}

impl ClientTasks {
    fn find(&self, id: &Value) -> Option<&ClientTask> {
        self.0.iter().rfind(|task| task.id == *id)
    }

    fn find_mut(&mut self, id: &Value) -> Option<&mut ClientTask> {
        self.0.iter_mut().rfind(|task| task.id == *id)
    }

    fn note_ends(&mut self, reports: Vec<Reported<'_>>, seq: Seq) {
        for Reported { task: state, .. } in reports {
            if matches!(state["status"].as_str(), Some("completed" | "failed" | "cancelled"))
                && let Some(task) = self.find_mut(&state["taskId"])
            {
                task.may_end_since.get_or_insert(seq);
                task.end.get_or_insert(End { status: state["status"].clone(), seq });
            }
        }
    }
}

impl State for ClientTasks {
    fn after_checks(&mut self, fact: &Fact<'_>, view: &View<'_>, _: &mut Remarks) {
        match fact {
            Fact::Answer(answer) => {
                if let Some(id) = created_task(answer).and_then(|task| task.get("taskId")) {
                    if self.0.len() == MOST_TASKS {
                        self.0.pop_front();
                    }
                    let progress_token = answer.params()["_meta"].get("progressToken").cloned();
                    self.0.push_back(ClientTask { id: id.clone(), progress_token, may_end_since: None, end: None });
                }
                self.note_ends(reported_tasks(answer), view.position.seq);
            }
            Fact::Notification(message) => self.note_ends(notified_task(message), view.position.seq),
            Fact::ServerMessage(message) if message.method() == CANCEL => {
                if let Some(task) = self.find_mut(&message.params()["taskId"]) {
                    task.may_end_since.get_or_insert(view.position.seq);
                }
            }
            Fact::Event(Event::Command { command: Command::FinishTasks | Command::Close, .. }) => {
                for task in &mut self.0 {
                    task.may_end_since.get_or_insert(view.position.seq);
                }
            }
            _ => {}
        }
    }
}

fn created_task(answer: &Answer) -> Option<&Value> {
    if !AUGMENTABLE.contains(&answer.method()) || answer.params().get("task").is_none() {
        return None;
    }
    answer.result()?.get("task")
}

fn reported_tasks(answer: &Answer) -> Vec<Reported<'_>> {
    let Some(result) = answer.result() else { return Vec::new() };
    match answer.method() {
        GET | CANCEL => vec![Reported { task: result, at: answer.at("") }],
        LIST => {
            let tasks = result["tasks"].as_array().into_iter().flatten().enumerate();
            tasks.map(|(index, task)| Reported { task, at: answer.at(&format!("/tasks/{index}")) }).collect()
        }
        _ => created_task(answer).map(|task| Reported { task, at: answer.at("/task") }).into_iter().collect(),
    }
}

fn notified_task(message: &Value) -> Vec<Reported<'_>> {
    if message.method() == STATUS {
        vec![Reported { task: message.params(), at: "/params".to_owned() }]
    } else {
        Vec::new()
    }
}

fn is_in_task(place: &Place) -> bool {
    if place.in_answer && AUGMENTABLE.contains(&place.method) {
        return place.pointer.starts_with("/task");
    }
    let is_report = if place.in_answer { REPORTING.contains(&place.method) } else { place.method == STATUS };
    is_report && !place.pointer.contains("/_meta")
}

/// For a request with `task`: whether the client declared tasks for its method. `None` if it declared no tasks at all.
fn is_declared_for_method(answer: &Answer) -> Option<bool> {
    answer.params().get("task")?;
    let tasks = answer.capabilities()?.get("tasks")?.as_object()?;
    Some(tasks.get("requests").and_then(|requests| requests.pointer(&format!("/{}", answer.method()))).is_some())
}

fn declares_tasks(answer: &Answer, _: &Context) -> RuleOutcome {
    let (Some(_), Some(capabilities)) = (created_task(answer), answer.capabilities()) else { return NotTriggered };
    require(capabilities.get("tasks").is_some(), || {
        breach(format!("it ran {} as a task without having declared tasks", answer.method())).at(answer.at("/task"))
    })
}

fn undeclared_runs_normally(answer: &Answer, _: &Context) -> RuleOutcome {
    if is_declared_for_method(answer) != Some(false) || answer.result().is_none() {
        return NotTriggered;
    }
    require(created_task(answer).is_none(), || {
        breach(format!("it ran {} as a task, which tasks.requests does not list", answer.method()))
            .at(answer.at("/task"))
    })
}

fn answers_with_task(answer: &Answer, _: &Context) -> RuleOutcome {
    if is_declared_for_method(answer) != Some(true) || answer.result().is_none() {
        return NotTriggered;
    }
    require(created_task(answer).is_some(), || {
        breach(format!("it declared tasks for {}, and answered without one", answer.method())).at(answer.at("/task"))
    })
}

fn id_is_unique(answer: &Answer, context: &Context) -> RuleOutcome {
    let Some(id) = created_task(answer).and_then(|task| task.get("taskId")) else { return NotTriggered };
    let tasks = context.state::<ClientTasks>();
    match tasks.find(id) {
        // A task that has ended may have been deleted.
        Some(ClientTask { end: Some(_), .. }) => NotTriggered,
        Some(_) => Broken(breach(format!("another task has the id {}", brief(id))).at(answer.at("/task/taskId"))),
        None => kept_if(!tasks.0.is_empty()),
    }
}

/// ISO 8601 has more forms of fractions and offsets than RFC 3339, so only the date and the time of day are read.
fn is_time(text: &str) -> bool {
    text.get(.."2025-11-25T10:30:00".len()).is_some_and(|start| humantime::parse_rfc3339_weak(start).is_ok())
}

fn has_timestamps(reports: Vec<Reported<'_>>) -> RuleOutcome {
    let mut outcome = NotTriggered;
    for Reported { task, at } in reports {
        for key in ["createdAt", "lastUpdatedAt"] {
            let Some(text) = task[key].as_str() else { continue };
            if !is_time(text) {
                return Broken(breach(format!("{key} is {}", brief(&task[key]))).at(format!("{at}/{key}")));
            }
            outcome = Kept;
        }
    }
    outcome
}

/// The reports are known to have been made after the entry `since`.
fn stays_ended(reports: Vec<Reported<'_>>, since: Seq, context: &Context) -> RuleOutcome {
    let mut outcome = NotTriggered;
    for Reported { task, at } in reports {
        let known = context.state::<ClientTasks>().find(&task["taskId"]);
        let Some(end) = known.and_then(|known| known.end.as_ref()).filter(|end| end.seq < since) else { continue };
        if task["status"].is_string() && task["status"] != end.status {
            let message = format!("a task that was {} is now {}", brief(&end.status), brief(&task["status"]));
            return Broken(breach(message).at(format!("{at}/status")));
        }
        outcome = Kept;
    }
    outcome
}

fn notified_end_is_final(message: &Value, context: &Context) -> RuleOutcome {
    if context.is_ordered() { stays_ended(notified_task(message), context.position.seq, context) } else { NotTriggered }
}

/// Only a record with the application's commands shows when the work may have ended.
fn result_waits(answer: &Answer, context: &Context) -> RuleOutcome {
    if !context.record.shows_application {
        return NotTriggered;
    }
    let Some(task) = context.state::<ClientTasks>().find(&answer.params()["taskId"]) else { return NotTriggered };
    let Some(may_end_since) = task.may_end_since else {
        let (got, at) = answer.describe();
        return Broken(breach(format!("it answered tasks/result with {got} while the task was still working")).at(at));
    };
    kept_if(answer.request.message.position.seq < may_end_since)
}

fn result_names_task(answer: &Answer, _: &Context) -> RuleOutcome {
    let Some(result) = answer.result() else { return NotTriggered };
    require(related_task(result) == answer.params().get("taskId"), || {
        breach("the result does not name the task that was asked for").at(answer.at(&related_task_at()))
    })
}

fn is_about_named_task(answer: &Answer, _: &Context) -> RuleOutcome {
    let (Some(related), Some(result)) = (related_task(answer.params()), answer.result()) else { return NotTriggered };
    let named = &answer.params()["taskId"];
    if related != named && result["taskId"] == *related {
        return Broken(
            breach("it answered about the related task, and not the one in taskId").at(answer.at("/taskId")),
        );
    }
    kept_if(related != named && result["taskId"] == *named)
}

fn no_related_task_on_result(answer: &Answer, _: &Context) -> RuleOutcome {
    let Some(result) = answer.result() else { return NotTriggered };
    require(related_task(result).is_none(), || {
        breach(format!("the result for {} has a related task", answer.method())).at(answer.at(&related_task_at()))
    })
}

fn no_related_task_on_notification(message: &Value, _: &Context) -> RuleOutcome {
    if message.method() != STATUS {
        return NotTriggered;
    }
    require(related_task(message.params()).is_none(), || {
        breach("the status notification has a related task").at(format!("/params{}", related_task_at()))
    })
}

fn progress_stops(message: &Value, context: &Context) -> RuleOutcome {
    if message.method() != PROGRESS || !context.is_ordered() {
        return NotTriggered;
    }
    let Some(token) = message.params().get("progressToken") else { return NotTriggered };
    let tasks = &context.state::<ClientTasks>().0;
    let Some(task) = tasks.iter().rfind(|task| task.progress_token.as_ref() == Some(token)) else {
        return NotTriggered;
    };
    // The server may have given the token to another request since.
    let mut open = context.session.server_requests.open.iter();
    if open.any(|request| request.message.meta().get("progressToken") == Some(token)) {
        return NotTriggered;
    }
    require(task.end.is_none(), || breach("it reported progress after the task had ended").at("/params/progressToken"))
}

#[cfg(test)]
mod tests {
    #[rstest::rstest]
    #[case("2025-11-25T10:30:00Z", true)]
    #[case("2025-11-25T10:30:00.123456+05:30", true)]
    #[case("2025-11-25T10:30:00", true)]
    #[case("2025-13-25T10:30:00Z", false)]
    #[case("Tue, 25 Nov 2025 10:30:00 GMT", false)]
    #[case("1764066600000", false)]
    fn a_time_may_have_any_fraction_and_offset(#[case] text: &str, #[case] is_time: bool) {
        assert_eq!(super::is_time(text), is_time);
    }
}
