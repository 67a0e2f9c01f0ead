//! Builds the catalog of a revision from the files in `schemas/protocol/`.

use std::{
    collections::{BTreeMap, HashMap},
    sync::LazyLock,
};

use include_dir::{Dir, include_dir};
use serde::Deserialize;
use serde_json::{Value, json};

use super::catalog::{Catalog, Definitions, MessageType, reference};
use crate::protocol::{Revision, Side};

static FILES: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/schemas/protocol");

/// The files, by their names without `.json`.
static AREAS: LazyLock<Vec<(&str, Area)>> = LazyLock::new(|| {
    FILES
        .files()
        .filter_map(|file| {
            let name = file.path().to_str()?.strip_suffix(".json")?;
            let area = serde_json::from_slice(file.contents())
                .unwrap_or_else(|error| panic!("schemas/protocol/{name}.json: {error}"));
            Some((name, area))
        })
        .collect()
});

#[derive(Deserialize)]
struct Area {
    #[serde(default)]
    methods: BTreeMap<String, Method>,
    #[serde(rename = "$defs")]
    definitions: Definitions,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Method {
    sent_by: HashMap<Side, Value>,
    #[serde(default)]
    params_optional: bool,
    params: Value,
    /// Absent for a notification.
    result: Option<Value>,
}

pub(super) fn catalog(revision: Revision) -> Catalog {
    let mut definitions = Definitions::new();
    for (file, area) in AREAS.iter() {
        let resolver = Resolver { revision, file };
        for (name, schema) in &area.definitions {
            definitions.insert(format!("{file}.{name}"), resolver.resolve(schema));
        }
    }
    let mut catalog = Catalog::new(definitions, MessageType::named("base.Error"));
    if revision.is_modern() {
        catalog.input_required = Some(MessageType::named("input.InputRequired"));
    }
    if revision == Revision::V2025_11_25 {
        catalog.task_created = Some(MessageType::named("tasks.Created"));
    }
    for (file, area) in AREAS.iter() {
        let resolver = Resolver { revision, file };
        for (name, method) in &area.methods {
            resolver.add_method(&mut catalog, name, method);
        }
    }
    catalog
}

/// Turns the annotated schemas of one file into plain JSON Schema for one revision.
struct Resolver<'a> {
    revision: Revision,
    file: &'a str,
}

impl Resolver<'_> {
    fn add_method(&self, catalog: &mut Catalog, name: &str, method: &Method) {
        let message = |envelope| {
            let required: &[&str] = if method.params_optional { &[] } else { &["params"] };
            MessageType::new(json!({
                "$ref": reference(envelope),
                "required": required,
                "properties": { "method": { "const": name }, "params": self.resolve(&method.params) },
            }))
        };
        for (&side, _) in method.sent_by.iter().filter(|(_, span)| self.applies(span)) {
            let (sender, peer) = catalog.sender_and_peer(side);
            let Some(result) = &method.result else {
                sender.notifications.insert(name.to_owned(), message("base.Notification"));
                continue;
            };
            peer.results.insert(name.to_owned(), MessageType::new(self.resolve(result)));
            // A modern server asks inside an `input_required` result, never with a request.
            if side == Side::Client || !self.revision.is_modern() {
                sender.requests.insert(name.to_owned(), message("base.Request"));
            }
        }
    }

    /// Whether the revision lies within `since` and `until`, both of which are inclusive.
    fn applies(&self, annotated: &Value) -> bool {
        let bound = |key| {
            let name = annotated.get(key)?.as_str();
            Some(name.and_then(Revision::named).expect("`since` and `until` name revisions"))
        };
        bound("since").is_none_or(|since| since <= self.revision)
            && bound("until").is_none_or(|until| self.revision <= until)
    }

    fn resolve(&self, schema: &Value) -> Value {
        let keywords = schema.as_object().into_iter().flatten();
        let resolved = keywords
            .filter_map(|(keyword, argument)| Some((keyword.clone(), self.keyword(schema, keyword, argument)?)));
        Value::Object(resolved.collect())
    }

    fn keyword(&self, schema: &Value, keyword: &str, argument: &Value) -> Option<Value> {
        Some(match (keyword, argument) {
            ("since" | "until" | "$comment", _) => return None,
            ("$ref", Value::String(target)) => self.target(target).into(),
            ("items" | "additionalProperties", _) => self.resolve(argument),
            ("properties", Value::Object(members)) => members
                .iter()
                .filter(|(_, member)| self.applies(member))
                .map(|(name, member)| (name.clone(), self.resolve(member)))
                .collect(),
            ("required", Value::Array(names)) => names
                .iter()
                .filter_map(Value::as_str)
                .filter(|name| self.applies(&schema["properties"][name]))
                .collect(),
            ("allOf" | "anyOf", Value::Array(parts)) => {
                let parts = parts.iter().filter(|part| self.applies(part));
                let parts: Vec<Value> = parts.map(|part| self.resolve(part)).collect();
                if parts.is_empty() {
                    return None;
                }
                parts.into()
            }
            _ => argument.clone(),
        })
    }

    /// `roots.json#/$defs/Root` becomes a reference to the definition `roots.Root`.
    fn target(&self, target: &str) -> String {
        let (file, name) = target.split_once("#/$defs/").expect("a `$ref` names a definition");
        let file = file.strip_suffix(".json").unwrap_or(self.file);
        reference(&format!("{file}.{name}"))
    }
}
