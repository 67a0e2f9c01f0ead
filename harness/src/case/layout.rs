//! Lays a case out as the built-in ones are: a line for each key of a step, with short values on that line.

use serde::{Serialize, Serializer};
use serde_json::Value;
use serde_saphyr::{FlowMap, FlowSeq};

/// The room on a line for a value, as compact JSON, before its indentation is taken off.
const WIDTH: usize = 90;

struct Laid<'a> {
    value: &'a Value,
    depth: usize,
    /// It is the case, its list of steps or one step.
    is_block: bool,
}

pub fn to_yaml(case: &Value) -> String {
    let options = serde_saphyr::ser_options! { compact_list_indent: false, prefer_block_scalars: false };
    serde_saphyr::to_string_with_options(&Laid { value: case, depth: 0, is_block: true }, options)
        .expect("JSON is YAML")
}

impl Serialize for Laid<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fits = !self.is_block && self.value.to_string().len() + 2 * self.depth <= WIDTH;
        let inner = |value, is_block| Laid { value, depth: self.depth + 1, is_block };
        match self.value {
            Value::Object(members) if fits => FlowMap(members).serialize(serializer),
            Value::Array(items) if fits => FlowSeq(items).serialize(serializer),
            Value::Object(members) => serializer
                .collect_map(members.iter().map(|(key, it)| (key, inner(it, self.depth == 0 && key == "steps")))),
            Value::Array(items) => serializer.collect_seq(items.iter().map(|item| inner(item, self.is_block))),
            scalar => scalar.serialize(serializer),
        }
    }
}
