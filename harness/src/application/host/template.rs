//! The values in a recipe, which hold placeholders such as `{model}`.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use crate::text;

const PLACEHOLDERS: [&str; 14] = [
    "{name}",
    "{names}",
    "{model}",
    "{prompt}",
    "{entry}",
    "{servers}",
    "{config}",
    "{url}",
    "{server}",
    "{home}",
    "{workspace}",
    "{cache}",
    "{here}",
    "{port}",
];

/// Text with placeholders. It may also be a list or a map of such texts, which is then written as JSON.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
pub struct Template(Value);

/// What each placeholder stands for.
pub type Values = BTreeMap<&'static str, Value>;

impl TryFrom<Value> for Template {
    type Error = String;

    fn try_from(value: Value) -> Result<Template, String> {
        let template = Template(value);
        let written = template.0.to_string();
        // YAML reads a bare `{model}` as a map with one key and no value.
        let is_bare =
            |placeholder: &&str| written.contains(&format!("{{\"{}\":null}}", placeholder.trim_matches(['{', '}'])));
        if let Some(bare) = PLACEHOLDERS.into_iter().find(is_bare) {
            return Err(format!("put quotes around {bare}"));
        }
        let mut placeholders = pieces(&written).filter(|piece| looks_like_placeholder(piece));
        match placeholders.find(|placeholder| !PLACEHOLDERS.contains(placeholder)) {
            Some(unknown) => {
                Err(format!("there is no placeholder {unknown}{}", text::suggestion(unknown, PLACEHOLDERS)))
            }
            None => Ok(template),
        }
    }
}

impl Template {
    /// A word of a command line. It may hold a program's source, so an unknown `{name}` is an error only if
    /// it is the whole word.
    pub fn of_word(word: &str) -> Result<Template, String> {
        if looks_like_placeholder(word) { Template::try_from(Value::from(word)) } else { Ok(Template(word.into())) }
    }

    pub fn has(&self, placeholder: &str) -> bool {
        self.0.to_string().contains(placeholder)
    }

    /// A string that is only a placeholder becomes its value, whatever the type.
    pub fn value(&self, values: &Values) -> Value {
        fill(&self.0, values)
    }

    pub fn text(&self, values: &Values) -> String {
        as_text(&self.value(values))
    }
}

fn fill(template: &Value, values: &Values) -> Value {
    match template {
        Value::String(text) => {
            let fill_piece = |piece: &str| values.get(piece).map_or_else(|| piece.to_owned(), as_text);
            values
                .get(text.as_str())
                .cloned()
                .unwrap_or_else(|| pieces(text).map(fill_piece).collect::<String>().into())
        }
        Value::Array(items) => items.iter().map(|item| fill(item, values)).collect(),
        Value::Object(members) => {
            let fill_key = |key: &str| as_text(&fill(&key.into(), values));
            members.iter().map(|(key, member)| (fill_key(key), fill(member, values))).collect()
        }
        other => other.clone(),
    }
}

fn as_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// Cuts `text` before each `{` and after each `}`.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive('}').flat_map(|piece| <[&str; 2]>::from(piece.split_at(piece.rfind('{').unwrap_or(0))))
}

fn looks_like_placeholder(piece: &str) -> bool {
    let name = piece.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
    name.is_some_and(|name| !name.is_empty() && name.bytes().all(|letter| letter.is_ascii_lowercase()))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use serde_json::json;

    use super::*;

    #[rstest]
    #[case(json!("{model}/v1"), "http://m/v1")]
    #[case(json!("--servers={entry}"), r#"--servers={"url":"u"}"#)]
    #[case(json!({"servers": {"proctor": "{entry}"}, "on": true}), r#"{"servers":{"proctor":{"url":"u"}},"on":true}"#)]
    #[case(json!({"{workspace}": ["{workspace}"]}), r#"{"C:\\{model}":["C:\\{model}"]}"#)]
    #[case(json!("a = { b = '{model}' } {} ${HOME}"), "a = { b = 'http://m' } {} ${HOME}")]
    fn placeholders_are_filled_once(#[case] template: Value, #[case] expected: &str) {
        let values =
            [("{model}", json!("http://m")), ("{entry}", json!({"url": "u"})), ("{workspace}", json!(r"C:\{model}"))];
        assert_eq!(Template::try_from(template).unwrap().text(&values.into()), expected);
    }
}
