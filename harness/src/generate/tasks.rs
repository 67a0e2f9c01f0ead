//! Tasks: those of 2025-11-25 in both directions, and the extension from 2026-07-28.

use serde_json::{Value, json};

use super::{
    calls::{Call, Wish},
    endings::returns,
    script::Script,
    values::merge,
};
use crate::protocol::message::{PROGRESS, SAMPLING, question_params};

const GET: &str = "tasks/get";

impl Script<'_> {
    pub fn offer_tasks(&mut self) {
        self.set_up(json!({"client": {"tasks": {}}}));
        self.declare(match self.cell.revision.is_modern() {
            true => json!({"extensions": {"io.modelcontextprotocol/tasks": {}}}),
            false => json!({"tasks": {"cancel": {}, "requests": {"tools": {"call": {}}}}}),
        });
    }

    /// Answers `call` with a task, and sees that through to its end.
    pub fn run_task(&mut self, call: &Call) {
        self.release_callbacks();
        // A library may tell the application of a task's state as progress.
        self.state.untaken.extend(call.wants_progress.then_some(PROGRESS));
        let is_modern = self.cell.revision.is_modern();
        let task = self.working_task();
        // The server holds the first polls that come, so none can be held after one that it answers by itself.
        let may_hold = !std::mem::replace(&mut self.state.has_had_task, true);
        let other = self.state.calls.iter().position(|other| other.is_task).filter(|_| is_modern && may_hold);
        if let Some(at) = other.filter(|_| self.choices.has("tasks-together")) {
            let other = self.state.calls.remove(at);
            return self.within("tasks-together", |script| script.run_tasks_together([call, &other]));
        }
        let end =
            self.pooled_where("task-end", |end| may_hold || !matches!(end.as_str(), Some("abandoned" | "sleeping")));
        if end == "sleeping" {
            return self.leave_task_asleep(call, task);
        }
        let (last_state, returned) = self.end_of_task(call, &task, end.as_str());
        self.answer_with(GET, changed(&task, last_state));
        let first =
            if end.is_null() && self.choices.has("task-ready") { json!({"status": "completed"}) } else { json!({}) };
        let may_hold = may_hold && first == json!({});
        self.reply_with_handle(call, &changed(&task, first));
        for place in (0..3).filter(|_| may_hold) {
            let label = format!("poll-{place}");
            if let Some(kind) = self.choices.one_of(&label, 50, &["task-working", "task-input"]) {
                self.within(&label, |script| script.answer_poll(call, &task, kind == "task-input"));
            }
        }
        if end == "abandoned" {
            return self.abandon_task(call, &task);
        }
        let rule = if end.is_null() { "tasks/handle-is-not-result" } else { "tasks/outcome-is-passed-on" };
        self.step(json!({"await": call.name, "returns": returned, "rule": rule}));
    }

    fn reply_with_handle(&mut self, call: &Call, task: &Value) {
        let handle = match self.cell.revision.is_modern() {
            true => changed(task, json!({"resultType": "task", "content": "$absent"})),
            false => json!({"content": "$absent", "task": task}),
        };
        self.step(self.aimed(json!({"reply": {"result": handle}}), call));
    }

    /// Both calls become tasks, and the first one ends while the second is still working.
    fn run_tasks_together(&mut self, calls: [&Call; 2]) {
        let mut polled = Vec::new();
        for (place, call) in calls.into_iter().enumerate() {
            self.state.untaken.extend(call.wants_progress.then_some(PROGRESS));
            let task = self.within(&place.to_string(), Self::working_task);
            self.reply_with_handle(call, &task);
            polled.push((call, self.hold_poll(call, &task), task));
        }
        self.answer_with(GET, json!({}));
        for (place, (call, poll, task)) in polled.into_iter().enumerate() {
            let (last_state, returned) = self.within(&place.to_string(), |it| it.end_of_task(call, &task, None));
            self.step(json!({"reply": {"result": changed(&task, last_state)}, "to": poll}));
            self.step(json!({"await": call.name, "returns": returned, "rule": "tasks/handle-is-not-result"}));
        }
    }

    /// The task asks for a longer interval than a timer of 32 bits can hold. The judge sees how soon the client polls.
    fn leave_task_asleep(&mut self, call: &Call, mut task: Value) {
        task["pollIntervalMs"] = (1u64 << 31).into();
        self.answer_with(GET, task.clone());
        self.set_up(json!({"server": {"results": {"tasks/cancel": {}}}}));
        self.reply_with_handle(call, &task);
        self.step(json!({"pause": "100ms"}));
        self.step(json!({"do": {"cancel": call.name}}));
        self.step(json!({"await": call.name, "rule": "cancellation/needs-no-response"}));
        self.state.has_failed = true;
    }

    fn working_task(&mut self) -> Value {
        let id = self.within("id", |script| script.pooled_where("opaque-text", |id| id.to_string().contains("{n}")));
        let time = self.pooled("times");
        let mut task = json!({"taskId": id, "status": "working", "createdAt": time, "lastUpdatedAt": time});
        let (ttl, interval) =
            if self.cell.revision.is_modern() { ("ttlMs", "pollIntervalMs") } else { ("ttl", "pollInterval") };
        let mut has = |member: &str| {
            let detail = || (format!("task.{member}"), format!("`{member}` in a task"));
            self.choices.has_one("optional-members", member, detail)
        };
        task[ttl] = if has(ttl) { 60_000.into() } else { Value::Null };
        if has("statusMessage") {
            task["statusMessage"] = self.within("statusMessage", Self::text);
        }
        task[interval] = self.pooled("poll-intervals");
        task
    }

    /// How the task's last state differs from its first, and a pattern for what the application gets.
    fn end_of_task(&mut self, call: &Call, task: &Value, end: Option<&str>) -> (Value, Value) {
        let fails = json!({"$either": [{"error": "$present"}, {"ok": {"isError": true}}]});
        match end {
            Some("failed") => {
                let error = json!({"code": self.pooled("error-codes"), "message": "The disk is full"});
                let told = json!({"$either": [{"error": {"message": {"$contains": "The disk is full"}}}, {"ok": {"isError": true}}]});
                (json!({"status": "failed", "error": error}), told)
            }
            Some(_) => (json!({"status": "cancelled"}), fails),
            None if self.cell.revision.is_modern() => {
                let result = self.within("result", |script| script.result_of(call));
                let whole = changed(&json!({"resultType": "complete"}), result.value);
                (json!({"status": "completed", "result": whole}), returns(call, result.pattern))
            }
            None => {
                let result = self.within("result", |script| script.result_of(call));
                let related = json!({"_meta": {"io.modelcontextprotocol/related-task": {"taskId": task["taskId"]}}});
                self.answer_with("tasks/result", changed(&result.value, related));
                (json!({"status": "completed"}), returns(call, result.pattern))
            }
        }
    }

    /// Waits for the next poll, and gives its name. On 2025-11-25 a client may wait in `tasks/result` instead.
    fn hold_poll(&mut self, call: &Call, task: &Value) -> String {
        self.set_up(json!({"server": {"hold": [GET]}}));
        let name = self.name("poll");
        let mut step =
            json!({"expect": {"method": GET, "params": {"taskId": task["taskId"]}}, "as": name, "until": call.name});
        match self.cell.revision.is_modern() {
            true => step["rule"] = "tasks/polls-until-done".into(),
            false => step["optional"] = true.into(),
        }
        self.step(step);
        name
    }

    fn answer_poll(&mut self, call: &Call, task: &Value, needs_input: bool) {
        let poll = self.hold_poll(call, task);
        let mut state = json!({"status": "working", "result": "$absent", "error": "$absent"});
        if !needs_input {
            return self.step(json!({"reply": {"result": state}, "to": poll}));
        }
        let question = self.elicitation_question();
        self.state.untaken.insert(question.method);
        let mut request = question.written();
        if request["params"].is_null() {
            request["params"] = question_params(question.method).into();
        }
        let key = self.name("input");
        merge(&mut state, json!({"status": "input_required", "inputRequests": {&key: request}}));
        self.set_up(json!({"server": {"results": {"tasks/update": {}}}}));
        self.step(json!({"reply": {"result": state}, "to": poll}));
        let params = json!({"taskId": task["taskId"], "inputResponses": {key: question.answer["result"]}});
        let update = json!({"method": "tasks/update", "params": params});
        self.step(json!({"expect": update, "until": call.name, "rule": "tasks/answers-input-requests"}));
    }

    fn abandon_task(&mut self, call: &Call, task: &Value) {
        let cancelled =
            if self.cell.revision.is_modern() { json!({}) } else { changed(task, json!({"status": "cancelled"})) };
        self.set_up(json!({"server": {"results": {"tasks/cancel": cancelled}}}));
        let poll = self.hold_poll(call, task);
        self.step(json!({"do": {"cancel": call.name}}));
        self.step(json!({"reply": {}, "to": poll}));
        let cancellation = json!({"method": "tasks/cancel", "params": {"taskId": task["taskId"]}});
        self.step(json!({"expect": cancellation, "since": poll, "rule": "tasks/abandoned-is-cancelled"}));
        self.step(json!({"await": call.name, "rule": "cancellation/needs-no-response"}));
        self.state.has_failed = true;
    }

    /// The server asks the client to run a sampling request as a task.
    pub fn ask_for_task(&mut self) {
        self.release_callbacks();
        self.set_up(json!({"client": {"tasks": {"receiver": true}}}));
        let question = self.sampling_question();
        self.state.untaken.insert(SAMPLING);
        let params = question.params.map(|params| params.value).or_else(|| question_params(SAMPLING));
        let params = changed(&params.unwrap_or_default(), json!({"task": {"ttl": 60_000}}));
        let at = self.call_for(Wish::default());
        let name = self.name("created");
        let created = json!({"result": {"task": {"taskId": "$present"}}});
        let ask = json!({"method": SAMPLING, "params": params});
        self.step_inside(
            at,
            json!({"ask": ask, "as": name, "answer": created, "rule": "tasks/receiver-returns-handle"}),
        );

        let about =
            |method: &str| json!({"method": method, "params": {"taskId": format!("${name}.result.task.taskId")}});
        let checked =
            |method: &str, answer: Value, rule: &str| json!({"ask": about(method), "answer": answer, "rule": rule});
        let finish = json!({"do": "finish_tasks"});
        let result = checked("tasks/result", question.answer, "tasks/receiver-result-is-original");
        let poll = json!({"ask": about(GET)});
        let operation = self.pooled("task-operation");
        let steps = match operation.as_str() {
            Some("list") => vec![json!({"ask": "tasks/list"}), finish, result],
            Some("cancel") => {
                let cancelled = json!({"result": {"status": "cancelled"}});
                vec![checked("tasks/cancel", cancelled, "tasks/receiver-cancels-before-answer"), finish, poll]
            }
            Some("late-cancel") => {
                let refused = json!({"error": {"code": -32602}});
                vec![finish, result, checked("tasks/cancel", refused, "tasks/receiver-late-cancel-is-32602")]
            }
            Some(_) => {
                let id = self.name("early");
                let answered = json!({"expect": {"id": id, "method": "$absent"}, "since": id, "rule": "tasks/receiver-result-is-original"});
                vec![
                    json!({"send": changed(&about("tasks/result"), json!({"id": id})), "as": id}),
                    poll,
                    finish,
                    answered,
                ]
            }
            None => vec![poll.clone(), finish, result, poll],
        };
        match operation.as_str() {
            Some("list") => self.set_up(json!({"declares": {"tasks": {"list": {}}}})),
            Some("cancel" | "late-cancel") => self.set_up(json!({"declares": {"tasks": {"cancel": {}}}})),
            _ => {}
        }
        for step in steps {
            if step.get("ask").or(step.get("send")).is_some() { self.step_inside(at, step) } else { self.step(step) }
        }
    }
}

fn changed(value: &Value, changes: Value) -> Value {
    let mut value = value.clone();
    merge(&mut value, changes);
    value
}
