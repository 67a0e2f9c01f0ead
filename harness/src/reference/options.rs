//! The options that the built-in cases set. Most are hooks, at the same places as the faults.

use std::rc::Rc;

use serde_json::{Value, json};

use super::{
    client::Client,
    edit::{Edit, Incoming, Memory, Outgoing, Source},
    failure::{Failure, Outcome},
};

pub const NAMES: &[&str] = &[
    "cache",
    "cacheMode",
    "diagnostics",
    "extensionRequests",
    "extensionResults",
    "incomingMiddleware",
    "knownServer",
    "logLevel",
    "maxEventBytes",
    "maxLineBytes",
    "maxRounds",
    "maxTotalMs",
    "notificationFilter",
    "outgoingMiddleware",
    "ownExtension",
    "ownHttp",
    "ownMessages",
    "ownRoundTrips",
    "pinnedVersion",
    "rediscover",
    "refreshLists",
    "serverDetails",
    "serverStderr",
    "strictCapabilities",
    "tracing",
    "urlOnly",
];

/// The application's own extension, and the key that its middleware puts into `_meta`.
const EXTENSION: &str = "com.example/notes";
const MARK: &str = "com.example/mark";

/// The hooks of a client that has options. Each looks whether its own is set.
pub const HOOKS: [Edit; 5] = [
    Edit::Sends(add_to_message),
    Edit::Hears(filter_message),
    Edit::Answers("roots/list", |result, _, memory| {
        if let Some(mark) = chosen(memory, "incomingMiddleware") {
            result["_meta"][MARK] = mark.clone();
        }
    }),
    Edit::Requests(|request, memory| {
        if chosen(memory, "ownHttp").is_some() {
            request.set("x-own-http", "yes");
        }
    }),
    Edit::Reads(|chunk, memory| {
        if chunk.source == Source::Stderr && memory.notes["stderr"].is_null() {
            memory.notes["stderr"] = String::from_utf8_lossy(&chunk.bytes).lines().next().map(str::trim).into();
        }
    }),
];

fn chosen<'a>(memory: &'a Memory, option: &str) -> Option<&'a Value> {
    memory.setup["options"].get(option)
}

fn add_to_message(outgoing: &mut Outgoing, memory: &mut Memory) {
    if let (Some(settings), Some(capabilities)) = (chosen(memory, "ownExtension"), outgoing.capabilities()) {
        capabilities.insert("extensions".to_owned(), json!({EXTENSION: settings}));
    }
    if let Some(mark) = chosen(memory, "outgoingMiddleware").filter(|_| outgoing.message.get("method").is_some()) {
        outgoing.set(&["params", "_meta", MARK], mark.clone());
    }
    if let Some(level) = chosen(memory, "logLevel").filter(|_| outgoing.is_request()) {
        let key = "io.modelcontextprotocol/logLevel";
        let level = outgoing.message["params"]["_meta"].get(key).unwrap_or(level).clone();
        outgoing.set(&["params", "_meta", key], level);
    }
    let is_echo = outgoing.answers("com.example/echo") && chosen(memory, "extensionRequests").is_some();
    match outgoing.cause["params"]["text"].clone() {
        text @ Value::String(_) if is_echo => outgoing.succeed(json!({"text": text})),
        _ if is_echo => outgoing.fail(-32602),
        _ => {}
    }
}

fn filter_message(incoming: &mut Incoming, memory: &mut Memory) {
    let message = &mut incoming.message;
    if message["result"]["resultType"] == "com.example/note" && chosen(memory, "extensionResults").is_some() {
        message["result"] = json!({"content": [{"type": "text", "text": message["result"]["text"]}]});
    }
    let limit = chosen(memory, "maxLineBytes").or(chosen(memory, "maxEventBytes")).and_then(Value::as_u64);
    let is_too_long = limit.is_some_and(|limit| message.to_string().len() as u64 > limit);
    let is_invalid_news = message["method"] == "com.example/news" && !message["params"]["text"].is_string();
    let unwanted_level = chosen(memory, "notificationFilter").filter(|_| message["method"] == "notifications/message");
    if is_invalid_news || unwanted_level == Some(&message["params"]["level"]) {
        incoming.ignore();
    } else if unwanted_level.is_some() {
        message["params"]["logger"] = "filtered".into();
    } else if is_too_long {
        incoming.refuse();
    }
}

impl Client {
    /// The value that `connect` gave an option, or null.
    pub fn option(&self, name: &str) -> Value {
        self.setup.borrow()["options"][name].clone()
    }

    /// Carries out a `use` command.
    pub async fn use_option(self: &Rc<Self>, command: &Value) -> Outcome {
        let given = &command["with"];
        match command["option"].as_str().unwrap_or_default() {
            "serverDetails" => Ok(json!({
                "protocolVersion": self.revision,
                "server": self.server_info,
                "capabilities": self.server_capabilities,
                "instructions": self.instructions,
            })),
            "rediscover" => self.ask("server/discover", json!({})).await,
            "ownMessages" => self.send_own(given).await,
            "refreshLists" => self.list_after_change(given.as_str().unwrap_or_default()).await,
            "serverStderr" => Ok(json!({"firstLine": self.editor.note("stderr")})),
            // This client keeps no log.
            "diagnostics" => Ok(json!({"diagnostics": []})),
            option if option.starts_with("auth") => self.use_auth_option(command).await,
            option => Err(Failure::new(format!("the option {option} has no call"))),
        }
    }

    async fn send_own(self: &Rc<Self>, given: &Value) -> Outcome {
        if let Some(method) = given["request"].as_str() {
            return self.ask(method, given["params"].clone()).await;
        }
        let message = json!({"jsonrpc": "2.0", "method": given["notification"], "params": given["params"]});
        self.send(message, Value::Null).await?;
        Ok(json!({}))
    }

    /// `kind` is `tools`, `prompts` or `resources`.
    async fn list_after_change(self: &Rc<Self>, kind: &str) -> Outcome {
        self.notifications.next(&json!({"method": format!("notifications/{kind}/list_changed")})).await?;
        self.ask(&format!("{kind}/list"), json!({})).await
    }

    /// From 2026-07-28, a client that refreshes its lists has to subscribe to their changes.
    pub async fn subscribe_to_lists(self: &Rc<Self>) -> Result<(), Failure> {
        if self.is_modern() && self.option("refreshLists") == true {
            let filter = json!({"toolsListChanged": true, "promptsListChanged": true, "resourcesListChanged": true});
            self.subscribe(&json!({"id": "lists", "notifications": filter})).await?;
        }
        Ok(())
    }

    /// With strict capabilities, refuses a request that the server has not declared.
    pub fn check_capability(&self, method: &str) -> Result<(), Failure> {
        let declared = self.server_capabilities.borrow();
        let capability = match method.split_once('/') {
            Some(("resources", "subscribe")) => &declared["resources"]["subscribe"],
            Some(("completion", _)) => &declared["completions"],
            Some((name, _)) => &declared[name],
            None => return Ok(()),
        };
        if self.option("strictCapabilities") == true && capability.is_null() {
            return Err(Failure::new(format!("the server has no capability for {method}")));
        }
        Ok(())
    }
}
