//! Patterns: JSON in which an object asks only for the members that it names.

#[cfg(test)]
mod properties;

use serde_json::{Map, Value, json};

use crate::{protocol::json, text};

const OPERATORS: [&str; 5] = ["$not", "$either", "$all", "$contains", "$exactly"];

/// The keywords of JSON Schema that begin like an operator, and are ordinary keys.
const SCHEMA_KEYWORDS: [&str; 9] =
    ["$ref", "$schema", "$defs", "$id", "$anchor", "$comment", "$dynamicRef", "$dynamicAnchor", "$vocabulary"];

pub const ABSENT: &str = "$absent";
pub const PRESENT: &str = "$present";

/// Whether `value`, which is `None` if absent, fits `pattern`.
pub fn matches(pattern: &Value, value: Option<&Value>) -> bool {
    match (pattern, value) {
        (Value::String(word), _) if word == ABSENT => value.is_none(),
        (Value::String(word), _) if word == PRESENT => value.is_some(),
        (Value::String(text), _) => value.is_some_and(|value| value == unescaped(text)),
        (Value::Object(members), _) if members.is_empty() => value.is_some_and(Value::is_object),
        (Value::Object(members), _) => members.iter().all(|(key, inner)| match key.as_str() {
            "$not" => !matches(inner, value),
            "$either" => inner.as_array().is_some_and(|options| options.iter().any(|option| matches(option, value))),
            "$all" => inner.as_array().is_some_and(|parts| parts.iter().all(|part| matches(part, value))),
            "$exactly" => value.is_some_and(|value| json::same(inner, value)),
            "$contains" => match (value, inner) {
                (Some(Value::String(text)), Value::String(part)) => text.contains(unescaped(part)),
                (Some(Value::Array(items)), _) => items.iter().any(|item| matches(inner, Some(item))),
                _ => false,
            },
            _ => value.and_then(Value::as_object).is_some_and(|object| matches(inner, object.get(unescaped(key)))),
        }),
        (Value::Array(patterns), Some(Value::Array(items))) => {
            patterns.len() == items.len() && patterns.iter().zip(items).all(|(inner, item)| matches(inner, Some(item)))
        }
        (_, Some(value)) => json::same(pattern, value),
        (_, None) => false,
    }
}

/// `$$` at the start of a key or a string stands for `$`.
fn unescaped(text: &str) -> &str {
    if text.starts_with("$$") { &text[1..] } else { text }
}

fn is_operator(key: &str) -> bool {
    key.starts_with('$') && !key.starts_with("$$") && !SCHEMA_KEYWORDS.contains(&key)
}

/// Says where a value that does not fit `pattern` first departs from it: `a.b is 1, where it should be 2`.
pub fn departure(pattern: &Value, value: &Value) -> String {
    depart("", pattern, Some(value)).1
}

/// The JSON pointer to that place.
pub fn place_of_departure(pattern: &Value, value: &Value) -> String {
    depart("", pattern, Some(value)).0
}

/// The pointer to the place, and the sentence.
fn depart(pointer: &str, pattern: &Value, value: Option<&Value>) -> (String, String) {
    let place = if pointer.is_empty() { "it".to_owned() } else { json::path(pointer) };
    let misfit = parts(pattern, value).into_iter().find(|part| !matches(&part.pattern, part.value));
    if let Some(part) = misfit {
        return depart(&format!("{pointer}{}", part.step), &part.pattern, part.value);
    }
    if let Some(Value::Array(items)) = value {
        if let Some(index) = unwanted_item(pattern, items) {
            let item = json::brief(items[index].get("name").unwrap_or(&items[index]));
            return (format!("{pointer}/{index}"), format!("{place}[{index}] is {item}, where it should be left out"));
        }
        if let Some(item) = missing_item(pattern, items) {
            let wanted = json::brief(item);
            return (pointer.to_owned(), format!("{wanted} is absent from {place}, where it should be an item"));
        }
    }
    let wanted = match pattern.as_str() {
        Some(word @ (ABSENT | PRESENT)) => word[1..].to_owned(),
        _ => json::brief(pattern.get("$exactly").unwrap_or(pattern)),
    };
    let found = value.map_or("absent".to_owned(), json::brief);
    (pointer.to_owned(), format!("{place} is {found}, where it should be {wanted}"))
}

/// The position of the first item that a pattern for a list rules out.
fn unwanted_item(pattern: &Value, items: &[Value]) -> Option<usize> {
    if let Some(wanted) = pattern.as_array() {
        return items.iter().position(|item| !wanted.iter().any(|wanted| matches(wanted, Some(item))));
    }
    let unwanted = pattern["$not"].get("$contains")?;
    items.iter().position(|item| matches(unwanted, Some(item)))
}

/// The first item that a pattern for a list asks for in vain.
fn missing_item<'a>(pattern: &'a Value, items: &[Value]) -> Option<&'a Value> {
    let mut wanted = pattern.as_array().into_iter().flatten().chain(pattern.get("$contains"));
    wanted.find(|wanted| !items.iter().any(|item| matches(wanted, Some(item))))
}

/// A pattern that a part of a value must fit, if the whole is to fit.
struct Part<'a> {
    /// The step of a JSON pointer from the whole to the part.
    step: String,
    pattern: Value,
    value: Option<&'a Value>,
}

fn parts<'a>(pattern: &Value, value: Option<&'a Value>) -> Vec<Part<'a>> {
    let member = |key: &str, pattern: Value| Part {
        step: json::pointer_step(key),
        pattern,
        value: value.and_then(|value| value.get(key)),
    };
    if let Some(all) = pattern["$all"].as_array() {
        return all.iter().map(|pattern| Part { step: String::new(), pattern: pattern.clone(), value }).collect();
    }
    if let (Some(wanted), Some(Value::Object(found))) = (pattern["$exactly"].as_object(), value) {
        let given = wanted.iter().map(|(key, inner)| member(key, json!({"$exactly": inner})));
        let added = found.keys().filter(|key| !wanted.contains_key(*key)).map(|key| member(key, ABSENT.into()));
        return given.chain(added).collect();
    }
    match (pattern, value) {
        (Value::Object(wanted), Some(Value::Object(_))) if !wanted.keys().any(|key| is_operator(key)) => {
            wanted.iter().map(|(key, inner)| member(unescaped(key), inner.clone())).collect()
        }
        (Value::Array(wanted), Some(Value::Array(items))) if wanted.len() == items.len() => {
            let item = |index: usize| Part {
                step: format!("/{index}"),
                pattern: wanted[index].clone(),
                value: items.get(index),
            };
            (0..items.len()).map(item).collect()
        }
        _ => Vec::new(),
    }
}

/// The part of `value` that `pattern` looks at.
pub fn project(pattern: &Value, value: &Value) -> Value {
    match (pattern, value) {
        (Value::Object(wanted), Value::Object(members)) if !wanted.keys().any(|key| is_operator(key)) => {
            let part = |(key, inner): (&String, _)| {
                let key = unescaped(key);
                Some((key.to_owned(), project(inner, members.get(key)?)))
            };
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

/// The strings in `pattern` that refer to a member of an earlier step's message, such as `$call.id`.
pub fn references(pattern: &Value) -> Vec<&str> {
    match pattern {
        Value::String(text) if is_operator(text) && text.contains('.') => vec![text],
        Value::Array(items) => items.iter().flat_map(references).collect(),
        Value::Object(members) => members.values().flat_map(references).collect(),
        _ => Vec::new(),
    }
}

/// Finds operators and references that mean nothing, since they would silently never match.
pub fn check(pattern: &Value, names: &[&str]) -> Result<(), String> {
    match pattern {
        Value::String(word) if word.starts_with('$') && !word.starts_with("$$") => {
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
            "$either" | "$all" if !inner.is_array() => Err(format!("`{key}` takes a list of patterns")),
            "$exactly" => Ok(()),
            key if is_operator(key) && !OPERATORS.contains(&key) => {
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

    #[rstest]
    #[case(json!({"$ref": "#/b"}), r##"is "#/a", where it should be "#/b""##)]
    #[case(json!({"$$price": "$$6"}), r#"is "$5", where it should be"#)]
    #[case(json!({"given": {"$exactly": {"count": "3", "id": 1}}}), r#"given.count is 3, where it should be "3""#)]
    #[case(json!({"given": {"$exactly": {"count": 3}}}), "given.id is 1, where it should be absent")]
    #[case(json!({"list": {"$all": [{"$contains": 1}, {"$contains": 3}]}}), "3 is absent from list, where it should be an item")]
    #[case(json!({"list": [1]}), "list[1] is 2, where it should be left out")]
    #[case(json!({"list": [1, 2, 3]}), "3 is absent from list, where it should be an item")]
    #[case(json!({"list": {"$not": {"$contains": 2}}}), "list[1] is 2, where it should be left out")]
    fn a_misfit_is_named_by_its_place(#[case] pattern: Value, #[case] expected: &str) {
        let value = json!({"$ref": "#/a", "$price": "$5", "given": {"count": 3, "id": 1}, "list": [1, 2]});
        assert_eq!(check(&pattern, &[]), Ok(()));
        assert!(matches(&json!({"$ref": "#/a", "$$price": "$$5"}), Some(&value)));
        assert!(!matches(&pattern, Some(&value)));
        assert!(departure(&pattern, &value).contains(expected), "{}", departure(&pattern, &value));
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
