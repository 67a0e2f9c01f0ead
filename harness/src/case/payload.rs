//! Values that a case describes instead of spelling them out: `{$text: BYTES}`, and in a list `{$many: COUNT, of: ITEM}`.

use serde_json::{Map, Value};

/// How much one value of a case may grow to, in bytes of JSON.
const MOST_BYTES: usize = 4 << 20;

/// Replaces each description in `value` with what it describes.
pub fn generate(value: &mut Value) -> Result<(), String> {
    let mut room = MOST_BYTES;
    expand(value, &mut room)
}

/// The same for the items of a list.
pub fn generate_items(items: &mut Vec<Value>) -> Result<(), String> {
    let mut room = MOST_BYTES;
    expand_items(items, &mut room)
}

fn expand(value: &mut Value, room: &mut usize) -> Result<(), String> {
    match value {
        Value::Object(members) if members.contains_key("$text") => {
            if members.len() > 1 {
                return Err("`$text` stands alone, as in `{$text: 200000}`".to_owned());
            }
            let bytes = count(members, "$text")?;
            take(room, bytes)?;
            *value = text(bytes).into();
            Ok(())
        }
        Value::Object(members) if members.contains_key("$many") => Err("`$many` stands only in a list".to_owned()),
        Value::Object(members) => members.values_mut().try_for_each(|member| expand(member, room)),
        Value::Array(items) => expand_items(items, room),
        _ => Ok(()),
    }
}

fn expand_items(items: &mut Vec<Value>, room: &mut usize) -> Result<(), String> {
    for mut item in std::mem::take(items) {
        let Some(members) = item.as_object_mut().filter(|members| members.contains_key("$many")) else {
            expand(&mut item, room)?;
            items.push(item);
            continue;
        };
        let copies = count(members, "$many")?;
        let (Some(mut model), 1) = (members.shift_remove("of"), members.len()) else {
            return Err("`$many` goes with `of`, as in `{$many: 100, of: {name: \"tool_{n}\"}}`".to_owned());
        };
        expand(&mut model, room)?;
        take(room, copies.saturating_mul(model.to_string().len()))?;
        items.extend((1..=copies).map(|number| numbered(&model, &number.to_string())));
    }
    Ok(())
}

fn count(members: &Map<String, Value>, key: &str) -> Result<usize, String> {
    let count = members[key].as_u64().and_then(|count| usize::try_from(count).ok());
    count.ok_or_else(|| format!("`{key}` takes a whole number, not {}", members[key]))
}

fn take(room: &mut usize, bytes: usize) -> Result<(), String> {
    *room = room.checked_sub(bytes).ok_or_else(|| format!("a generated value may have {MOST_BYTES} bytes at most"))?;
    Ok(())
}

/// Letters that repeat with an odd period, so that a buffer which is lost or read twice shows.
fn text(bytes: usize) -> String {
    ('a'..='w').cycle().take(bytes).collect()
}

/// `model` with `number` for each `{n}` in its strings.
fn numbered(model: &Value, number: &str) -> Value {
    match model {
        Value::String(text) => text.replace("{n}", number).into(),
        Value::Array(items) => items.iter().map(|item| numbered(item, number)).collect(),
        Value::Object(members) => members.iter().map(|(key, member)| (key.clone(), numbered(member, number))).collect(),
        other => other.clone(),
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use serde_json::json;

    use super::*;

    #[test]
    fn descriptions_become_values_in_their_place() {
        let mut value = json!({"items": [0, {"$many": 2, "of": {"name": "t{n}", "text": {"$text": 3}}}, 9]});
        generate(&mut value).unwrap();
        assert_eq!(value, json!({"items": [0, {"name": "t1", "text": "abc"}, {"name": "t2", "text": "abc"}, 9]}));
    }

    #[rstest]
    #[case(json!({"$text": -1}), "takes a whole number")]
    #[case(json!({"$text": 1, "of": "x"}), "stands alone")]
    #[case(json!({"$many": 1, "of": 1}), "only in a list")]
    #[case(json!([{"$many": 1}]), "goes with `of`")]
    #[case(json!([{"$many": 10_000, "of": [{"$many": 10_000, "of": 1}]}]), "at most")]
    #[case(json!({"$text": u64::MAX}), "at most")]
    fn mistakes_are_named(#[case] mut value: Value, #[case] cause: &str) {
        assert!(generate(&mut value).unwrap_err().contains(cause));
    }
}
