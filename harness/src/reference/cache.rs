//! The results that the server has said may be used again.

use std::{
    cell::{Cell, RefCell},
    time::Duration,
};

use serde_json::Value;
use tokio::time::Instant;

/// It belongs to one client, and so to one set of credentials.
#[derive(Default)]
pub struct Cache {
    entries: RefCell<Vec<Entry>>,
    /// How many changes the server has announced.
    pub changes: Cell<usize>,
}

struct Entry {
    method: Value,
    params: Value,
    result: Value,
    received: Instant,
    ttl: Duration,
}

impl Cache {
    /// The result for a `request` command, if one is still fresh.
    pub fn fresh(&self, command: &Value) -> Option<Value> {
        let mut entries = self.entries.borrow_mut();
        entries.retain(|entry| entry.received.elapsed() < entry.ttl);
        let entry = entries.iter().find(|entry| entry.method == command["method"] && entry.params == command["params"]);
        entry.map(|entry| entry.result.clone())
    }

    /// `settings` is the option `cache`.
    pub fn store(&self, command: &Value, result: &Value, settings: &Value) {
        let mut entries = self.entries.borrow_mut();
        entries.retain(|entry| entry.method != command["method"] || entry.params != command["params"]);
        let Some(ttl_ms @ 1..) = result.get("ttlMs").unwrap_or(&settings["defaultTtlMs"]).as_u64() else { return };
        if settings["maxEntries"] == entries.len() {
            entries.remove(0);
        }
        entries.push(Entry {
            method: command["method"].clone(),
            params: command["params"].clone(),
            result: result.clone(),
            received: Instant::now(),
            ttl: Duration::from_millis(ttl_ms),
        });
    }

    /// Forgets every result of a method.
    pub fn discard(&self, method: &Value) {
        self.entries.borrow_mut().retain(|entry| entry.method != *method);
    }

    /// Forgets the results that a notification makes stale.
    pub fn invalidate(&self, notification: &Value) {
        let methods: &[&str] = match notification["method"].as_str().unwrap_or_default() {
            "notifications/tools/list_changed" => &["tools/list"],
            "notifications/prompts/list_changed" => &["prompts/list"],
            "notifications/resources/list_changed" => &["resources/list", "resources/templates/list"],
            "notifications/resources/updated" => &["resources/read"],
            _ => &[],
        };
        for method in methods {
            self.changes.update(|changes| changes + 1);
            self.discard(&Value::from(*method));
        }
    }
}
