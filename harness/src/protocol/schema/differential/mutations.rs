//! Small changes to a valid message, made at every place in it.

use std::collections::{BTreeSet, HashSet};

use serde_json::{Value, json};

use super::oracle::Document;
use crate::protocol::schema::explain::child;

/// How many mutations of each seed make several changes at once.
const COMPOUND_PER_SEED: usize = 25;

/// The pointer to every value inside `value`, and to itself.
pub fn pointers(value: &Value) -> Vec<String> {
    fn visit(value: &Value, pointer: String, found: &mut Vec<String>) {
        for (name, member) in value.as_object().into_iter().flatten() {
            visit(member, child(&pointer, name), found);
        }
        for (index, item) in value.as_array().into_iter().flatten().enumerate() {
            visit(item, format!("{pointer}/{index}"), found);
        }
        found.push(pointer);
    }
    let mut found = Vec::new();
    visit(value, String::new(), &mut found);
    found
}

/// The words of all revisions, with which to catch one that is known too early or too late.
#[derive(Default)]
pub struct Mutator {
    members: BTreeSet<String>,
    /// The values of `const` and `enum`, each with the member that takes it.
    words: BTreeSet<(String, String)>,
}

impl Mutator {
    pub fn new(documents: &[Document]) -> Mutator {
        let mut mutator = Mutator::default();
        for document in documents {
            mutator.learn(&document.json, document);
        }
        mutator
    }

    fn learn(&mut self, schema: &Value, document: &Document) {
        for (name, member) in schema["properties"].as_object().into_iter().flatten() {
            self.members.insert(name.clone());
            let member = super::oracle::target(member).map_or(member, |name| &document.definitions()[name]);
            let listed = member["enum"].as_array().into_iter().flatten().chain(member.get("const"));
            self.words.extend(listed.filter_map(Value::as_str).map(|word| (name.clone(), word.to_owned())));
        }
        match schema {
            Value::Object(members) => members.values().for_each(|inner| self.learn(inner, document)),
            Value::Array(items) => items.iter().for_each(|inner| self.learn(inner, document)),
            _ => {}
        }
    }

    /// Calls `compare` with each mutation. A place that several seeds share is mutated in the first.
    pub fn mutate(&self, seeds: &[Value], mut compare: impl FnMut(&Value)) {
        let mut visited = HashSet::new();
        let mut random = Random(0x2024_1105);
        for seed in seeds {
            let pointers = pointers(seed);
            let mut value = seed.clone();
            for pointer in pointers.iter().filter(|pointer| visited.insert(context(seed, pointer))) {
                let original = seed.pointer(pointer).unwrap();
                for replacement in self.replacements(pointer, original) {
                    *value.pointer_mut(pointer).unwrap() = replacement;
                    compare(&value);
                }
                *value.pointer_mut(pointer).unwrap() = original.clone();
            }
            for _ in 0..COMPOUND_PER_SEED {
                let mut value = seed.clone();
                for _ in 0..3 {
                    let pointer = random.pick(&pointers);
                    if let Some(place) = value.pointer_mut(pointer) {
                        *place = random.pick(&self.replacements(pointer, place)).clone();
                    }
                }
                compare(&value);
            }
        }
    }

    fn replacements(&self, pointer: &str, original: &Value) -> Vec<Value> {
        let mut replacements =
            vec![json!(null), json!(true), json!(1), json!(0.5), json!("a b{"), json!([]), json!({})];
        match original {
            Value::Number(_) => replacements.extend([json!(-1), json!(0), json!(1.0), json!(2)]),
            Value::String(_) => {
                replacements.extend([json!(""), json!("x:{y}")]);
                let words = self.words.iter().filter(|(name, _)| pointer.ends_with(name));
                replacements.extend(words.map(|(_, word)| json!(word)));
            }
            Value::Array(items) if items.first().is_some_and(Value::is_string) => {
                replacements.extend([100, 101].map(|length| json!(vec![&items[0]; length])));
            }
            Value::Object(members) => {
                for name in members.keys() {
                    let mut without = members.clone();
                    without.shift_remove(name);
                    replacements.push(without.into());
                    // A form's choice field also passes as a text field, unless that is ruled out.
                    if original["type"] == "string" {
                        let mut not_text = original.clone();
                        not_text["minLength"] = json!(null);
                        not_text[name] = json!([null]);
                        replacements.push(not_text);
                    }
                }
                // No constrained member takes this value, so it exposes any that is wrongly known.
                let mut crowded = members.clone();
                for name in &self.members {
                    crowded.entry(name).or_insert(json!([null]));
                }
                replacements.push(crowded.into());
            }
            _ => {}
        }
        replacements
    }
}

/// Identifies a place by its pointer and by the union branches on the way to it.
fn context(seed: &Value, pointer: &str) -> String {
    let ends = pointer.match_indices('/').map(|(end, _)| end).chain([pointer.len()]);
    let outlines = ends.map(|end| match seed.pointer(&pointer[..end]).unwrap() {
        Value::Object(members) => {
            let tags = ["type", "method"].map(|name| members.get(name).and_then(Value::as_str));
            let items = members.get("items").and_then(Value::as_object).map(serde_json::Map::len);
            format!("{:?}{tags:?}{items:?}", members.keys().collect::<Vec<_>>())
        }
        other => other.is_array().to_string(),
    });
    outlines.chain([pointer.to_owned()]).collect()
}

/// A xorshift generator, so that every run makes the same mutations.
struct Random(u64);

impl Random {
    fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        &items[(self.0 % items.len() as u64) as usize]
    }
}
