//! The client's state, and how it agrees with a server on a transport and a revision.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    time::Duration,
};

use serde_json::{Value, json};

use super::{
    cache::Cache,
    callbacks::Callbacks,
    connection::Connection,
    edit::Editor,
    environment::Environment,
    events::Events,
    failure::{Failure, Outcome},
    lapse::Lapse,
    notifications::Notifications,
    oauth::OAuth,
    requests::Requests,
    skills::Skills,
    subscriptions::Subscriptions,
    task_store::TaskStore,
    tasks::Tasks,
    tools::OutputSchemas,
};

pub const MODERN: &str = "2026-07-28";
const LEGACY: [&str; 4] = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];
const PROBE_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Client {
    pub environment: Rc<dyn Environment>,
    pub editor: Editor,
    /// The `connect` command, with the current `roots`.
    pub setup: RefCell<Value>,
    pub roots_broken: Cell<bool>,
    /// The revision in use, once there is one.
    pub revision: RefCell<Option<String>>,
    is_connected: Cell<bool>,
    /// The server's `instructions`, or null.
    pub instructions: RefCell<Value>,
    pub server_capabilities: RefCell<Value>,
    pub server_info: RefCell<Value>,
    pub connection: Connection,
    pub requests: Requests,
    pub oauth: OAuth,
    pub notifications: Notifications,
    pub callbacks: Callbacks,
    /// Is held for as long as a model's turn lasts.
    pub turn: tokio::sync::Mutex<()>,
    /// The result of `tools/list` from which a model was last offered tools.
    pub latest_listing: RefCell<Value>,
    pub output_schemas: OutputSchemas,
    pub cache: Cache,
    pub subscriptions: Subscriptions,
    pub tasks: Tasks,
    pub task_store: TaskStore,
    pub skills: Skills,
    pub events: Events,
}

pub fn notification(method: &str) -> Value {
    json!({"jsonrpc": "2.0", "method": method})
}

pub fn client_info() -> Value {
    json!({"name": "reference", "version": env!("CARGO_PKG_VERSION")})
}

/// Ends when the command's `timeoutMs` has passed, and never if it has none.
pub async fn time_limit(command: &Value) {
    match command["timeoutMs"].as_u64() {
        Some(ms) => tokio::time::sleep(Duration::from_millis(ms)).await,
        None => std::future::pending().await,
    }
}

impl Client {
    pub fn new(environment: Rc<dyn Environment>, editor: Editor) -> Rc<Client> {
        Rc::new(Client {
            environment,
            editor,
            setup: RefCell::default(),
            roots_broken: Cell::new(false),
            revision: RefCell::default(),
            is_connected: Cell::new(false),
            instructions: RefCell::default(),
            server_capabilities: RefCell::default(),
            server_info: RefCell::default(),
            connection: Connection::default(),
            requests: Requests::default(),
            oauth: OAuth::default(),
            notifications: Notifications::default(),
            callbacks: Callbacks::default(),
            turn: Default::default(),
            latest_listing: RefCell::default(),
            output_schemas: OutputSchemas::default(),
            cache: Cache::default(),
            subscriptions: Subscriptions::default(),
            tasks: Tasks::default(),
            task_store: TaskStore::default(),
            skills: Skills::default(),
            events: Events::default(),
        })
    }

    pub fn has(&self, lapse: Lapse) -> bool {
        self.editor.has_lapse(lapse)
    }

    pub fn is_modern(&self) -> bool {
        self.revision.borrow().as_deref() == Some(MODERN)
    }

    pub fn is_behind_proxy(&self) -> bool {
        self.setup.borrow()["proxy"] == true
    }

    /// Whether the application has turned this extension on.
    pub fn has_extension(&self, name: &str) -> bool {
        self.setup.borrow()["extensions"].as_array().is_some_and(|names| names.contains(&name.into()))
    }

    fn announces_changes(&self) -> bool {
        self.setup.borrow()["listChanged"] == true && !self.is_modern()
    }

    pub fn capabilities(&self) -> Value {
        let setup = self.setup.borrow();
        let mut capabilities = json!({});
        if setup["roots"].is_array() {
            capabilities["roots"] = if self.announces_changes() { json!({"listChanged": true}) } else { json!({}) };
        }
        if setup["sampling"].is_object() {
            capabilities["sampling"] =
                if setup["sampling"]["tools"] == true { json!({"tools": {}}) } else { json!({}) };
        }
        if let Some(modes) = setup["elicitation"]["modes"].as_array() {
            capabilities["elicitation"] =
                modes.iter().filter_map(Value::as_str).map(|mode| (mode, json!({}))).collect();
        }
        if let Some(extensions) = self.auth_extensions().filter(|_| self.is_modern()) {
            capabilities["extensions"] = extensions;
        }
        self.declare_tasks(&mut capabilities);
        self.declare_apps(&mut capabilities);
        capabilities
    }

    pub async fn connect(self: &Rc<Self>, command: &Value) -> Outcome {
        self.setup.replace(command.clone());
        tokio::select! {
            biased;
            connected = self.negotiate(command) => connected?,
            () = time_limit(command) => return Err(Failure::new("the handshake timed out")),
        }
        self.is_connected.set(true);
        self.subscribe_to_lists().await?;
        if self.is_behind_proxy() {
            return Ok(json!({"capabilities": self.server_capabilities, "instructions": self.instructions}));
        }
        Ok(json!({}))
    }

    /// Closes `earlier`, and connects with its setup and with what it has stored.
    pub async fn take_over_from(self: &Rc<Self>, earlier: &Rc<Client>) -> Outcome {
        // The earlier client is gone whether or not it could say goodbye.
        let _ = earlier.close().await;
        if !self.has(Lapse::StoresNothing) {
            self.oauth.load_store_of(&earlier.oauth);
        }
        self.roots_broken.set(earlier.roots_broken.get());
        let setup = earlier.setup.borrow().clone();
        self.connect(&setup).await
    }

    async fn negotiate(self: &Rc<Self>, command: &Value) -> Result<(), Failure> {
        self.open().await?;
        let detects_transport = command["server"]["transport"] == "auto";
        let is_pinned = self.option("pinnedVersion") == MODERN;
        let detects_revision = (command["auto"] == true || detects_transport) && !is_pinned;
        if detects_revision || command["revision"] == MODERN || is_pinned {
            match self.discover().await {
                Ok(versions) if versions.contains(&MODERN.into()) => return Ok(()),
                Ok(versions) if detects_revision && LEGACY.iter().any(|own| versions.contains(&(*own).into())) => {}
                Ok(_) => return Err(Failure::new("there is no version in common")),
                // A server that is in trouble says nothing of its revision.
                Err(failure) if !detects_revision || failure.is_modern() || failure.status >= Some(500) => {
                    return Err(failure);
                }
                // An older stdio server may have died of the probe.
                Err(_) if self.connection.has_lost_server.get() => self.open().await?,
                Err(_) => {}
            }
        }
        let Err(failure) = self.initialize().await else { return Ok(()) };
        let suggests_old_transport = matches!(failure.status, Some(400 | 404 | 405)) && !failure.is_modern();
        if detects_transport && suggests_old_transport {
            self.open_old_transport().await?;
            return self.initialize().await;
        }
        Err(failure)
    }

    /// The versions that the server supports.
    async fn discover(self: &Rc<Self>) -> Result<Vec<Value>, Failure> {
        self.revision.replace(Some(MODERN.to_owned()));
        let probe = async || {
            let answer = tokio::time::timeout(PROBE_TIMEOUT, self.ask("server/discover", json!({}))).await;
            answer.unwrap_or_else(|_| Err(Failure::new("the probe timed out")))
        };
        let names_own_version = |failure: &Failure| {
            failure.code == Some(-32022)
                && failure.data["supported"].as_array().is_some_and(|all| all.contains(&MODERN.into()))
        };
        let known = self.option("knownServer");
        let first = if known.is_null() { probe().await } else { Ok(known) };
        let result = match first {
            Err(failure) if names_own_version(&failure) && !self.has(Lapse::GivesUpAtRefusedVersion) => probe().await?,
            outcome => outcome?,
        };
        self.learn_server(&result);
        Ok(result["supportedVersions"].as_array().cloned().unwrap_or_default())
    }

    /// Takes in the result of `initialize` or `server/discover`.
    fn learn_server(&self, result: &Value) {
        self.instructions.replace(result["instructions"].clone());
        self.server_capabilities.replace(result["capabilities"].clone());
        let info = result.get("serverInfo").unwrap_or(&result["_meta"]["io.modelcontextprotocol/serverInfo"]);
        self.server_info.replace(info.clone());
    }

    pub async fn initialize(self: &Rc<Self>) -> Result<(), Failure> {
        self.revision.take();
        self.connection.session_id.take();
        let params =
            json!({"protocolVersion": LEGACY[0], "capabilities": self.capabilities(), "clientInfo": client_info()});
        let result = self.ask("initialize", params).await?;
        self.learn_server(&result);
        let version = result["protocolVersion"].as_str().unwrap_or_default();
        if !LEGACY.contains(&version) {
            return Err(Failure::new(format!("unsupported protocol version {version}")));
        }
        self.revision.replace(Some(version.to_owned()));
        self.tasks.learn_server(&result["capabilities"]);
        self.send(notification("notifications/initialized"), Value::Null).await?;
        self.listen();
        Ok(())
    }

    /// Makes a new session if the server has forgotten the last.
    pub async fn renew_session(self: &Rc<Self>) -> Result<(), Failure> {
        let _renewing = self.connection.renewal.lock().await;
        if self.connection.has_lost_session.get() {
            self.initialize().await?;
            self.connection.has_lost_session.set(false);
        }
        Ok(())
    }

    pub async fn set_roots(self: &Rc<Self>, roots: &Value) -> Outcome {
        self.setup.borrow_mut()["roots"] = roots.clone();
        if self.is_connected.get() && self.announces_changes() {
            self.send(notification("notifications/roots/list_changed"), Value::Null).await?;
        }
        Ok(json!({}))
    }

    pub fn break_roots(&self) -> Value {
        self.roots_broken.set(true);
        json!({})
    }
}
