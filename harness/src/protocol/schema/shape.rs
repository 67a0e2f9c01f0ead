//! Everything that applies to one place in a value, however `$ref` and `allOf` spread it out.

use serde_json::Value;

use super::catalog::{Definitions, referent};

#[derive(Clone)]
pub struct Shape<'a> {
    definitions: &'a Definitions,
    /// The value must satisfy the keywords of all of these.
    parts: Vec<&'a Value>,
    /// The branches of each `anyOf` among the parts that is still to be decided.
    unions: Vec<&'a [Value]>,
}

impl<'a> Shape<'a> {
    pub(super) fn new(definitions: &'a Definitions, schemas: impl IntoIterator<Item = &'a Value>) -> Self {
        let mut shape = Shape { definitions, parts: Vec::new(), unions: Vec::new() };
        for schema in schemas {
            shape.add(schema);
        }
        shape
    }

    fn add(&mut self, schema: &'a Value) {
        // Taking each part once also ends any cycle of references.
        if self.parts.iter().any(|part| std::ptr::eq(*part, schema)) {
            return;
        }
        self.parts.push(schema);
        self.unions.extend(schema["anyOf"].as_array().map(Vec::as_slice));
        let target = referent(schema).and_then(|name| self.definitions.get(name));
        for part in target.into_iter().chain(each(&schema["allOf"])) {
            self.add(part);
        }
    }

    pub fn is_unconstrained(&self) -> bool {
        self.parts.is_empty()
    }

    /// One shape without unions for each way of choosing their branches.
    pub fn alternatives(mut self) -> Vec<Shape<'a>> {
        let Some(branches) = self.unions.pop() else {
            return vec![self];
        };
        let choose = |branch| {
            let mut choice = self.clone();
            choice.add(branch);
            choice.alternatives()
        };
        branches.iter().flat_map(choose).collect()
    }

    /// The argument of a keyword in each part that has it.
    pub fn keyword(&self, keyword: &str) -> impl Iterator<Item = &'a Value> {
        self.parts.iter().filter_map(move |part| part.get(keyword))
    }

    pub fn member(&self, name: &str) -> Shape<'a> {
        let schemas = self
            .parts
            .iter()
            .filter_map(|part| part["properties"].get(name).or_else(|| part.get("additionalProperties")));
        Shape::new(self.definitions, schemas)
    }

    /// The members that have a schema of their own, each once.
    pub fn member_names(&self) -> Vec<&'a str> {
        let mut names = Vec::new();
        for name in self.keyword("properties").filter_map(Value::as_object).flat_map(|members| members.keys()) {
            if !names.contains(&name.as_str()) {
                names.push(name.as_str());
            }
        }
        names
    }

    pub fn items(&self) -> Shape<'a> {
        Shape::new(self.definitions, self.keyword("items"))
    }

    pub fn required(&self) -> impl Iterator<Item = &'a str> {
        self.keyword("required").flat_map(each).filter_map(Value::as_str)
    }

    /// The only values allowed, if `const` or `enum` lists them.
    pub fn choices(&self) -> Option<&'a [Value]> {
        let constant = self.keyword("const").next().map(std::slice::from_ref);
        constant.or_else(|| self.keyword("enum").next()?.as_array().map(Vec::as_slice))
    }

    /// The types that the value should have, if it has another.
    pub fn unmet_types(&self, value: &Value) -> Option<Vec<&'a str>> {
        let names = |types| each(types).iter().filter_map(Value::as_str);
        self.keyword("type")
            .find(|types| !names(types).any(|name| has_type(value, name)))
            .map(|types| names(types).collect())
    }
}

/// A keyword's argument as a list, whether it is a list, a single value or absent.
fn each(argument: &Value) -> &[Value] {
    match argument {
        Value::Array(items) => items,
        Value::Null => &[],
        single => std::slice::from_ref(single),
    }
}

fn has_type(value: &Value, name: &str) -> bool {
    match name {
        "null" => value.is_null(),
        "boolean" => value.is_boolean(),
        "string" => value.is_string(),
        "number" => value.is_number(),
        "integer" => value.as_f64().is_some_and(|number| number.fract() == 0.0),
        "array" => value.is_array(),
        "object" => value.is_object(),
        _ => false,
    }
}
