//! Reading a JSON value as a JSON-RPC message, however broken it is.

use serde_json::{Value, json};

use super::extension::{LIST_EVENTS, LIST_SKILLS};

/// `_meta` keys that every request carries from 2026-07-28.
pub const VERSION_KEY: &str = "io.modelcontextprotocol/protocolVersion";
pub const CAPABILITIES_KEY: &str = "io.modelcontextprotocol/clientCapabilities";
pub const CLIENT_INFO_KEY: &str = "io.modelcontextprotocol/clientInfo";

/// Names the subscription that a notification belongs to, by the id of its request.
pub const SUBSCRIPTION_ID_KEY: &str = "io.modelcontextprotocol/subscriptionId";

pub const INITIALIZED: &str = "notifications/initialized";
pub const LIST_CHANGED: &str = "notifications/roots/list_changed";
pub const CANCELLED: &str = "notifications/cancelled";
pub const PROGRESS: &str = "notifications/progress";
pub const LOG: &str = "notifications/message";
pub const LISTEN: &str = "subscriptions/listen";
pub const DISCOVER: &str = "server/discover";
pub const ROOTS: &str = "roots/list";
pub const SAMPLING: &str = "sampling/createMessage";
pub const ELICITATION: &str = "elicitation/create";

/// The error code for a protocol version that the server does not speak, from 2026-07-28.
pub const UNSUPPORTED_VERSION: i64 = -32022;

/// The client's requests during which a server may ask for something.
pub const CALLS: [&str; 3] = ["tools/call", "prompts/get", "resources/read"];

/// The methods that ask for a list, each with the member of its result that holds the items.
pub const LISTS: [(&str, &str); 6] = [
    ("tools/list", "tools"),
    ("prompts/list", "prompts"),
    ("resources/list", "resources"),
    ("resources/templates/list", "resourceTemplates"),
    (LIST_SKILLS, "skills"),
    (LIST_EVENTS, "events"),
];

pub fn list_member(method: &str) -> Option<&'static str> {
    LISTS.iter().find(|(known, _)| *known == method).map(|(_, member)| *member)
}

/// The capability that a client declares in order to be sent `method`.
pub fn capability_for(method: &str) -> Option<&'static str> {
    match method {
        ROOTS => Some("roots"),
        SAMPLING => Some("sampling"),
        ELICITATION => Some("elicitation"),
        _ => None,
    }
}

/// The params with which the fake server asks for `method`, unless a case gives others.
pub fn question_params(method: &str) -> Option<Value> {
    let question = json!({"role": "user", "content": {"type": "text", "text": "What is the capital of France?"}});
    let form = json!({"type": "object", "properties": {"colour": {"type": "string"}}});
    match method {
        SAMPLING => Some(json!({"messages": [question], "maxTokens": 50})),
        ELICITATION => Some(json!({"message": "Pick a colour.", "requestedSchema": form})),
        _ => None,
    }
}

/// Whether a client answers `method` by itself, with no person or model to wait for.
pub fn is_answered_at_once(method: &str) -> bool {
    matches!(method, "ping" | ROOTS)
}

/// For each request of a server's, a member that only its result has.
const MARKS: [(&str, &str); 3] = [(ROOTS, "roots"), (SAMPLING, "model"), (ELICITATION, "action")];

/// Whether `value` has the member that marks a result of `method`.
pub fn has_result_mark(method: &str, value: &Value) -> bool {
    MARKS.iter().any(|(owner, mark)| *owner == method && value.get(mark).is_some())
}

/// Whether `value` is evidently meant as a result of `method`, however flawed. An error, an envelope and another
/// method's result are not.
pub fn is_meant_as_result(method: &str, value: &Value) -> bool {
    let has = |key: &str| value.get(key).is_some();
    if has_result_mark(method, value) {
        return true;
    }
    value.is_object() && !has("result") && !has("error") && !MARKS.iter().any(|(_, mark)| has(mark))
}

/// What the sender evidently meant a message to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Request,
    Notification,
    Response,
    /// Not JSON-RPC at all.
    Other,
}

/// The members of a message. Absent ones read as null or as the empty string.
pub trait Message {
    fn kind(&self) -> Kind;
    fn method(&self) -> &str;
    fn params(&self) -> &Value;
    /// The `_meta` of its params.
    fn meta(&self) -> &Value;
    /// The capabilities that it declares, in either era's place.
    fn capabilities(&self) -> Option<&Value>;
    /// The tool, prompt or resource that a call is about.
    fn target(&self) -> &Value;
    /// Whether it is in the form of 2026-07-28 and later.
    fn is_modern(&self) -> bool;
    /// Whether it carries anything from an `input_required` result.
    fn is_retry(&self) -> bool;
}

impl Message for Value {
    fn kind(&self) -> Kind {
        let Some(members) = self.as_object() else { return Kind::Other };
        let has = |key| members.contains_key(key);
        match members.get("method") {
            Some(method) if method.as_str().is_some_and(|name| name.starts_with("notifications/")) => {
                Kind::Notification
            }
            Some(Value::Null) | None if has("id") || has("result") || has("error") => Kind::Response,
            Some(_) if has("id") => Kind::Request,
            Some(_) => Kind::Notification,
            None => Kind::Other,
        }
    }

    fn method(&self) -> &str {
        self["method"].as_str().unwrap_or_default()
    }

    fn params(&self) -> &Value {
        &self["params"]
    }

    fn meta(&self) -> &Value {
        &self["params"]["_meta"]
    }

    fn capabilities(&self) -> Option<&Value> {
        match self.method() {
            "initialize" => self.params().get("capabilities"),
            _ => self.meta().get(CAPABILITIES_KEY),
        }
    }

    fn target(&self) -> &Value {
        &self["params"][if self.method() == "resources/read" { "uri" } else { "name" }]
    }

    fn is_modern(&self) -> bool {
        self.method() == DISCOVER || self.method() != "initialize" && self.meta().get(VERSION_KEY).is_some()
    }

    fn is_retry(&self) -> bool {
        let places = [self.params(), self.meta(), &self.params()["arguments"], self];
        places.iter().any(|place| !place["inputResponses"].is_null() || !place["requestState"].is_null())
    }
}

/// Whether two calls ask for the same operation. Absent and empty `arguments` are the same.
pub fn same_call(a: &Value, b: &Value) -> bool {
    let empty = |arguments: &Value| arguments.is_null() || arguments.as_object().is_some_and(|all| all.is_empty());
    let (x, y) = (&a.params()["arguments"], &b.params()["arguments"]);
    a.method() == b.method() && a.target() == b.target() && (super::json::same(x, y) || empty(x) && empty(y))
}

/// The messages in a frame: the members of a batch, or the frame itself.
pub fn members(frame: Value) -> Vec<Value> {
    match frame {
        Value::Array(batch) => batch,
        single => vec![single],
    }
}
