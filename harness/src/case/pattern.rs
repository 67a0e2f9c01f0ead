//! Patterns: JSON in which an object asks only for the members that it names.

#[cfg(test)]
mod properties;

use serde_json::{Map, Value};

use crate::{protocol::json, text};

const OPERATORS: [&str; 3] = ["$not", "$either", "$contains"];
pub const ABSENT: &str = "$absent";
pub const PRESENT: &str = "$present";

/// Whether `value`, which is `None` if absent, fits `pattern`.
pub fn matches(pattern: &Value, value: Option<&Value>) -> bool {
    match (pattern, value) {
        (Value::String(word), _) if word == ABSENT => value.is_none(),
        (Value::String(word), _) if word == PRESENT => value.is_some(),
        (Value::Object(members), _) if members.is_empty() => value.is_some_and(Value::is_object),
        (Value::Object(members), _) => members.iter().all(|(key, inner)| match key.as_str() {
            "$not" => !matches(inner, value),
            "$either" => inner.as_array().is_some_and(|options| options.iter().any(|option| matches(option, value))),
            "$contains" => match (value, inner) {
                (Some(Value::String(text)), Value::String(part)) => text.contains(part),
                (Some(Value::Array(items)), _) => items.iter().any(|item| matches(inner, Some(item))),
                _ => false,
            },
            _ => value.and_then(Value::as_object).is_some_and(|object| matches(inner, object.get(key))),
        }),
        (Value::Array(patterns), Some(Value::Array(items))) => {
            patterns.len() == items.len() && patterns.iter().zip(items).all(|(inner, item)| matches(inner, Some(item)))
        }
        (_, Some(value)) => json::same(pattern, value),
        (_, None) => false,
    }
}

/// Says where a value that does not fit `pattern` first departs from it: `a.b is 1, where it should be 2`.
pub fn departure(pattern: &Value, value: &Value) -> String {
    let (mut pointer, mut pattern, mut value) = (String::new(), pattern, Some(value));
    loop {
        let inner = match (pattern, value) {
            (Value::Object(wanted), Some(Value::Object(members))) if !wanted.keys().any(|key| key.starts_with('$')) => {
                wanted.iter().map(|(key, inner)| (key.clone(), inner, members.get(key))).collect()
            }
            (Value::Array(wanted), Some(Value::Array(items))) if wanted.len() == items.len() => {
                wanted.iter().enumerate().map(|(index, inner)| (index.to_string(), inner, items.get(index))).collect()
            }
            _ => Vec::new(),
        };
        let Some((key, wanted, found)) = inner.into_iter().find(|(_, wanted, found)| !matches(wanted, *found)) else {
            break;
        };
        (pointer, pattern, value) = (pointer + &json::pointer_step(&key), wanted, found);
    }
    let wanted =
        pattern.as_str().and_then(|word| word.strip_prefix('$')).map_or_else(|| json::brief(pattern), String::from);
    let place = if pointer.is_empty() { "it".to_owned() } else { json::path(&pointer) };
    format!("{place} is {}, where it should be {wanted}", value.map_or("absent".to_owned(), json::brief))
}

/// The part of `value` that `pattern` looks at.
pub fn project(pattern: &Value, value: &Value) -> Value {
    match (pattern, value) {
        (Value::Object(wanted), Value::Object(members)) if !wanted.keys().any(|key| key.starts_with('$')) => {
            let part = |(key, inner): (&String, _)| Some((key.clone(), project(inner, members.get(key)?)));
            wanted.iter().filter_map(part).collect::<Map<_, _>>().into()
        }
        _ => value.clone(),
    }
}

/// Replaces each string `$name.member…` with what `lookup` gives for the text after the `$`.
pub fn substitute(template: &Value, lookup: &dyn Fn(&str) -> Option<Value>) -> Value {
    match template {
        Value::String(text) => text.strip_prefix('$').and_then(lookup).unwrap_or_else(|| template.clone()),
        Value::Array(items) => items.iter().map(|item| substitute(item, lookup)).collect(),
        Value::Object(members) => {
            members.iter().map(|(key, inner)| (key.clone(), substitute(inner, lookup))).collect::<Map<_, _>>().into()
        }
        _ => template.clone(),
    }
}

/// Finds operators and references that mean nothing, since they would silently never match.
pub fn check(pattern: &Value, names: &[&str]) -> Result<(), String> {
    match pattern {
        Value::String(word) if word.starts_with('$') => {
            let name = word.split('.').next().unwrap_or_default();
            let words = [ABSENT, PRESENT].map(String::from).into_iter();
            let known: Vec<_> = words.chain(names.iter().map(|name| format!("${name}"))).collect();
            match known.iter().any(|known| known == name) {
                true => Ok(()),
                false => Err(format!("`{name}` names nothing{}", text::suggestion(name, known.iter().map(|k| &**k)))),
            }
        }
        Value::Array(items) => items.iter().try_for_each(|item| check(item, names)),
        Value::Object(members) => members.iter().try_for_each(|(key, inner)| match key.as_str() {
            "$either" if !inner.is_array() => Err("`$either` takes a list of patterns".to_owned()),
            key if key.starts_with('$') && !OPERATORS.contains(&key) => {
                Err(format!("unknown operator `{key}`{}", text::suggestion(key, OPERATORS)))
            }
            _ => check(inner, names),
        }),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use serde_json::json;

    use super::*;

    #[rstest]
    #[case(json!({"id": 1.0}), true)]
    #[case(json!({"id": "1"}), false)]
    #[case(json!({"error": "$absent", "result": {"next": "$present"}}), true)]
    #[case(json!({"result": {"next": "$absent"}}), false)]
    #[case(json!({"error": {"code": "$absent"}}), false)]
    #[case(json!({"result": {"roots": []}}), false)]
    #[case(json!({"result": {"roots": {"$contains": {"uri": {"$contains": "/b"}}}}}), true)]
    #[case(json!({"$not": {"error": {}}}), true)]
    #[case(json!({"id": {"$either": [2, 3]}}), false)]
    fn matching(#[case] pattern: Value, #[case] expected: bool) {
        let value = json!({"id": 1, "result": {"roots": [{"uri": "file:///a"}, {"uri": "file:///b"}], "next": null}});
        assert_eq!(matches(&pattern, Some(&value)), expected);
    }

    #[test]
    fn misspelt_words_are_refused() {
        assert_eq!(
            check(&json!({"a": "$absnet"}), &[]),
            Err("`$absnet` names nothing; did you mean `$absent`?".into())
        );
        assert_eq!(check(&json!({"a": "$call.id"}), &["call"]), Ok(()));
    }
}
