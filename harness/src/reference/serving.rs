//! What the client does with the server's messages.

use std::rc::Rc;

use percent_encoding::percent_decode_str;
use serde_json::{Value, json};
use tokio::sync::oneshot;

use super::{
    client::Client,
    edit::Incoming,
    failure::{Failure, Outcome},
    tasks,
};

impl Client {
    /// Takes one JSON text from the server. `status` is that of the HTTP response which it is the body of.
    pub fn receive(self: &Rc<Self>, text: &[u8], status: Option<u16>) {
        let Ok(message) = serde_json::from_slice(text) else { return };
        let mut incoming = Incoming { message, ..Incoming::default() };
        self.editor.hears(&mut incoming);
        if incoming.crashes {
            return self.environment.crash();
        }
        if incoming.disconnects {
            return self.disconnect();
        }
        if incoming.gives_up {
            return self.give_up();
        }
        if let Some(url) = incoming.fetches {
            self.fetch(url);
        }
        if let Some(reaction) = incoming.reaction {
            self.send_later(reaction, Value::Null);
        }
        if self.is_for_task_store(&incoming.message) {
            return self.connection.spawn(self.clone().answer_from_task_store(incoming.message));
        }
        self.callbacks.give(&incoming.message);
        if self.callbacks.would_wait(&incoming.message) {
            let stopped = self.callbacks.stopper(&incoming.message["id"]);
            return self.connection.spawn(self.clone().answer_when_released(incoming.message, stopped));
        }
        let response = match &incoming.message {
            Value::Array(batch) => self.dispatch_batch(batch, status),
            message => self.dispatch(message, status),
        };
        if let Some(response) = response {
            self.send_later(response, incoming.message);
        }
    }

    async fn answer_when_released(self: Rc<Self>, request: Value, stopped: oneshot::Receiver<()>) {
        tokio::select! {
            biased;
            _ = stopped => {}
            () = self.callbacks.released() => self.send_later(response(&request["id"], self.serve(&request)), request),
        }
    }

    /// Sends a message without holding up the reading of the next.
    fn send_later(self: &Rc<Self>, message: Value, cause: Value) {
        let client = self.clone();
        self.connection.spawn(async move { client.send(message, cause).await });
    }

    /// Gives the batch of responses, if there are any.
    fn dispatch_batch(&self, batch: &[Value], status: Option<u16>) -> Option<Value> {
        let responses: Vec<_> = batch.iter().filter_map(|message| self.dispatch(message, status)).collect();
        if responses.is_empty() { None } else { Some(responses.into()) }
    }

    /// Gives the response, if the message is a request.
    fn dispatch(&self, message: &Value, status: Option<u16>) -> Option<Value> {
        let Some(id) = message.get("id") else {
            self.cache.invalidate(message);
            self.callbacks.hear(message);
            self.subscriptions.route(message);
            self.events.route(message);
            if message["method"] == "notifications/progress" {
                self.requests.progress.notify_waiters();
            }
            if self.setup.borrow()["notifications"] == true || self.option("refreshLists") == true {
                self.notifications.push(message.clone());
            }
            return None;
        };
        if message.get("method").is_some() {
            return Some(response(id, self.serve(message).map(|result| tasks::relate(result, message))));
        }
        let outcome = match message.get("error") {
            Some(error) => {
                let text = error["message"].as_str().unwrap_or_default();
                Err(Failure { code: error["code"].as_i64(), data: error["data"].clone(), status, ..Failure::new(text) })
            }
            None => Ok(message["result"].clone()),
        };
        self.requests.resolve(id, outcome);
        None
    }

    /// Answers a request, or an entry of `inputRequests`.
    pub fn serve(&self, request: &Value) -> Outcome {
        let setup = self.setup.borrow();
        let params = &request["params"];
        match request["method"].as_str().unwrap_or_default() {
            "ping" => Ok(json!({})),
            "roots/list" if setup["roots"].is_array() => self.list_roots(items(&setup["roots"])),
            "sampling/createMessage" if setup["sampling"].is_object() => sample(&setup["sampling"], params),
            "elicitation/create" if setup["elicitation"].is_object() => elicit(&setup["elicitation"], params),
            _ => Err(Failure::coded(-32601, "Method not found")),
        }
    }

    fn list_roots(&self, given: &[Value]) -> Outcome {
        if self.roots_broken.get() {
            return Err(Failure::coded(-32603, "the roots callback failed"));
        }
        let mut roots = Vec::new();
        for root in given.iter().filter_map(Value::as_object) {
            if root.get("uri").and_then(Value::as_str).is_some_and(|uri| self.is_valid_root(uri)) {
                let mut root = root.clone();
                root.shift_remove("path");
                roots.push(root);
            }
        }
        Ok(json!({"roots": roots}))
    }

    /// True for the `file://` URI of a directory that exists, if it has no `..` in it.
    fn is_valid_root(&self, uri: &str) -> bool {
        let Some(encoded) = uri.strip_prefix("file://") else { return false };
        let Ok(path) = percent_decode_str(encoded).decode_utf8() else { return false };
        let on_disk = if cfg!(windows) { path.trim_start_matches('/') } else { &path };
        path.split('/').all(|segment| segment != "..") && self.environment.is_directory(on_disk)
    }
}

pub fn response(id: &Value, outcome: Outcome) -> Value {
    match outcome {
        Ok(result) => json!({"jsonrpc": "2.0", "id": id, "result": result}),
        Err(failure) => {
            json!({"jsonrpc": "2.0", "id": id, "error": {"code": failure.code, "message": failure.message}})
        }
    }
}

/// The items of an array, or anything else as the only item.
fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn sample(setup: &Value, params: &Value) -> Outcome {
    let invalid = |why: &str| Err(Failure::coded(-32602, why));
    if setup["tools"] != true && (params.get("tools").is_some() || params.get("toolChoice").is_some()) {
        return invalid("tools were not declared");
    }
    let mut unanswered = Vec::new();
    for blocks in items(&params["messages"]).iter().map(|message| items(&message["content"])) {
        let of = |kind: &'static str| blocks.iter().filter(move |block| block["type"] == kind);
        if of("text").any(|block| !block["text"].is_string()) {
            return invalid("text content has no text");
        }
        let results = of("tool_result").count();
        if results > 0 && results < blocks.len() {
            return invalid("tool results are mixed with other content");
        }
        if unanswered.iter().any(|id| of("tool_result").all(|result| result["toolUseId"] != *id)) {
            return invalid("a tool result is missing");
        }
        unanswered = of("tool_use").map(|block| block["id"].clone()).collect();
    }
    match setup["answer"].as_str() {
        Some("reject") => Err(Failure::coded(-1, "the user refused")),
        Some("fail") => Err(Failure::coded(-32603, "the sampling callback failed")),
        _ => Ok(setup["result"].clone()),
    }
}

fn elicit(setup: &Value, params: &Value) -> Outcome {
    let mode = params.get("mode").cloned().unwrap_or("form".into());
    if !items(&setup["modes"]).contains(&mode) {
        return Err(Failure::coded(-32602, "that mode was not declared"));
    }
    let mut result = json!({"action": setup["action"]});
    if mode == "form" && setup["action"] == "accept" {
        result["content"] = json!({});
        for (name, field) in params["requestedSchema"]["properties"].as_object().into_iter().flatten() {
            let default = if setup["defaults"] == true { field.get("default") } else { None };
            if let Some(value) = setup["content"].get(name).or(default) {
                result["content"][name] = value.clone();
            }
        }
    }
    Ok(result)
}
