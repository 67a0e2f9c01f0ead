//! What holds for any input. `fuzz/run` checks it too.

use serde_json::{Value, json};

#[cfg(test)]
use crate::protocol::json::properties::generate;
use crate::{
    protocol::uri::file_uri,
    report::snapshot::normalise::{Normaliser, Surroundings},
};

/// Two runs that differ in their workspace, their client's version and every free order read the same.
pub fn hold(value: &Value) {
    let normal = |workspace: &str, value: Value| {
        let places = [file_uri(&format!("{workspace}/app")), workspace.to_owned()];
        let message = json!({"value": value, "places": places, "clientInfo": {"version": workspace}});
        Normaliser::new(&Surroundings { workspace, bait: "http://x/bait" }, &[]).value(&message).to_string()
    };
    Normaliser::new(&Surroundings { workspace: "/t/a b", bait: "http://x/bait" }, &[]).value(value);
    if !value.to_string().contains("/t/") {
        assert_eq!(normal("/t/a b", value.clone()), normal("/t/é", reordered(value, "")));
    }
}

fn reordered(value: &Value, key: &str) -> Value {
    match value {
        Value::Array(roots) if key == "roots" => roots.iter().rev().map(|root| reordered(root, "")).collect(),
        Value::Array(items) => items.iter().map(|item| reordered(item, "")).collect(),
        Value::Object(members) => members.iter().rev().map(|(key, inner)| (key, reordered(inner, key))).collect(),
        _ => value.clone(),
    }
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(generate::seeded())]

    #[test]
    fn what_is_free_to_vary_makes_no_difference(
        value in generate::value(&["roots", "uri", "error", "code", "requestId", "reason", "http://x/bait"]),
    ) {
        hold(&value);
    }
}
