//! What the client does with the server's messages.

use std::rc::Rc;

use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use super::{
    client::{Client, Outcome},
    edit::Incoming,
    wire::Failure,
};

impl Client {
    /// Takes one JSON text from the server. `status` is that of the HTTP response which it is the body of.
    pub fn receive(self: &Rc<Self>, text: &[u8], status: Option<u16>) {
        let Ok(message) = serde_json::from_slice(text) else { return };
        let mut incoming = Incoming { message, ..Incoming::default() };
        self.editor.hears(&mut incoming);
        if incoming.gives_up {
            return self.give_up();
        }
        incoming.fetches.into_iter().for_each(|url| self.fetch(url));
        let reply = match &incoming.message {
            Value::Array(batch) => {
                Some(batch.iter().filter_map(|message| self.dispatch(message, status)).collect::<Vec<_>>())
                    .filter(|replies| !replies.is_empty())
                    .map(Value::from)
            }
            message => self.dispatch(message, status),
        };
        for (message, cause) in [(incoming.reaction, Value::Null), (reply, incoming.message)] {
            let client = self.clone();
            if let Some(message) = message {
                self.wire.spawn(async move { drop(client.send(message, cause).await) });
            }
        }
    }

    /// Gives the response, if the message is a request.
    fn dispatch(&self, message: &Value, status: Option<u16>) -> Option<Value> {
        let id = message.get("id")?;
        if message.get("method").is_some() {
            return Some(match self.serve(message) {
                Ok(result) => json!({"jsonrpc": "2.0", "id": id, "result": result}),
                Err(failure) => {
                    json!({"jsonrpc": "2.0", "id": id, "error": {"code": failure.code, "message": failure.message}})
                }
            });
        }
        let mut waiting = self.waiting.borrow_mut();
        waiting.retain(|(_, waiter)| !waiter.is_closed());
        let index = waiting.iter().position(|(own, _)| own == id)?;
        let failure = |error: &Value| Failure {
            code: error["code"].as_i64(),
            status,
            ..Failure::new(error["message"].as_str().unwrap_or_default())
        };
        let _ = waiting
            .remove(index)
            .1
            .send(message.get("error").map(failure).map_or_else(|| Ok(message["result"].clone()), Err));
        None
    }

    /// Answers a request, or an entry of `inputRequests`.
    pub fn serve(&self, request: &Value) -> Outcome {
        let (setup, params) = (self.setup.borrow(), &request["params"]);
        match request["method"].as_str().unwrap_or_default() {
            "ping" => Ok(json!({})),
            "roots/list" if setup["roots"].is_array() && self.roots_broken.get() => {
                Err(Failure::coded(-32603, "the roots callback failed"))
            }
            "roots/list" if setup["roots"].is_array() => {
                Ok(json!({"roots": items(&setup["roots"]).iter().filter_map(root).collect::<Vec<_>>()}))
            }
            "sampling/createMessage" if setup["sampling"].is_object() => sample(&setup["sampling"], params),
            "elicitation/create" if setup["elicitation"].is_object() => elicit(&setup["elicitation"], params),
            _ => Err(Failure::coded(-32601, "Method not found")),
        }
    }
}

/// The items of an array, or anything else as the only item.
fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// A root as it is listed, unless it is not a plain `file://` URI of a directory that exists.
fn root(given: &Value) -> Option<Value> {
    let path = percent_decode_str(given["uri"].as_str()?.strip_prefix("file://")?).decode_utf8().ok()?;
    let on_disk = if cfg!(windows) { path.trim_start_matches('/') } else { &path };
    let mut root = given.clone();
    root.as_object_mut()?.shift_remove("path");
    (path.split('/').all(|segment| segment != "..") && std::path::Path::new(on_disk).is_dir()).then_some(root)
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
        if (1..blocks.len()).contains(&of("tool_result").count()) {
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
            if let Some(value) =
                setup["content"].get(name).or(field.get("default").filter(|_| setup["defaults"] == true))
            {
                result["content"][name] = value.clone();
            }
        }
    }
    Ok(result)
}
