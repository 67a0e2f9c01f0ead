//! Strings, numbers and free JSON, with the edges of each.

use serde_json::{Map, Value, json};

use super::{
    feature::{self, Feature},
    script::Script,
};

/// A value, and the pattern that it must still fit when it has passed through the client.
#[derive(Clone, Default)]
pub struct Drawn {
    pub value: Value,
    pub pattern: Value,
}

impl Drawn {
    /// A value that must come through unchanged.
    pub fn exact(value: Value) -> Drawn {
        let is_scalar = !value.is_array() && (!value.is_object() || value.get("$text").is_some());
        Drawn { pattern: if is_scalar { value.clone() } else { json!({"$exactly": value}) }, value }
    }

    pub fn object() -> Drawn {
        Drawn { value: json!({}), pattern: json!({}) }
    }

    pub fn list(items: impl IntoIterator<Item = Drawn>) -> Drawn {
        let (values, patterns): (Vec<_>, Vec<_>) = items.into_iter().map(|item| (item.value, item.pattern)).unzip();
        Drawn { value: values.into(), pattern: patterns.into() }
    }

    pub fn set(&mut self, name: &str, member: Drawn) {
        self.value[name] = member.value;
        self.pattern[name] = member.pattern;
    }

    /// The same for an optional member. A client may drop one that says nothing.
    pub fn set_optional(&mut self, name: &str, member: Drawn) {
        let is_empty = [json!(null), json!(""), json!([]), json!({})].contains(&member.value);
        if is_empty || member.pattern == json!({}) {
            self.value[name] = member.value;
        } else {
            self.set(name, member);
        }
    }

    /// Asks nothing of this member.
    pub fn overlook(&mut self, name: &str) {
        self.pattern.as_object_mut().and_then(|members| members.shift_remove(name));
    }
}

/// Objects are merged, lists are joined, and anything else is replaced.
pub fn merge(into: &mut Value, changes: Value) {
    match (into, changes) {
        (Value::Object(members), Value::Object(changes)) => {
            for (name, change) in changes {
                merge(members.entry(name).or_insert(Value::Null), change);
            }
        }
        (Value::Array(items), Value::Array(further)) => items.extend(further),
        (into, change) => *into = change,
    }
}

impl Script<'_> {
    /// The value of one of the feature's variants, or else its own.
    pub fn pooled(&mut self, name: &str) -> Value {
        self.pooled_where(name, |_| true)
    }

    pub fn pooled_where(&mut self, name: &str, fits: impl Fn(&Value) -> bool) -> Value {
        let keeps_text_short = self.state.keeps_text_short;
        let fits =
            |variant: &Feature| fits(&variant.value) && !(keeps_text_short && variant.value.get("$text").is_some());
        let chosen = self.choices.variant_where(name, fits).unwrap_or_else(|| feature::named(name));
        self.marked(&chosen.value)
    }

    /// `value` with a number of its own for each `{n}`.
    pub fn marked(&mut self, value: &Value) -> Value {
        match value {
            Value::String(text) if text.contains("{n}") => text.replace("{n}", &self.mark().to_string()).into(),
            Value::Object(members) => members.iter().map(|(key, inner)| (key.clone(), self.marked(inner))).collect(),
            other => other.clone(),
        }
    }

    pub fn text(&mut self) -> Value {
        if self.choices.has("empty-text") {
            return "".into();
        }
        for name in ["odd-text", "long-text"] {
            let text = self.pooled(name);
            if !text.is_null() {
                return text;
            }
        }
        format!("Text {}", self.mark()).into()
    }

    pub fn number(&mut self) -> Value {
        match self.pooled("fractions") {
            Value::Null => self.pooled("integers"),
            fraction => fraction,
        }
    }

    pub fn any_json(&mut self) -> Value {
        match self.choices.variant("any-json") {
            Some(variant) => variant.value.clone(),
            None => self.text(),
        }
    }

    /// A key that is not among those `taken`.
    pub fn key(&mut self, taken: &Map<String, Value>) -> String {
        match self.pooled_where("odd-keys", |key| !taken.contains_key(key.as_str().unwrap_or_default())) {
            Value::String(key) => key,
            _ => format!("field_{}", taken.len() + 1),
        }
    }

    pub fn any_object(&mut self) -> Value {
        let mut members = Map::new();
        for place in self.filled_places(3) {
            self.within(&place.to_string(), |script| {
                let key = script.key(&members);
                let value = match script.number() {
                    plain if plain == feature::named("integers").value => script.any_json(),
                    number => number,
                };
                members.insert(key, value);
            });
        }
        members.into()
    }

    /// The client may add keys of its own.
    pub fn meta(&mut self) -> Drawn {
        let mut meta = Drawn::object();
        let value = self.any_json();
        meta.set_optional("com.example/trace", Drawn::exact(value));
        meta
    }

    /// The places of a list's items, which may be none.
    pub fn filled_places(&mut self, most: usize) -> Vec<usize> {
        if self.choices.has("empty-list") { Vec::new() } else { self.choices.places(most) }
    }

    /// One of the `answers` that a feature's value has. The first is the plainest.
    pub fn one_answer(&mut self, answers: &Value) -> Value {
        let others = answers.as_array().map_or(0, |answers| answers.len() - 1);
        if others == 0 || !self.choices.has("other-answer") {
            return answers[0].clone();
        }
        answers[1 + self.within("other-answer", |script| script.choices.number("which", others))].clone()
    }
}
