//! Builds the catalog of a revision from its published `schema.json`.

use serde_json::{Value, json};

use super::{
    catalog::{Catalog, Definitions, MessageType, reference, referent},
    errata,
};
use crate::protocol::{Revision, Side};

pub(super) fn catalog(revision: Revision, document: Value) -> Result<Catalog, String> {
    let mut definitions = definitions(document)?;
    let error = if revision < Revision::V2025_11_25 { "JSONRPCError" } else { "JSONRPCErrorResponse" };
    errata::correct(&mut definitions, error);

    let mut catalog = Catalog::new(definitions.clone(), MessageType::named(error));
    if revision.is_modern() {
        catalog.input_required = Some(MessageType::named("InputRequiredResult"));
    }
    if revision == Revision::V2025_11_25 {
        catalog.task_created = Some(MessageType::named("CreateTaskResult"));
    }

    let server_requests = if revision.is_modern() { "InputRequest" } else { "ServerRequest" };
    for (side, requests, notifications) in
        [(Side::Client, "ClientRequest", "ClientNotification"), (Side::Server, server_requests, "ServerNotification")]
    {
        let (sender, peer) = catalog.sender_and_peer(side);
        for (name, method) in members(&definitions, requests)? {
            peer.results.insert(method.to_owned(), result_of(&definitions, name));
            if requests != "InputRequest" {
                sender.requests.insert(method.to_owned(), enveloped("JSONRPCRequest", name));
            }
        }
        for (name, method) in members(&definitions, notifications)? {
            sender.notifications.insert(method.to_owned(), enveloped("JSONRPCNotification", name));
        }
    }
    catalog.verify()?;
    Ok(catalog)
}

/// The document's definitions, with draft-07 references respelled as in 2020-12.
fn definitions(mut document: Value) -> Result<Definitions, String> {
    respell(&mut document);
    ["$defs", "definitions"]
        .into_iter()
        .find_map(|key| document.get_mut(key)?.as_object_mut().map(std::mem::take))
        .ok_or_else(|| "it has neither `$defs` nor `definitions`".to_owned())
}

fn respell(schema: &mut Value) {
    if let Some(Value::String(target)) = schema.get_mut("$ref")
        && let Some(name) = target.strip_prefix("#/definitions/")
    {
        *target = reference(name);
    }
    match schema {
        Value::Object(members) => members.values_mut().for_each(respell),
        Value::Array(items) => items.iter_mut().for_each(respell),
        _ => {}
    }
}

/// The type name and the method of each member of a union of messages.
fn members<'a>(definitions: &'a Definitions, union: &'a str) -> Result<Vec<(&'a str, &'a str)>, String> {
    let define = |name: &str| definitions.get(name).ok_or_else(|| format!("it does not define {name}"));
    let names = match define(union)?["anyOf"].as_array() {
        Some(branches) => branches.iter().map(referent).collect(),
        // A union of one member is published as that member.
        None => vec![Some(union)],
    };
    names
        .into_iter()
        .map(|name| {
            let name = name.ok_or_else(|| format!("a member of {union} is not a `$ref`"))?;
            let method = define(name)?["properties"]["method"]["const"].as_str();
            Ok((name, method.ok_or_else(|| format!("{name} names no method"))?))
        })
        .collect()
}

/// Before 2025-11-25 the type of a method leaves out `jsonrpc`, `id` and `_meta`.
fn enveloped(envelope: &str, name: &str) -> MessageType {
    MessageType::new(json!({ "allOf": [{ "$ref": reference(envelope) }, { "$ref": reference(name) }] }))
}

/// The schemas do not link a request to its result, so `ListRootsResult` is found by the name of `ListRootsRequest`.
fn result_of(definitions: &Definitions, request: &str) -> MessageType {
    let name = format!("{}Result", request.trim_end_matches("Request"));
    MessageType::named(if definitions.contains_key(&name) { &name } else { "EmptyResult" })
}
