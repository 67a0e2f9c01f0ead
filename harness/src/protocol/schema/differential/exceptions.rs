//! The errata: the only ways in which a verdict may differ from the published schema's.
//!
//! Each rewrites a value into one that the published schema judges as the original should be judged.

use serde_json::{Value, json};

use super::mutations::pointers;
use crate::protocol::{
    Revision::*,
    Revisions,
    Side::{Client, Server},
    schema::Subject,
};

pub struct Erratum {
    pub name: &'static str,
    /// The revisions whose schemas have the error. The test must meet it in each.
    pub revisions: Revisions,
    pub rewrite: fn(Subject<'_>, &mut Value),
}

pub const ERRATA: [Erratum; 4] = [
    Erratum { name: "fractional-answer", revisions: Revisions::since(V2025_06_18), rewrite: fractional_answer },
    Erratum { name: "any-json-value", revisions: Revisions::MODERN, rewrite: any_json_value },
    Erratum { name: "unreadable-id", revisions: Revisions::ALL, rewrite: unreadable_id },
    Erratum { name: "cancel-needs-id", revisions: Revisions::only(V2025_11_25), rewrite: cancel_needs_id },
];

fn fractional_answer(subject: Subject<'_>, value: &mut Value) {
    replace_with_integer(value, Value::is_f64, |path| match path {
        ["content", _] => subject == Subject::Result(Client, "elicitation/create"),
        ["params", "inputResponses", _, "content", _] => true,
        _ => false,
    });
}

fn any_json_value(_: Subject<'_>, value: &mut Value) {
    let in_capabilities = |path: &[&str]| {
        matches!(
            path,
            ["experimental" | "extensions", _, _, ..]
                | ["elicitation", "form" | "url", _, ..]
                | ["sampling", "context" | "tools", _, ..]
                | ["logging" | "completions", _, ..]
        )
    };
    let refused = |value: &Value| value.is_null() || value.is_f64();
    replace_with_integer(value, refused, |path| match path {
        ["capabilities", rest @ ..] | ["params", "_meta", "io.modelcontextprotocol~1clientCapabilities", rest @ ..] => {
            in_capabilities(rest)
        }
        ["inputRequests", _, "params", "metadata", _, ..] => true,
        _ => false,
    });
}

fn unreadable_id(subject: Subject<'_>, value: &mut Value) {
    if subject == Subject::Error && value.is_object() && value["id"].is_null() {
        value["id"] = json!(1);
    }
}

fn cancel_needs_id(subject: Subject<'_>, value: &mut Value) {
    if let Subject::Notification(Client | Server, "notifications/cancelled") = subject
        && let Some(Value::Object(params)) = value.get_mut("params")
    {
        params.entry("requestId").or_insert(Value::Null);
    }
}

fn replace_with_integer(value: &mut Value, refused: impl Fn(&Value) -> bool, within: impl Fn(&[&str]) -> bool) {
    for pointer in pointers(value) {
        let path: Vec<&str> = pointer.split('/').skip(1).collect();
        if let Some(place) = value.pointer_mut(&pointer).filter(|place| refused(place) && within(&path)) {
            *place = json!(1);
        }
    }
}
