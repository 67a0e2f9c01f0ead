//! Clients that do not behave the same way throughout, for trying out how reports show that.

use std::time::Duration;

use serde_json::{Value, json};

use super::{
    Variant,
    edit::{Edit::*, Incoming, Memory},
};

const KNOWN_NOTIFICATIONS: [&str; 10] = [
    "notifications/cancelled",
    "notifications/elicitation/complete",
    "notifications/message",
    "notifications/progress",
    "notifications/prompts/list_changed",
    "notifications/resources/list_changed",
    "notifications/resources/updated",
    "notifications/subscriptions/acknowledged",
    "notifications/tasks/status",
    "notifications/tools/list_changed",
];

pub fn unsteady_variants() -> Vec<Variant> {
    vec![
        Variant {
            name: "random-delays",
            does: "Is correct, but pauses at random",
            edits: vec![Pauses(|memory| Duration::from_millis(memory.random.u64(..20)))],
        },
        Variant {
            name: "dies-in-mid-case",
            does: "Drops its connection on an unknown notification or a batch of notifications",
            edits: vec![Hears(disconnect_on_unexpected_notification)],
        },
        Variant {
            name: "racy",
            does: "Gives overlapping calls each other's results, about one time in three",
            edits: vec![Obeys(note_overlap), Returns(swap_replies)],
        },
    ]
}

fn disconnect_on_unexpected_notification(heard: &mut Incoming, _: &mut Memory) {
    let is_notification = |message: &Value| message.get("method").is_some() && message.get("id").is_none();
    heard.disconnects = match &heard.message {
        Value::Array(batch) => batch.iter().all(is_notification),
        message => is_notification(message) && KNOWN_NOTIFICATIONS.iter().all(|known| message["method"] != *known),
    };
}

/// Notes the newest open call in `open`, and in `swapped` the two that will get each other's results.
fn note_overlap(command: &mut Value, memory: &mut Memory) {
    if command["op"] != "request" {
        return;
    }
    let earlier = memory.notes["open"].take();
    if !earlier.is_null() && memory.notes["swapped"].is_null() && memory.random.u8(..3) == 0 {
        memory.notes["swapped"] = json!([earlier, command["id"]]);
    }
    memory.notes["open"] = command["id"].clone();
}

fn swap_replies(reply: &mut Value, memory: &mut Memory) {
    if reply["id"] == memory.notes["open"] {
        memory.notes["open"] = Value::Null;
    }
    let swapped = &memory.notes["swapped"];
    if reply["id"] == swapped[0] {
        reply["id"] = swapped[1].clone();
    } else if reply["id"] == swapped[1] {
        reply["id"] = swapped[0].clone();
    }
}
