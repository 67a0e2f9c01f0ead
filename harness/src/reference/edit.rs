//! The places at which a fault or a quirk can change what the client does.

use std::{cell::RefCell, rc::Rc, time::Duration};

use serde_json::{Value, json};

use super::lapse::Lapse;

#[derive(Clone, Copy)]
pub enum Edit {
    /// A command from the application.
    Obeys(fn(&mut Value, &mut Memory)),
    /// The reply to it. Null is never sent.
    Returns(fn(&mut Value, &mut Memory)),
    /// A message on its way to the server.
    Sends(fn(&mut Outgoing, &mut Memory)),
    /// Each result for this method, as a response or in `inputResponses`, with the request's params.
    Answers(&'static str, fn(&mut Value, &Value, &mut Memory)),
    /// A message from the server, before the client acts on it.
    Hears(fn(&mut Incoming, &mut Memory)),
    /// Bytes from the server, as they came.
    Reads(fn(&mut Chunk, &mut Memory)),
    /// An HTTP request, before it is sent.
    Requests(fn(&mut HttpRequest, &mut Memory)),
    /// The head of an HTTP response.
    Receives(fn(&mut HttpResponse, &mut Memory)),
    Lapses(Lapse),
    /// The steps of shutting down.
    Closes(fn(&mut Vec<Shutdown>)),
    /// How long to wait before each read, each HTTP request and each reply to the application.
    Pauses(fn(&mut Memory) -> Duration),
}

/// What an edit knows of its client.
pub struct Memory {
    /// The `connect` command, with `roots` as the application last gave them.
    pub setup: Value,
    /// Whatever the client's edits want to remember, each thing under a key that names it.
    pub notes: Value,
    /// The same, shared by all clients of the adapter.
    pub shared_notes: Rc<RefCell<Value>>,
    pub random: fastrand::Rng,
}

#[derive(Default)]
pub struct Outgoing {
    /// Null is not sent.
    pub message: Value,
    /// The request that it answers, or for a retry the `input_required` result.
    pub cause: Value,
    /// Further messages, sent ahead of it and behind it.
    pub before: Vec<Value>,
    pub after: Vec<Value>,
    /// Sent in place of the message's text.
    pub bytes: Option<Vec<u8>>,
}

#[derive(Default)]
pub struct Incoming {
    /// Null is not heard.
    pub message: Value,
    /// Sent to the server at once.
    pub reaction: Option<Value>,
    /// A loopback URL to GET.
    pub fetches: Option<String>,
    /// The client takes the connection for broken.
    pub gives_up: bool,
    /// It also closes the connection.
    pub disconnects: bool,
    /// The adapter's process dies.
    pub crashes: bool,
}

pub struct Chunk {
    pub bytes: Vec<u8>,
    pub source: Source,
    pub gives_up: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Stdout,
    Stderr,
    JsonBody,
    OAuthBody,
    PostStream,
    GetStream,
}

#[derive(Clone, Default)]
pub struct HttpRequest {
    pub method: &'static str,
    pub url: String,
    /// With lower-case names.
    pub headers: Vec<(String, String)>,
    /// The message in its body, if any.
    pub message: Value,
    pub body: Vec<u8>,
    /// It is not sent.
    pub is_withheld: bool,
}

pub struct HttpResponse {
    /// The method of its request.
    pub to: &'static str,
    pub status: u16,
    /// With names as the server spelled them.
    pub headers: Vec<(String, String)>,
    pub gives_up: bool,
    /// The client looks at none of the body until it has ended.
    pub waits_for_end: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shutdown {
    /// Closes the server's stdin, or sends the DELETE.
    EndSession,
    CloseStreams,
    /// Waits this many milliseconds for the server to exit.
    Wait(u64),
    Terminate,
    /// Signals only the process that the client started, and none of its descendants.
    TerminateChild,
    Kill,
}

impl Memory {
    pub fn is_modern(&self) -> bool {
        self.setup["revision"] == "2026-07-28"
    }

    pub fn is_stdio(&self) -> bool {
        self.setup["server"]["transport"] == "stdio"
    }
}

impl Outgoing {
    pub fn is(&self, method: &str) -> bool {
        self.message["method"] == method
    }

    /// Whether it is the response to a request for `method`.
    pub fn answers(&self, method: &str) -> bool {
        self.cause["method"] == method
    }

    pub fn is_request(&self) -> bool {
        self.message.get("method").is_some() && self.message.get("id").is_some()
    }

    pub fn is_retry(&self) -> bool {
        self.cause["resultType"] == "input_required"
    }

    pub fn code(&self) -> Option<i64> {
        self.message["error"]["code"].as_i64()
    }

    /// Another request, with the same `_meta` as this one.
    pub fn sibling(&self, method: &str, mut params: Value) -> Value {
        params["_meta"] = self.message["params"]["_meta"].clone();
        json!({"jsonrpc": "2.0", "id": format!("beside-{}", self.message["id"]), "method": method, "params": params})
    }

    /// Turns a response into this result.
    pub fn succeed(&mut self, result: Value) {
        self.message = json!({"jsonrpc": "2.0", "id": self.message["id"], "result": result});
    }

    /// Turns a response into this error.
    pub fn fail(&mut self, code: i64) {
        self.message = json!({"jsonrpc": "2.0", "id": self.message["id"], "error": {"code": code, "message": "no"}});
    }

    /// Puts `value` at a path of keys, and makes the objects on the way.
    pub fn set(&mut self, path: &[&str], value: impl Into<Value>) {
        let mut place = &mut self.message;
        for key in path {
            place = &mut place[key];
        }
        *place = value.into();
    }

    /// Leaves the message unsent.
    pub fn withhold(&mut self) {
        self.message = Value::Null;
    }

    /// Removes the member at a path of keys, if it is there.
    pub fn remove(&mut self, path: &[&str]) {
        self.take(path);
    }

    /// The same, and gives the member.
    pub fn take(&mut self, path: &[&str]) -> Option<Value> {
        let (last, parents) = path.split_last()?;
        let mut parent = &mut self.message;
        for key in parents {
            parent = parent.get_mut(key)?;
        }
        parent.as_object_mut()?.shift_remove(*last)
    }

    /// The capabilities that it declares, in either era's place.
    pub fn capabilities(&mut self) -> Option<&mut serde_json::Map<String, Value>> {
        let pointer = if self.is("initialize") {
            "/params/capabilities"
        } else {
            "/params/_meta/io.modelcontextprotocol~1clientCapabilities"
        };
        self.message.pointer_mut(pointer)?.as_object_mut()
    }

    fn edit_results(&mut self, method: &str, mut edit: impl FnMut(&mut Value, &Value)) {
        if self.answers(method)
            && let Some(result) = self.message.get_mut("result")
        {
            edit(result, &self.cause["params"]);
        }
        let answers = self.message.pointer_mut("/params/inputResponses").and_then(Value::as_object_mut);
        for (key, result) in answers.into_iter().flatten() {
            let request = &self.cause["inputRequests"][key];
            if request["method"] == method {
                edit(result, &request["params"]);
            }
        }
    }
}

impl Incoming {
    /// Has the client act as if the message had not come.
    pub fn ignore(&mut self) {
        self.message = Value::Null;
    }

    /// Takes a member out of the object at `pointer`, if there is one.
    pub fn remove(&mut self, pointer: &str, key: &str) {
        if let Some(Value::Object(members)) = self.message.pointer_mut(pointer) {
            members.shift_remove(key);
        }
    }

    /// The items of the list that a result has under `member`.
    pub fn items(&mut self, member: &str) -> impl Iterator<Item = &mut Value> {
        let list = self.message.get_mut("result").and_then(|result| result.get_mut(member));
        list.and_then(Value::as_array_mut).into_iter().flatten()
    }

    /// Turns a response into the error of a client that cannot read it.
    pub fn refuse(&mut self) {
        self.message = json!({"id": self.message["id"], "error": {"code": 0, "message": "the result is invalid"}});
    }
}

impl HttpResponse {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }
}

impl Chunk {
    pub fn is_from_event_stream(&self) -> bool {
        matches!(self.source, Source::PostStream | Source::GetStream)
    }

    /// Decodes it as UTF-8 by itself, which spoils a character that it holds only a part of.
    pub fn decode_alone(&mut self) {
        self.bytes = String::from_utf8_lossy(&self.bytes).into_owned().into();
    }

    pub fn has(&self, text: &str) -> bool {
        String::from_utf8_lossy(&self.bytes).contains(text)
    }

    pub fn replace(&mut self, from: &str, to: &str) {
        if self.has(from) {
            self.bytes = String::from_utf8_lossy(&self.bytes).replace(from, to).into();
        }
    }
}

impl HttpRequest {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    pub fn remove(&mut self, name: &str) {
        self.headers.retain(|(own, _)| own != name);
    }

    pub fn set(&mut self, name: &str, value: &str) {
        self.remove(name);
        self.headers.push((name.to_owned(), value.to_owned()));
    }

    /// Sets a header only if it is there.
    pub fn replace(&mut self, name: &str, value: &str) {
        if self.header(name).is_some() {
            self.set(name, value);
        }
    }
}

/// Applies one client's edits.
pub struct Editor {
    edits: Rc<[Edit]>,
    memory: RefCell<Memory>,
}

/// Defines methods that each apply the edits of one kind.
macro_rules! hooks {
    ($($name:ident: $variant:ident($subject:ty)),*) => {$(
        pub fn $name(&self, subject: &mut $subject) {
            for edit in self.edits.iter() {
                if let Edit::$variant(edit) = edit {
                    edit(subject, &mut self.memory.borrow_mut());
                }
            }
        }
    )*};
}

impl Editor {
    pub fn new(edits: Rc<[Edit]>, memory: Memory) -> Editor {
        Editor { edits, memory: RefCell::new(memory) }
    }

    hooks!(edit_command: Obeys(Value), returns: Returns(Value), hears: Hears(Incoming), reads: Reads(Chunk));
    hooks!(requests: Requests(HttpRequest), receives: Receives(HttpResponse));

    pub fn obeys(&self, command: &mut Value) {
        if command["op"] == "set_roots" {
            self.memory.borrow_mut().setup["roots"] = command["roots"].clone();
        }
        self.edit_command(command);
    }

    pub fn sends(&self, outgoing: &mut Outgoing) {
        let memory = &mut self.memory.borrow_mut();
        for edit in self.edits.iter() {
            match edit {
                Edit::Sends(edit) => edit(outgoing, memory),
                Edit::Answers(method, edit) => {
                    outgoing.edit_results(method, |result, params| edit(result, params, memory))
                }
                _ => {}
            }
        }
    }

    pub async fn pause(&self) {
        for edit in self.edits.iter() {
            if let Edit::Pauses(length) = edit {
                let length = length(&mut self.memory.borrow_mut());
                tokio::time::sleep(length).await;
            }
        }
    }

    pub fn note(&self, key: &str) -> Value {
        self.memory.borrow().notes[key].clone()
    }

    pub fn has_lapse(&self, lapse: Lapse) -> bool {
        self.edits.iter().any(|edit| matches!(edit, Edit::Lapses(own) if *own == lapse))
    }

    pub fn closes(&self, steps: &mut Vec<Shutdown>) {
        for edit in self.edits.iter() {
            if let Edit::Closes(edit) = edit {
                edit(steps);
            }
        }
    }
}
