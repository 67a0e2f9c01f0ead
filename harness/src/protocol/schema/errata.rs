//! Corrections to the published schemas, where they contradict the rest of the specification.
//!
//! The embedded schemas have them built in, marked by name. `docs/schemas.md` gives the reasons.

use serde_json::{Value, json};

use super::catalog::Definitions;

/// Corrects whichever of the errors the definitions have. `error` names the error response.
pub(super) fn correct(definitions: &mut Definitions, error: &str) {
    let mut edit = |name: &str, pointer: &str, change: fn(&mut Value)| {
        if let Some(schema) = definitions.get_mut(name).and_then(|schema| schema.pointer_mut(pointer)) {
            change(schema);
        }
    };

    // fractional-answer
    edit("ElicitResult", "/properties/content", widen_integers);

    // any-json-value
    edit("JSONValue", "", |schema| *schema = json!({}));

    // unreadable-id
    edit(error, "/properties/id", |id| *id = json!({ "type": ["string", "integer", "null"] }));
    edit(error, "/required", |names| {
        if let Value::Array(names) = names {
            names.retain(|name| name != "id");
        }
    });

    // cancel-needs-id
    edit("CancelledNotificationParams", "", |params| {
        if let Value::Object(keywords) = params {
            keywords.entry("required").or_insert(json!(["requestId"]));
        }
    });
}

fn widen_integers(schema: &mut Value) {
    match schema {
        Value::String(name) if name == "integer" => *schema = json!("number"),
        Value::Array(items) => items.iter_mut().for_each(widen_integers),
        Value::Object(members) => members.values_mut().for_each(widen_integers),
        _ => {}
    }
}
