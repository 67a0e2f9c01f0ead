//! The published examples. Most are fragments, so each is set into the messages that can hold it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::{Value, json};

use super::{
    mutations::pointers,
    oracle::{Document, Kind, read_json},
    seeds::Seeder,
};

pub struct Example {
    pub path: PathBuf,
    /// The name of the definition that `value` is an example of.
    definition: String,
    value: Value,
}

/// Reads `<definition>/*.json` below `directory`, which only some revisions have.
pub fn read(directory: &Path) -> Vec<Example> {
    let entries = |directory: &Path| fs::read_dir(directory).into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut examples = Vec::new();
    for folder in entries(directory) {
        let name = folder.file_name().unwrap().to_str().unwrap();
        for path in entries(&folder) {
            let (definition, value) = in_message_terms(name, read_json(&path));
            examples.push(Example { path, definition: definition.to_owned(), value });
        }
    }
    examples
}

/// Restates an example of a type that no subject refers to as one of a type that some subject does.
fn in_message_terms(name: &str, value: Value) -> (&str, Value) {
    match name.strip_suffix("Response").filter(|name| name.ends_with("Result")) {
        Some(result) => (result, value["result"].clone()),
        None if name.ends_with("Error") => ("Error", value.get("error").unwrap_or(&value).clone()),
        None => (name, value),
    }
}

impl Example {
    /// A message of this kind that holds the example, if one can.
    pub fn inside(&self, document: &Document, kind: &Kind<'_>) -> Option<Value> {
        let marker = json!("the example goes here");
        let seeder = Seeder { document, planted: Some((&self.definition, &marker)) };
        seeder.seeds(kind).into_iter().find_map(|mut seed| {
            let mut places = pointers(&seed);
            places.retain(|pointer| seed.pointer(pointer) == Some(&marker));
            for pointer in &places {
                *seed.pointer_mut(pointer)? = self.value.clone();
            }
            if places.is_empty() { None } else { Some(seed) }
        })
    }
}
