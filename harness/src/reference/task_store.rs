//! The server's requests that the client runs as tasks, in 2025-11-25.

use std::{cell::RefCell, rc::Rc, time::SystemTime};

use serde_json::{Value, json};
use tokio::sync::Notify;

use super::{
    client::Client,
    failure::{Failure, Outcome},
    serving::response,
    tasks::RELATED_TASK,
};

const INVALID_PARAMS: i64 = -32602;

/// Only the client's one server can reach it, so its ids need not be hard to guess.
#[derive(Default)]
pub struct TaskStore {
    tasks: RefCell<Vec<Task>>,
    ended: Notify,
}

struct Task {
    request: Value,
    /// What `tasks/get` gives.
    state: Value,
    /// What `tasks/result` gives, once the task has ended.
    outcome: Option<Outcome>,
}

fn now() -> Value {
    humantime::format_rfc3339_seconds(SystemTime::now()).to_string().into()
}

impl Task {
    fn end(&mut self, status: &str, outcome: Outcome) {
        self.state["status"] = status.into();
        self.state["lastUpdatedAt"] = now();
        if let Err(failure) = &outcome {
            self.state["statusMessage"] = failure.message.as_str().into();
        }
        self.outcome = Some(outcome);
    }
}

impl TaskStore {
    async fn serve(&self, request: &Value) -> Outcome {
        let params = &request["params"];
        match request["method"].as_str().unwrap_or_default() {
            "tasks/get" => Ok(self.tasks.borrow()[self.position(params)?].state.clone()),
            "tasks/result" => self.result(params).await,
            "tasks/cancel" => self.cancel(params),
            "tasks/list" if params.get("cursor").is_some() => Err(Failure::coded(INVALID_PARAMS, "no such cursor")),
            "tasks/list" => {
                Ok(json!({"tasks": Value::from_iter(self.tasks.borrow().iter().map(|task| task.state.clone()))}))
            }
            _ => Ok(json!({"task": self.create(request)})),
        }
    }

    fn position(&self, params: &Value) -> Result<usize, Failure> {
        let position = self.tasks.borrow().iter().position(|task| task.state["taskId"] == params["taskId"]);
        position.ok_or(Failure::coded(INVALID_PARAMS, "no such task"))
    }

    fn create(&self, request: &Value) -> Value {
        let mut tasks = self.tasks.borrow_mut();
        let id = format!("task-{}", tasks.len() + 1);
        let state = json!({"taskId": id, "status": "working", "createdAt": now(), "lastUpdatedAt": now(), "ttl": null});
        tasks.push(Task { request: request.clone(), state: state.clone(), outcome: None });
        state
    }

    async fn result(&self, params: &Value) -> Outcome {
        let position = self.position(params)?;
        loop {
            let outcome = self.tasks.borrow()[position].outcome.clone();
            if let Some(outcome) = outcome {
                let mut result = outcome?;
                result["_meta"][RELATED_TASK] = json!({"taskId": params["taskId"]});
                return Ok(result);
            }
            self.ended.notified().await;
        }
    }

    fn cancel(&self, params: &Value) -> Outcome {
        let position = self.position(params)?;
        let task = &mut self.tasks.borrow_mut()[position];
        if task.outcome.is_some() {
            return Err(Failure::coded(INVALID_PARAMS, "the task has ended"));
        }
        task.end("cancelled", Err(Failure::coded(-32603, "the task was cancelled")));
        self.ended.notify_waiters();
        Ok(task.state.clone())
    }
}

impl Client {
    pub fn is_for_task_store(&self, message: &Value) -> bool {
        if self.setup.borrow()["tasks"]["receiver"] != true || message.get("id").is_none() {
            return false;
        }
        let is_augmented = |kind: &str| message["params"]["task"].is_object() && self.setup.borrow()[kind].is_object();
        match message["method"].as_str().unwrap_or_default() {
            "tasks/get" | "tasks/result" | "tasks/cancel" | "tasks/list" => true,
            "sampling/createMessage" => is_augmented("sampling"),
            "elicitation/create" => is_augmented("elicitation"),
            _ => false,
        }
    }

    pub async fn answer_from_task_store(self: Rc<Self>, request: Value) -> Result<(), Failure> {
        let outcome = self.task_store.serve(&request).await;
        self.send(response(&request["id"], outcome), request).await
    }

    /// Carries out a `finish_tasks` command.
    pub fn finish_tasks(&self) -> Value {
        for task in self.task_store.tasks.borrow_mut().iter_mut().filter(|task| task.outcome.is_none()) {
            let outcome = self.serve(&task.request);
            task.end(if outcome.is_ok() { "completed" } else { "failed" }, outcome);
        }
        self.task_store.ended.notify_waiters();
        json!({})
    }
}
