//! Decides whether a client's message can be judged, given what the log of its session lacks.

use std::collections::{HashMap, HashSet};

use serde_json::{Map, Value, json};

use crate::{
    protocol::{
        Kind, Message, Side,
        id::{Id, resembles},
        message::{CALLS, CANCELLED, INITIALIZED, PROGRESS, ROOTS, same_call},
    },
    transcript::Frame,
};

/// With more open requests than this, a response's id is not compared with each for a changed type.
const FEW_REQUESTS: usize = 64;

pub enum Treatment {
    Judge,
    /// The message shows that the server had sent this one, which the log lacks.
    JudgeAfter(Value),
    /// It would look wrong only because of what the log lacks.
    LeaveOut,
}

#[derive(Default)]
pub struct Session {
    pub number: usize,
    pub lacks_client_messages: bool,
    pub lacks_server_messages: bool,
    initialize: Option<Value>,
    initialized: bool,
    /// The ids of the server's unanswered requests.
    server_requests: HashMap<Id, Value>,
    /// The ids of the client's unanswered requests, each with its progress token.
    client_requests: HashMap<Id, Option<Id>>,
    progress_tokens: HashSet<Id>,
    latest_call: Option<Value>,
    /// The `input_required` results that the client has not retried.
    open_rounds: usize,
}

/// Whether a result can only be one of `roots/list`.
pub fn lists_roots(result: &Value) -> bool {
    result.get("roots").is_some()
}

impl Session {
    pub fn new(number: usize, lacks_server_messages: bool) -> Session {
        Session { number, lacks_server_messages, ..Session::default() }
    }

    pub fn awaits_initialized(&self) -> bool {
        self.initialize.is_some() && !self.initialized
    }

    /// Whether this message belongs to another connection. A log need not mark where one begins.
    pub fn is_left_by(&self, from: Side, message: &Value) -> bool {
        match from {
            Side::Client => self.initialize.is_some() && (message.method() == "initialize" || message.is_modern()),
            // The `initialize` that it answers was unreadable.
            Side::Server => {
                self.initialized && self.lacks_client_messages && message["result"].get("protocolVersion").is_some()
            }
        }
    }

    /// Takes note of the next message, which came in `frame`.
    pub fn take(&mut self, frame: &Frame, message: &Value) -> Treatment {
        let id = Id::of(&message["id"]);
        match (frame.from, message.kind()) {
            (Side::Client, Kind::Request) => return self.request(id, message),
            (Side::Client, Kind::Response) => return self.response(id, message),
            (Side::Client, Kind::Notification) => return self.notification(frame, message),
            (Side::Server, Kind::Request) => {
                self.server_requests.insert(id, message["id"].clone());
            }
            (Side::Server, Kind::Response) => {
                self.close_request(&id);
                self.open_rounds += usize::from(message["result"]["resultType"] == "input_required");
            }
            _ => {}
        }
        Treatment::Judge
    }

    /// True if the request was open.
    fn close_request(&mut self, id: &Id) -> bool {
        let Some(token) = self.client_requests.remove(id) else { return false };
        if let Some(token) = token {
            self.progress_tokens.remove(&token);
        }
        true
    }

    fn request(&mut self, id: Id, request: &Value) -> Treatment {
        let treatment = if request.is_retry() { self.retry(request) } else { Treatment::Judge };
        let token = request.meta().get("progressToken").map(Id::of);
        let reuses_token = token.as_ref().is_some_and(|token| self.progress_tokens.contains(token));
        let reuses_id = request.is_modern() && self.client_requests.contains_key(&id);
        // The response or the cancellation that made it free again may be what the log lacks.
        if (self.lacks_server_messages || self.lacks_client_messages) && (reuses_token || reuses_id) {
            return Treatment::LeaveOut;
        }
        if request.method() == "initialize" {
            self.initialize = Some(request.clone());
        } else if request.is_modern() && CALLS.contains(&request.method()) {
            self.latest_call = Some(request.clone());
        }
        self.progress_tokens.extend(token.clone());
        self.client_requests.insert(id, token);
        treatment
    }

    fn retry(&mut self, retry: &Value) -> Treatment {
        if !self.lacks_server_messages && !self.lacks_client_messages {
            self.open_rounds = self.open_rounds.saturating_sub(1);
            return Treatment::Judge;
        }
        if self.open_rounds > 0 {
            self.open_rounds -= 1;
            return if self.lacks_client_messages { Treatment::LeaveOut } else { Treatment::Judge };
        }
        let (Some(call), Some(answers)) = (self.latest_call.take(), retry.params()["inputResponses"].as_object())
        else {
            return Treatment::LeaveOut;
        };
        if !same_call(&call, retry) || !answers.values().all(lists_roots) || !self.close_request(&Id::of(&call["id"])) {
            return Treatment::LeaveOut;
        }
        let requests: Map<_, _> = answers.keys().map(|key| (key.clone(), json!({"method": ROOTS}))).collect();
        let mut result = json!({"resultType": "input_required", "inputRequests": requests});
        if let Some(state) = retry.params().get("requestState") {
            result["requestState"] = state.clone();
        }
        Treatment::JudgeAfter(json!({"jsonrpc": "2.0", "id": call["id"], "result": result}))
    }

    fn response(&mut self, id: Id, response: &Value) -> Treatment {
        if self.server_requests.remove(&id).is_some() || !self.lacks_server_messages {
            return Treatment::Judge;
        }
        if self.server_requests.len() <= FEW_REQUESTS
            && self.server_requests.values().any(|asked| resembles(&response["id"], asked))
        {
            return Treatment::Judge;
        }
        if lists_roots(&response["result"]) && !response["id"].is_null() {
            return Treatment::JudgeAfter(json!({"jsonrpc": "2.0", "id": response["id"], "method": ROOTS}));
        }
        Treatment::LeaveOut
    }

    fn notification(&mut self, frame: &Frame, notification: &Value) -> Treatment {
        match notification.method() {
            INITIALIZED => self.take_initialized(frame),
            PROGRESS if self.lacks_server_messages => Treatment::LeaveOut,
            CANCELLED if self.lacks_client_messages => Treatment::LeaveOut,
            _ => Treatment::Judge,
        }
    }

    fn take_initialized(&mut self, frame: &Frame) -> Treatment {
        self.initialized = true;
        let Some(request) = self.initialize.clone() else { return Treatment::Judge };
        if !self.lacks_server_messages || !self.close_request(&Id::of(&request["id"])) {
            return Treatment::Judge;
        }
        // The server's capabilities stay unknown, so that no rule holds the client to them.
        let header = frame.http.as_ref().and_then(|http| http.header("mcp-protocol-version"));
        let version = header.or(request.params()["protocolVersion"].as_str());
        Treatment::JudgeAfter(json!({"jsonrpc": "2.0", "id": request["id"], "result": {"protocolVersion": version}}))
    }
}
