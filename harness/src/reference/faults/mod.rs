//! The reference client's faults: at least one for every rule. Each file of rules has a file of faults with its name.
//!
//! A fault has the cause that its name gives. If one cause breaks several rules, it is one fault with `also_breaks`.

mod auth;
mod caching;
mod callbacks;
mod cancellation;
mod capabilities;
mod completion;
mod elicitation;
mod extensions;
mod host;
mod http;
mod http_headers;
mod icons;
mod interoperability;
mod jsonrpc;
mod lifecycle;
mod logging;
mod meta;
mod mrtr;
mod options;
mod pagination;
mod ping;
mod progress;
mod prompts;
mod proxy;
mod recovery;
mod resources;
mod roots;
mod roots_listing;
mod sampling;
mod sse;
mod stdio;
mod subscriptions;
mod tasks;
mod tools;
mod versioning;

use super::edit::Edit;

pub struct Fault {
    pub name: &'static str,
    /// The rule that it breaks.
    pub rule: &'static str,
    /// A case that shows it.
    pub case: &'static str,
    pub(super) edits: Vec<Edit>,
    /// The same edits under further names, each with another rule or case.
    aliases: Vec<Fault>,
}

/// Every fault, and each of its aliases as a fault of its own.
pub fn faults() -> Vec<Fault> {
    let areas = [
        roots::faults,
        roots_listing::faults,
        mrtr::faults,
        capabilities::faults,
        sampling::faults,
        elicitation::faults,
        ping::faults,
        cancellation::faults,
        progress::faults,
        tools::faults,
        pagination::faults,
        resources::faults,
        prompts::faults,
        completion::faults,
        logging::faults,
        subscriptions::faults,
        caching::faults,
        tasks::faults,
        extensions::faults,
        icons::faults,
        lifecycle::faults,
        versioning::faults,
        meta::faults,
        stdio::faults,
        http::faults,
        http_headers::faults,
        sse::faults,
        recovery::faults,
        options::faults,
        callbacks::faults,
        interoperability::faults,
        auth::faults,
        host::faults,
        proxy::faults,
        jsonrpc::faults,
    ];
    areas.into_iter().flat_map(|area| area()).flat_map(Fault::with_aliases).collect()
}

impl Fault {
    fn and(mut self, edit: Edit) -> Fault {
        self.edits.push(edit);
        self
    }

    /// The same cause also breaks `rule` in `case`, where it goes by the name `alias`.
    fn also_breaks(mut self, alias: &'static str, rule: &'static str, case: &'static str) -> Fault {
        self.aliases.push(Fault { name: alias, rule, case, edits: Vec::new(), aliases: Vec::new() });
        self
    }

    fn with_aliases(mut self) -> Vec<Fault> {
        let aliases = std::mem::take(&mut self.aliases);
        let mut all: Vec<_> = aliases.into_iter().map(|alias| Fault { edits: self.edits.clone(), ..alias }).collect();
        all.insert(0, self);
        all
    }
}

/// What every file of faults and quirks uses.
pub(super) mod prelude {
    pub use serde_json::{Value, json};

    pub use super::Fault;
    use crate::reference::edit::Edit;
    pub use crate::reference::{
        client::notification,
        edit::{Edit::*, HttpRequest, Outgoing, Shutdown, Source},
        lapse::Lapse::*,
    };

    /// The plainest case.
    pub const CONNECT: &str = "lifecycle/connect";

    pub const ROOTS: &str = "roots/list";
    pub const SAMPLING: &str = "sampling/createMessage";
    pub const ELICITATION: &str = "elicitation/create";
    pub const CALL: &str = "tools/call";
    pub const INITIALIZED: &str = "notifications/initialized";
    pub const LIST_CHANGED: &str = "notifications/roots/list_changed";
    pub const CANCELLED: &str = "notifications/cancelled";

    pub const SESSION: &str = "mcp-session-id";

    pub fn fault(name: &'static str, rule: &'static str, case: &'static str, edit: Edit) -> Fault {
        Fault { name, rule, case, edits: vec![edit], aliases: Vec::new() }
    }

    pub fn is_call(request: &HttpRequest) -> bool {
        request.message["method"] == CALL
    }

    /// The roots in a result.
    pub fn roots(result: &mut Value) -> impl Iterator<Item = &mut Value> {
        result.get_mut("roots").and_then(Value::as_array_mut).into_iter().flatten()
    }

    /// The requests in a response, if its result is `input_required`.
    pub fn input_requests(response: &Value) -> impl Iterator<Item = &Value> {
        response["result"]["inputRequests"].as_object().into_iter().flat_map(|requests| requests.values())
    }

    pub fn uri_of(root: &Value) -> &str {
        root["uri"].as_str().unwrap_or_default()
    }

    /// Rewrites the URI of each root in a result.
    pub fn respell(result: &mut Value, edit: impl Fn(&str) -> String) {
        for root in roots(result) {
            root["uri"] = edit(uri_of(root)).into();
        }
    }

    pub fn with_params(method: &str, params: Value) -> Value {
        json!({"jsonrpc": "2.0", "method": method, "params": params})
    }

    pub fn request(id: &str, method: &str) -> Value {
        json!({"jsonrpc": "2.0", "id": id, "method": method})
    }

    /// Has a request declare `value` as its capability `name`, or leave that out.
    pub fn declare(out: &mut Outgoing, name: &str, value: Option<Value>) {
        let Some(capabilities) = out.capabilities() else { return };
        match value {
            Some(value) => capabilities.insert(name.to_owned(), value),
            None => capabilities.shift_remove(name),
        };
    }

    /// Puts `value` under `key` in the `_meta` of each call.
    pub fn put_meta(out: &mut Outgoing, key: &str, value: impl Into<Value>) {
        if out.is(CALL) {
            out.set(&["params", "_meta", key], value);
        }
    }
}
