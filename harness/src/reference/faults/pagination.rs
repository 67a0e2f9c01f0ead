//! Faults in reading lists.

use super::prelude::*;
use crate::reference::edit::{Incoming, Memory};

/// With [`repeat_first_listing`]: only the first command for this list reaches the server.
pub fn skip_later_listings(command: &mut Value, memory: &mut Memory, method: &str) {
    if command["method"] != method {
        return;
    }
    memory.notes["command"] = command["id"].clone();
    if memory.notes["listing"].is_object() {
        command["op"] = "skipped".into();
    }
}

pub fn repeat_first_listing(reply: &mut Value, memory: &mut Memory) {
    if reply["id"] != memory.notes["command"] {
        return;
    }
    match reply.get("ok") {
        Some(listing) => memory.notes["listing"] = listing.clone(),
        None => *reply = json!({"id": reply["id"], "ok": memory.notes["listing"]}),
    }
}

fn hide_cursor(heard: &mut Incoming) {
    if let Some(Value::Object(result)) = heard.message.get_mut("result") {
        result.shift_remove("nextCursor");
    }
}

fn edit_cursor(out: &mut Outgoing, edit: fn(&str) -> String) {
    if let Some(cursor) = out.message["params"]["cursor"].as_str() {
        out.set(&["params", "cursor"], edit(cursor));
    }
}

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "first-page-only",
            "pagination/paged-and-unpaged",
            "pagination/tools",
            Hears(|heard, _| {
                if heard.message["result"].get("tools").is_some() {
                    hide_cursor(heard);
                }
            }),
        )
        .also_breaks("offers-first-page", "host/every-page-reaches-model", "host/second-page"),
        fault(
            "first-page-of-resources",
            "pagination/paged-and-unpaged",
            "pagination/resources",
            Hears(|heard, _| {
                if heard.message["result"].get("resources").is_some() {
                    hide_cursor(heard);
                }
            }),
        ),
        fault(
            "first-page-of-templates",
            "pagination/paged-and-unpaged",
            "pagination/templates",
            Hears(|heard, _| {
                if heard.message["result"].get("resourceTemplates").is_some() {
                    hide_cursor(heard);
                }
            }),
        ),
        fault(
            "last-page-only",
            "pagination/paged-and-unpaged",
            "pagination/tools",
            Hears(|heard, _| {
                if heard.message["result"]["nextCursor"].is_string()
                    && let Some(Value::Array(tools)) = heard.message.pointer_mut("/result/tools")
                {
                    tools.clear();
                }
            }),
        ),
        fault(
            "first-page-of-prompts",
            "prompts/follows-pages",
            "pagination/prompts",
            Hears(|heard, _| {
                if heard.message["result"].get("prompts").is_some() {
                    hide_cursor(heard);
                }
            }),
        ),
        fault(
            "empty-page-is-end",
            "pagination/no-fixed-page-size",
            "pagination/page-sizes",
            Hears(|heard, _| {
                if heard.message["result"]["tools"] == json!([]) {
                    hide_cursor(heard);
                }
            }),
        ),
        fault(
            "empty-cursor-is-end",
            "pagination/empty-cursor-continues",
            "pagination/empty-cursor",
            Hears(|heard, memory| {
                if memory.is_modern() && heard.message["result"]["nextCursor"] == "" {
                    hide_cursor(heard);
                }
            }),
        ),
        fault(
            "trims-cursor",
            "pagination/cursor-opaque",
            "pagination/cursors",
            Sends(|out, _| edit_cursor(out, |cursor| cursor.trim().to_owned())),
        ),
        fault(
            "parses-cursor",
            "pagination/cursor-opaque",
            "pagination/cursors",
            Sends(|out, _| {
                edit_cursor(out, |cursor| cursor.parse().map_or(cursor.to_owned(), |number: u64| number.to_string()))
            }),
        ),
        fault(
            "keeps-cursor-across-sessions",
            "pagination/cursor-not-persisted",
            "pagination/new-session",
            Sends(|out, memory| {
                if out.is("initialize") {
                    memory.notes["kept"] = memory.notes["latest"].take();
                } else if out.is("tools/list") && memory.notes["kept"].is_string() {
                    out.set(&["params", "cursor"], memory.notes["kept"].take());
                } else if let Some(cursor) = out.message["params"].get("cursor") {
                    memory.notes["latest"] = cursor.clone();
                }
            }),
        ),
        fault(
            "reads-past-the-end",
            "pagination/no-cursor-is-end",
            "pagination/tools",
            Hears(|heard, memory| {
                let Some(page) = heard.message.get_mut("result").filter(|result| result.get("tools").is_some()) else {
                    return;
                };
                match page.get("nextCursor") {
                    Some(cursor) => memory.notes = cursor.clone(),
                    None => page["nextCursor"] = memory.notes.take(),
                }
            }),
        ),
    ]
}
