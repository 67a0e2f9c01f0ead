//! Valid messages, generated from a published schema.

use serde_json::{Map, Value, json};

use super::oracle::{Document, Kind, target};

pub struct Seeder<'a> {
    pub document: &'a Document,
    /// Wherever the named definition would be generated, this value is put instead.
    pub planted: Option<(&'a str, &'a Value)>,
}

impl Seeder<'_> {
    /// Values that between them have every optional member and take every branch of every union.
    pub fn seeds(&self, kind: &Kind<'_>) -> Vec<Value> {
        let mut seeds = all_of(kind.types.iter().map(|name| self.named(name, 0)).collect());
        for mut seed in kind.substitute.iter().flat_map(|name| self.named(name, 0)) {
            if let Some(result_type) = seed.get_mut("resultType") {
                *result_type = json!("input_required");
            }
            seeds.push(seed);
        }
        seeds
    }

    /// `depth` counts enclosing `JSONValue`s, the only recursive type.
    fn named(&self, name: &str, depth: usize) -> Vec<Value> {
        match self.planted {
            Some((planted, value)) if planted == name => vec![value.clone()],
            _ if name == "JSONValue" && depth > 0 => vec![json!(1)],
            _ => self.values(&self.document.definitions()[name], depth + usize::from(name == "JSONValue")),
        }
    }

    fn values(&self, schema: &Value, depth: usize) -> Vec<Value> {
        let each = |parts: &[Value]| parts.iter().map(|part| self.values(part, depth)).collect::<Vec<_>>();
        if let Some(name) = target(schema) {
            return self.named(name, depth);
        }
        if let Some(branches) = schema["anyOf"].as_array() {
            return each(branches).concat();
        }
        if let Some(parts) = schema["allOf"].as_array() {
            return all_of(each(parts));
        }
        if let Some(listed) = schema.get("const").or_else(|| schema["enum"].get(0)) {
            return vec![listed.clone()];
        }
        match schema["type"].get(0).unwrap_or(&schema["type"]).as_str() {
            Some("object") => self.objects(schema, depth),
            Some("array") => self.values(&schema["items"], depth).into_iter().map(|item| json!([item])).collect(),
            Some("boolean") => vec![json!(true)],
            Some("integer" | "number") => vec![json!(1)],
            _ => vec![json!(match schema["format"].as_str() {
                Some("uri") => "file:///seed",
                Some("uri-template") => "file:///{seed}",
                _ => "seed",
            })],
        }
    }

    fn objects(&self, schema: &Value, depth: usize) -> Vec<Value> {
        let declared = schema["properties"].as_object().into_iter().flatten();
        let other = schema.get("additionalProperties").map(|member| ("other", member));
        let members = declared.map(|(name, member)| (name.as_str(), member)).chain(other);
        let mut parts = vec![vec![Value::Object(Map::new())]];
        for (name, member) in members {
            parts.push(self.values(member, depth).into_iter().map(|value| json!({ name: value })).collect());
        }
        all_of(parts)
    }
}

/// Merges one value from each part, as many times as it takes to use them all.
fn all_of(parts: Vec<Vec<Value>>) -> Vec<Value> {
    let count = parts.iter().map(Vec::len).max().unwrap_or(0);
    let merged = |index: usize| {
        let mut merged = Value::Null;
        for part in &parts {
            merge(&mut merged, &part[index % part.len()]);
        }
        merged
    };
    (0..count).map(merged).collect()
}

fn merge(into: &mut Value, from: &Value) {
    match (into, from) {
        (Value::Object(into), Value::Object(from)) => {
            for (name, member) in from {
                merge(into.entry(name).or_insert(Value::Null), member);
            }
        }
        (into, _) => *into = from.clone(),
    }
}
