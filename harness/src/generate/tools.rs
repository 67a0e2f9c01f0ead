//! Tools whose schemas have the shapes that real generators emit, with arguments and results that fit them.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Map, Value, json};

use super::{
    script::Script,
    values::{Drawn, merge},
};

#[derive(Clone)]
pub struct Tool {
    pub name: Value,
    pub input: Schema,
    pub output: Option<Schema>,
    /// On 2025-11-25: it is called as a task.
    pub is_task: bool,
}

#[derive(Clone, Default)]
pub struct Schema {
    pub json: Value,
    properties: Vec<Property>,
    /// The values that fit, if it describes no object.
    answers: Value,
}

#[derive(Clone)]
struct Property {
    /// Its place among the choices.
    place: usize,
    key: String,
    /// Null for a string, which can be any text.
    answers: Value,
    is_required: bool,
    /// The name of the header that mirrors it, and whether it stands inside an object.
    mirror: Option<(String, bool)>,
}

/// The key under which a mirrored argument stands inside its object.
const INNER: &str = "zone";

impl Schema {
    /// A client need only know 2020-12, and may refuse another dialect.
    pub fn is_of_other_dialect(&self) -> bool {
        self.json["$schema"].as_str().is_some_and(|dialect| dialect.contains("draft-07"))
    }

    pub fn has_required(&self) -> bool {
        self.properties.iter().any(|property| property.is_required)
    }

    /// A pattern for the headers that mirror `arguments`.
    pub fn mirrored_headers(&self, arguments: &Value) -> Map<String, Value> {
        let header = |property: &Property| {
            let (name, is_nested) = property.mirror.as_ref()?;
            let outer = arguments.get(&property.key);
            let value = outer.and_then(|outer| if *is_nested { outer.get(INNER) } else { Some(outer) });
            Some((format!("mcp-param-{}", name.to_ascii_lowercase()), value.map_or("$absent".into(), as_header)))
        };
        self.properties.iter().filter_map(header).collect()
    }
}

/// A pattern for an argument as a header's value. Base64 is always allowed.
fn as_header(argument: &Value) -> Value {
    let text = argument.as_str().map_or_else(|| argument.to_string(), str::to_owned);
    let encoded = format!("=?base64?{}?=", BASE64_STANDARD.encode(&text));
    let is_safe = text.chars().all(|c| matches!(c, ' '..='~')) && text.trim() == text && !text.starts_with("=?base64?");
    if is_safe { json!({"$either": [text, encoded]}) } else { encoded.into() }
}

impl Script<'_> {
    /// Completes the definition of a tool.
    pub fn define_tool(&mut self, definition: &mut Drawn) -> Tool {
        let input = self.within("input", |script| script.object_schema(true));
        definition.set("inputSchema", Drawn { value: input.json.clone(), pattern: input.json.clone() });
        let output = self.choices.has("output-schema").then(|| self.within("output-schema", Self::output_schema));
        if let Some(output) = &output {
            definition.set("outputSchema", Drawn { value: output.json.clone(), pattern: output.json.clone() });
        }
        if self.choices.has("tool-page") {
            let meta = json!({"_meta": {"ui": {"resourceUri": "ui://proctor/page", "visibility": ["model", "app"]}}});
            merge(&mut definition.value, meta.clone());
            merge(&mut definition.pattern, meta);
        }
        // A client that gives its application one page at a time knows only the tools on the first.
        let is_task = !self.cell.revision.is_modern() && !self.choices.has_used("pages") && self.choices.has("task");
        if is_task {
            let support = if self.choices.has("task-optional") { "optional" } else { "required" };
            definition.value["execution"] = json!({"taskSupport": support});
            self.offer_tasks();
        }
        Tool { name: definition.value["name"].clone(), input, output, is_task }
    }

    fn output_schema(&mut self) -> Schema {
        if !self.choices.has("output-of-any-type") {
            return self.object_schema(false);
        }
        let stands_alone = |shape: &Value| {
            shape["schema"].is_object() && shape["root"].is_null() && !shape["schema"].to_string().contains("$ref")
        };
        match self.pooled_where("schema-shapes", stands_alone) {
            Value::Null => Schema { json: json!({"type": "string"}), answers: json!(["a", ""]), ..Schema::default() },
            shape => Schema { json: shape["schema"].clone(), answers: shape["answers"].clone(), ..Schema::default() },
        }
    }

    pub fn object_schema(&mut self, may_mirror: bool) -> Schema {
        let mut schema = Schema { json: json!({"type": "object"}), ..Schema::default() };
        let root = self.pooled("schema-roots");
        if !root.is_null() {
            merge(&mut schema.json, root);
        }
        let mut properties = Map::new();
        for place in self.filled_places(3) {
            let add = |script: &mut Self| script.add_property(place, may_mirror, &mut properties, &mut schema.json);
            schema.properties.push(self.within(&place.to_string(), add));
        }
        if !properties.is_empty() {
            merge(&mut schema.json, json!({"properties": properties}));
        }
        schema
    }

    fn add_property(
        &mut self,
        place: usize,
        may_mirror: bool,
        all: &mut Map<String, Value>,
        root: &mut Value,
    ) -> Property {
        let key = self.key(all);
        let header = if may_mirror { self.pooled("mirrored") } else { Value::Null };
        let is_primitive = |shape: &Value| matches!(shape["schema"]["type"].as_str(), Some("integer" | "boolean"));
        let mut shape = self.pooled_where("schema-shapes", |shape| header.is_null() || is_primitive(shape));
        let mut schema = if shape.is_null() { json!({"type": "string"}) } else { shape["schema"].take() };
        if let Some(further) = shape.get("root") {
            merge(root, further.clone());
        }
        let mirror = header.as_str().map(|name| (name.to_owned(), self.choices.has("nested-mirror")));
        if let Some((name, is_nested)) = &mirror {
            schema["x-mcp-header"] = name.as_str().into();
            if *is_nested {
                schema = json!({"type": "object", "properties": {INNER: schema}});
            }
        }
        let is_required = self.choices.has("required-property");
        if is_required {
            merge(root, json!({"required": [key]}));
        }
        all.insert(key.clone(), schema);
        Property { place, key, answers: shape["answers"].take(), is_required, mirror }
    }

    /// Arguments or structured content that fit `schema`.
    pub fn value_for(&mut self, schema: &Schema) -> Value {
        if !schema.answers.is_null() {
            return self.one_answer(&schema.answers);
        }
        let mut value = json!({});
        for property in &schema.properties {
            self.within(&property.place.to_string(), |script| {
                if property.is_required || !script.choices.has("left-out") {
                    value[&property.key] = script.value_of(property);
                }
            });
        }
        value
    }

    fn value_of(&mut self, property: &Property) -> Value {
        let outer = std::mem::replace(&mut self.state.keeps_text_short, property.mirror.is_some());
        let value = if property.answers.is_null() { self.text() } else { self.one_answer(&property.answers) };
        self.state.keeps_text_short = outer;
        if matches!(property.mirror, Some((_, true))) { json!({INNER: value}) } else { value }
    }
}
