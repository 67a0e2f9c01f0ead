//! Tool calls that the server runs as tasks: in the form of 2025-11-25, and by the extension from 2026-07-28.

use std::{
    cell::RefCell,
    collections::{HashMap, HashSet},
    rc::Rc,
    time::Duration,
};

use serde_json::{Map, Value, json};

use super::{
    client::Client,
    failure::{Failure, Outcome},
    requests::InFlight,
};

pub const EXTENSION: &str = "io.modelcontextprotocol/tasks";
pub const RELATED_TASK: &str = "io.modelcontextprotocol/related-task";
const DEFAULT_POLL_INTERVAL_MS: u64 = 1000;

#[derive(Default)]
pub struct Tasks {
    /// The `tasks` capability of a server of 2025-11-25.
    offered: RefCell<Value>,
    /// The `execution` member of each listed tool, by name.
    executions: RefCell<HashMap<String, Value>>,
    /// The id of each task that is being followed, by the id of its `request` command.
    followed: RefCell<HashMap<String, Value>>,
}

impl Tasks {
    pub fn learn_server(&self, capabilities: &Value) {
        self.offered.replace(capabilities["tasks"].clone());
    }

    pub fn learn_tools(&self, executions: HashMap<String, Value>) {
        self.executions.replace(executions);
    }

    /// Whether the call of a `request` command has `task` in its params.
    fn asks_for_task(&self, command: &Value) -> bool {
        if !self.offered.borrow()["requests"]["tools"]["call"].is_object() {
            return false;
        }
        let executions = self.executions.borrow();
        let execution = command["params"]["name"].as_str().and_then(|name| executions.get(name));
        match execution.and_then(|execution| execution["taskSupport"].as_str()) {
            Some("required") => true,
            Some("optional") => command["task"] == true,
            _ => false,
        }
    }
}

/// Ties a result to the task that its request belongs to, if there is one.
pub fn relate(mut result: Value, request: &Value) -> Value {
    if let Some(task) = request["params"]["_meta"].get(RELATED_TASK) {
        result["_meta"][RELATED_TASK] = task.clone();
    }
    result
}

async fn wait_to_poll(interval_ms: &Value) {
    tokio::time::sleep(Duration::from_millis(interval_ms.as_u64().unwrap_or(DEFAULT_POLL_INTERVAL_MS))).await;
}

impl Client {
    pub fn has_tasks(&self) -> bool {
        self.setup.borrow()["tasks"].is_object()
    }

    pub fn declare_tasks(&self, capabilities: &mut Value) {
        if self.has_tasks() && self.is_modern() {
            capabilities["extensions"][EXTENSION] = json!({});
        } else if self.setup.borrow()["tasks"]["receiver"] == true {
            let mut requests = json!({});
            for (capability, request) in [("sampling", "createMessage"), ("elicitation", "create")] {
                if capabilities.get(capability).is_some() {
                    requests[capability][request] = json!({});
                }
            }
            capabilities["tasks"] = json!({"list": {}, "cancel": {}, "requests": requests});
        }
    }

    /// Gives the tool's result, whether or not a task comes in between.
    pub async fn call_tool(self: &Rc<Self>, command: &Value, in_flight: &InFlight) -> Outcome {
        if !self.has_tasks() {
            return self.complete(command, in_flight).await;
        }
        let mut command = command.clone();
        if self.tasks.asks_for_task(&command) {
            command["params"]["task"] = json!({});
        }
        let answer = self.complete(&command, in_flight).await?;
        let task = if answer["resultType"] == "task" { &answer } else { &answer["task"] };
        let Some(id) = task.get("taskId") else { return Ok(answer) };
        if !id.is_string() {
            return Err(Failure::new("the task's id is no string"));
        }
        self.tasks.followed.borrow_mut().insert(command["id"].to_string(), id.clone());
        let outcome = if self.is_modern() {
            self.follow_extension_task(id, in_flight).await
        } else {
            self.follow_task(id, in_flight).await
        };
        self.tasks.followed.borrow_mut().remove(&command["id"].to_string());
        outcome
    }

    /// Cancels the task that a `request` command was following, if there is one.
    pub async fn cancel_task(self: &Rc<Self>, command: &Value) -> Result<(), Failure> {
        let Some(id) = self.tasks.followed.borrow_mut().remove(&command["id"].to_string()) else { return Ok(()) };
        if self.is_modern() || self.tasks.offered.borrow()["cancel"].is_object() {
            self.ask("tasks/cancel", json!({"taskId": id})).await?;
        }
        Ok(())
    }

    async fn follow_task(self: &Rc<Self>, id: &Value, in_flight: &InFlight) -> Outcome {
        loop {
            let task = self.exchange("tasks/get", json!({"taskId": id}), Value::Null, in_flight).await?;
            if task["status"] != "working" {
                return self.exchange("tasks/result", json!({"taskId": id}), Value::Null, in_flight).await;
            }
            wait_to_poll(&task["pollInterval"]).await;
        }
    }

    async fn follow_extension_task(self: &Rc<Self>, id: &Value, in_flight: &InFlight) -> Outcome {
        let mut answered = HashSet::new();
        loop {
            let task = self.exchange("tasks/get", json!({"taskId": id}), Value::Null, in_flight).await?;
            match task["status"].as_str().unwrap_or_default() {
                "completed" => return Ok(task["result"].clone()),
                "failed" => return Err(Failure::new(task["error"]["message"].as_str().unwrap_or_default())),
                "cancelled" => return Err(Failure::new("the task was cancelled")),
                _ => {}
            }
            let mut responses = Map::new();
            for (key, request) in task["inputRequests"].as_object().into_iter().flatten() {
                if answered.insert(key.clone()) {
                    responses.insert(key.clone(), self.serve(request)?);
                }
            }
            if !responses.is_empty() {
                let params = json!({"taskId": id, "inputResponses": responses});
                self.exchange("tasks/update", params, Value::Null, in_flight).await?;
            }
            wait_to_poll(&task["pollIntervalMs"]).await;
        }
    }
}
