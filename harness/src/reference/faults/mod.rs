//! The reference client's faults: at least one for every rule.

mod features;
mod http;
mod jsonrpc;
mod lifecycle;
mod meta;
mod roots;
mod stdio;

use super::edit::Edit;

pub struct Fault {
    pub name: &'static str,
    /// The rule that it breaks.
    pub rule: &'static str,
    /// A case that shows it.
    pub case: &'static str,
    pub(super) edits: Vec<Edit>,
}

pub fn faults() -> Vec<Fault> {
    let areas = [
        roots::faults,
        roots::round_trip_faults,
        jsonrpc::faults,
        meta::faults,
        stdio::faults,
        lifecycle::faults,
        features::faults,
        http::faults,
    ];
    areas.into_iter().flat_map(|area| area()).collect()
}

impl Fault {
    fn and(mut self, edit: Edit) -> Fault {
        self.edits.push(edit);
        self
    }
}

/// What every file of faults and quirks uses.
pub(super) mod prelude {
    pub use serde_json::{Value, json};

    pub use super::Fault;
    use crate::reference::edit::Edit;
    pub use crate::reference::{
        client::notification,
        edit::{Edit::*, Outgoing, Shutdown, Source},
    };

    pub const ROOTS: &str = "roots/list";
    pub const SAMPLING: &str = "sampling/createMessage";
    pub const ELICITATION: &str = "elicitation/create";
    pub const CALL: &str = "tools/call";
    pub const INITIALIZED: &str = "notifications/initialized";
    pub const LIST_CHANGED: &str = "notifications/roots/list_changed";
    pub const CANCELLED: &str = "notifications/cancelled";

    pub fn fault(name: &'static str, rule: &'static str, case: &'static str, edit: Edit) -> Fault {
        Fault { name, rule, case, edits: vec![edit] }
    }

    /// `when!(condition, change)` is the whole of most edits.
    macro_rules! when {
        ($condition:expr, $change:expr) => {
            if $condition {
                let _ = $change;
            }
        };
    }
    pub(crate) use when;

    /// The roots in a result.
    pub fn roots(result: &mut Value) -> impl Iterator<Item = &mut Value> {
        result.get_mut("roots").and_then(Value::as_array_mut).into_iter().flatten()
    }

    pub fn respell(result: &mut Value, edit: impl Fn(&str) -> String) {
        roots(result).for_each(|root| root["uri"] = edit(root["uri"].as_str().unwrap_or_default()).into());
    }

    pub fn with_params(method: &str, params: Value) -> Value {
        json!({"jsonrpc": "2.0", "method": method, "params": params})
    }

    pub fn request(id: &str, method: &str) -> Value {
        json!({"jsonrpc": "2.0", "id": id, "method": method})
    }

    /// Has a request declare `value` as its capability `name`, or leave that out.
    pub fn declare(out: &mut Outgoing, name: &str, value: Option<Value>) {
        match (out.capabilities(), value) {
            (Some(capabilities), Some(value)) => drop(capabilities.insert(name.to_owned(), value)),
            (Some(capabilities), None) => drop(capabilities.shift_remove(name)),
            (None, _) => {}
        }
    }

    /// Puts `value` under `key` in the `_meta` of each call.
    pub fn put_meta(out: &mut Outgoing, key: &str, value: impl Into<Value>) {
        when!(out.is(CALL), out.set(&["params", "_meta", key], value));
    }
}
