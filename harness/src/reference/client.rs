//! The client's own side of the conversation: connecting, making requests and round trips.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    rc::Rc,
    time::Duration,
};

use serde_json::{Map, Value, json};
use tokio::sync::oneshot;

use super::{
    edit::{Editor, Outgoing},
    headers,
    wire::{Failure, Wire},
};

pub const MODERN: &str = "2026-07-28";
const LEGACY: [&str; 4] = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];
const PROBE_TIMEOUT: Duration = Duration::from_secs(10);
const MOST_ROUNDS: usize = 10;

pub type Outcome = Result<Value, Failure>;

pub struct Client {
    pub editor: Editor,
    /// The `connect` command, with the current `roots`.
    pub setup: RefCell<Value>,
    pub roots_broken: Cell<bool>,
    /// The revision in use, once there is one.
    pub revision: RefCell<Option<String>>,
    ready: Cell<bool>,
    pub wire: Wire,
    /// The requests that wait for a response, oldest first.
    pub waiting: RefCell<Vec<(Value, oneshot::Sender<Outcome>)>>,
    last_id: Cell<u64>,
    /// The input schemas from the latest listing of tools.
    pub tools: RefCell<HashMap<String, Value>>,
    /// How to cancel each open `request` command.
    cancellers: RefCell<HashMap<String, oneshot::Sender<()>>>,
}

pub fn notification(method: &str) -> Value {
    json!({"jsonrpc": "2.0", "method": method})
}

fn implementation() -> Value {
    json!({"name": "reference", "version": env!("CARGO_PKG_VERSION")})
}

async fn time_limit(command: &Value) {
    match command["timeoutMs"].as_u64() {
        Some(ms) => tokio::time::sleep(Duration::from_millis(ms)).await,
        None => std::future::pending().await,
    }
}

impl Client {
    pub fn new(editor: Editor) -> Rc<Client> {
        let (setup, roots_broken, revision, ready, wire, waiting, last_id, tools, cancellers) = Default::default();
        Rc::new(Client { editor, setup, roots_broken, revision, ready, wire, waiting, last_id, tools, cancellers })
    }

    pub fn is_modern(&self) -> bool {
        self.revision.borrow().as_deref() == Some(MODERN)
    }

    fn capabilities(&self) -> Value {
        let (setup, mut capabilities) = (self.setup.borrow(), json!({}));
        if setup["roots"].is_array() {
            capabilities["roots"] = if setup["listChanged"] == true && !self.is_modern() {
                json!({"listChanged": true})
            } else {
                json!({})
            };
        }
        if setup["sampling"].is_object() {
            capabilities["sampling"] =
                if setup["sampling"]["tools"] == true { json!({"tools": {}}) } else { json!({}) };
        }
        if let Some(modes) = setup["elicitation"]["modes"].as_array() {
            capabilities["elicitation"] =
                modes.iter().filter_map(Value::as_str).map(|mode| (mode, json!({}))).collect();
        }
        capabilities
    }

    pub async fn connect(self: &Rc<Self>, command: &Value) -> Outcome {
        self.setup.replace(command.clone());
        tokio::select! {
            connected = self.negotiate(command) => connected?,
            () = time_limit(command) => return Err(Failure::new("the handshake timed out")),
        }
        self.ready.set(true);
        Ok(json!({}))
    }

    async fn negotiate(self: &Rc<Self>, command: &Value) -> Result<(), Failure> {
        self.open().await?;
        let detects_transport = command["server"]["transport"] == "auto";
        let detects = command["auto"] == true || detects_transport;
        if detects || command["revision"] == MODERN {
            self.revision.replace(Some(MODERN.to_owned()));
            let probe = tokio::time::timeout(
                PROBE_TIMEOUT,
                self.exchange("server/discover", json!({}), Value::Null, &Cell::default()),
            )
            .await;
            match probe.unwrap_or_else(|_| Err(Failure::new("the probe timed out"))) {
                Ok(found) if found["supportedVersions"].as_array().is_some_and(|all| all.contains(&MODERN.into())) => {
                    return Ok(());
                }
                Ok(_) => return Err(Failure::new("there is no version in common")),
                Err(failure) if !detects || failure.is_modern() => return Err(failure),
                Err(_) => {}
            }
        }
        match self.initialize().await {
            Err(failure)
                if detects_transport && matches!(failure.status, Some(400 | 404 | 405)) && !failure.is_modern() =>
            {
                self.open_old_transport().await?;
                self.initialize().await
            }
            other => other,
        }
    }

    async fn initialize(self: &Rc<Self>) -> Result<(), Failure> {
        self.revision.take();
        self.wire.session.take();
        let params =
            json!({"protocolVersion": LEGACY[0], "capabilities": self.capabilities(), "clientInfo": implementation()});
        let result = self.exchange("initialize", params, Value::Null, &Cell::default()).await?;
        let version = result["protocolVersion"].as_str().unwrap_or_default();
        if !LEGACY.contains(&version) {
            return Err(Failure::new(format!("unsupported protocol version {version}")));
        }
        self.revision.replace(Some(version.to_owned()));
        self.send(notification("notifications/initialized"), Value::Null).await?;
        self.listen();
        Ok(())
    }

    /// One request and its response. `open` holds the request's id for as long as it is unanswered.
    async fn exchange(
        self: &Rc<Self>,
        method: &str,
        mut params: Value,
        cause: Value,
        open: &Cell<Option<Value>>,
    ) -> Outcome {
        self.last_id.set(self.last_id.get() + 1);
        if self.is_modern() {
            let meta = &mut params["_meta"];
            meta["io.modelcontextprotocol/protocolVersion"] = MODERN.into();
            meta["io.modelcontextprotocol/clientCapabilities"] = self.capabilities();
            meta["io.modelcontextprotocol/clientInfo"] = implementation();
        }
        let message = json!({"jsonrpc": "2.0", "id": self.last_id.get(), "method": method, "params": params});
        let mut outgoing = Outgoing { message, cause, ..Outgoing::default() };
        self.editor.sends(&mut outgoing);
        let id = outgoing.message.get(0).unwrap_or(&outgoing.message)["id"].clone();
        let (sender, mut response) = oneshot::channel();
        self.waiting.borrow_mut().push((id.clone(), sender));
        open.set(Some(id));
        let outcome = tokio::select! {
            biased;
            outcome = &mut response => outcome,
            sent = self.deliver(outgoing) => match (sent, response.try_recv()) {
                (_, Ok(outcome)) => Ok(outcome),
                (Err(failure), _) => Ok(Err(failure)),
                (Ok(()), _) => response.await,
            },
        };
        open.take();
        outcome.unwrap_or_else(|_| Err(Failure::new("the connection closed")))
    }

    pub async fn request(self: &Rc<Self>, command: &Value) -> Outcome {
        let (canceller, cancelled) = oneshot::channel();
        self.cancellers.borrow_mut().insert(command["id"].to_string(), canceller);
        let open = Cell::default();
        let why = tokio::select! {
            outcome = self.complete(command, &open) => return outcome,
            _ = cancelled => "cancelled",
            () = time_limit(command) => "timed out",
        };
        // From 2026-07-28 the stream that has just been closed says it over HTTP.
        if let Some(id) = open.take().filter(|_| !self.is_modern() || self.wire.is_stdio()) {
            let mut message = notification("notifications/cancelled");
            message["params"] = json!({"requestId": id, "reason": why});
            self.send(message, Value::Null).await?;
        }
        Err(Failure::new(why))
    }

    pub fn cancel(&self, command: &Value) -> Value {
        self.cancellers.borrow_mut().remove(&command.to_string());
        json!({})
    }

    /// Carries a request through its round trips, and recovers once from what can be recovered from.
    async fn complete(self: &Rc<Self>, command: &Value, open: &Cell<Option<Value>>) -> Outcome {
        let (method, mut first) = (command["method"].as_str().unwrap_or_default(), command["params"].clone());
        if command["progress"] == true {
            first["_meta"]["progressToken"] = command["id"].clone();
        }
        let (mut params, mut interim, mut recovered) = (first.clone(), Value::Null, false);
        for _ in 0..MOST_ROUNDS {
            let mut result = match self.exchange(method, params.clone(), interim.clone(), open).await {
                Ok(result) => result,
                Err(failure) if std::mem::replace(&mut recovered, true) => return Err(failure),
                Err(failure) => {
                    self.recover(failure).await?;
                    continue;
                }
            };
            match result["resultType"].as_str() {
                None | Some("complete") if method == "tools/list" => {
                    self.learn_tools(&mut result);
                    return Ok(result);
                }
                None | Some("complete") => return Ok(result),
                Some("input_required") => (params, interim) = (self.with_inputs(first.clone(), &result)?, result),
                Some(other) => return Err(Failure::new(format!("unknown result type {other}"))),
            }
        }
        Err(Failure::new("too many rounds"))
    }

    async fn recover(self: &Rc<Self>, failure: Failure) -> Result<(), Failure> {
        match (self.is_modern(), failure.status, failure.code) {
            (false, Some(404), _) => self.initialize().await,
            (true, _, Some(-32020)) => {
                self.learn_tools(&mut self.exchange("tools/list", json!({}), Value::Null, &Cell::default()).await?);
                Ok(())
            }
            (true, ..) if failure.is_lost => self.open().await,
            _ => Err(failure),
        }
    }

    fn with_inputs(&self, mut params: Value, interim: &Value) -> Outcome {
        if let Some(requests) = interim["inputRequests"].as_object() {
            let answer = |(key, request): (&String, _)| self.serve(request).map(|result| (key.clone(), result));
            params["inputResponses"] = requests.iter().map(answer).collect::<Result<Map<_, _>, _>>()?.into();
        }
        if let Some(state) = interim.get("requestState") {
            params["requestState"] = state.clone();
        }
        Ok(params)
    }

    fn learn_tools(&self, listing: &mut Value) {
        let Some(tools) = listing["tools"].as_array_mut().filter(|_| self.is_modern() && !self.wire.is_stdio()) else {
            return;
        };
        tools.retain(|tool| headers::mirrored(&tool["inputSchema"]).is_some());
        let schema = |tool: &Value| (tool["name"].as_str().unwrap_or_default().to_owned(), tool["inputSchema"].clone());
        self.tools.replace(tools.iter().map(schema).collect());
    }

    pub async fn set_roots(self: &Rc<Self>, roots: &Value) -> Outcome {
        self.setup.borrow_mut()["roots"] = roots.clone();
        if self.ready.get() && !self.is_modern() && self.setup.borrow()["listChanged"] == true {
            self.send(notification("notifications/roots/list_changed"), Value::Null).await?;
        }
        Ok(json!({}))
    }

    pub fn break_roots(&self) -> Value {
        self.roots_broken.set(true);
        json!({})
    }
}
