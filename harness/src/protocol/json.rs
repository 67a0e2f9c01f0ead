//! Strict JSON reading. serde_json alone keeps the last of duplicate keys silently, and refuses some valid JSON.

#[cfg(test)]
pub mod properties;

use std::{cell::Cell, cell::RefCell, fmt};

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use crate::limits;

/// One JSON text.
#[derive(Debug, PartialEq)]
pub struct Document {
    pub value: Value,
    /// The first key that an object holds twice.
    pub duplicate: Option<String>,
}

/// Why bytes gave no [`Document`].
#[derive(Debug, PartialEq)]
pub enum Unreadable {
    /// Holds the offset of the first bad byte.
    NotUtf8(usize),
    /// The text ends inside a value.
    Unfinished,
    /// Something follows a complete value.
    Trailing,
    Syntax(String),
    /// It may be valid, but is past the harness's limits.
    Limit(String),
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Unreadable::NotUtf8(offset) => write!(f, "byte {} is not valid UTF-8", offset + 1),
            Unreadable::Unfinished => f.write_str("it ends inside a JSON value"),
            Unreadable::Trailing => f.write_str("more text follows the first JSON value"),
            Unreadable::Syntax(cause) | Unreadable::Limit(cause) => f.write_str(cause),
        }
    }
}

pub fn read(bytes: &[u8]) -> Result<Document, Unreadable> {
    let text = str::from_utf8(bytes).map_err(|error| Unreadable::NotUtf8(error.valid_up_to()))?;
    match parse(text) {
        Err(Unreadable::Syntax(_)) => parse(&approximate(text)),
        other => other,
    }
}

fn parse(text: &str) -> Result<Document, Unreadable> {
    let reader = Reader::default();
    let mut parser = serde_json::Deserializer::from_str(text);
    let value = (&reader).deserialize(&mut parser).map_err(|error| {
        let cause = error.to_string();
        if error.is_eof() {
            Unreadable::Unfinished
        } else if reader.values.get() > limits::VALUES {
            Unreadable::Limit(format!("it holds more than the limit of {} JSON values", limits::VALUES))
        } else if cause.starts_with("recursion limit") {
            Unreadable::Limit(format!("it is nested deeper than the limit of {} levels", limits::DEPTH))
        } else {
            Unreadable::Syntax(cause.replace(" at line 1 column", " at column"))
        }
    })?;
    parser.end().map_err(|_| Unreadable::Trailing)?;
    Ok(Document { value, duplicate: reader.duplicate.into_inner() })
}

/// Replaces what JSON allows but Rust cannot hold, lone surrogates and numbers past `f64`, with the nearest that it can.
fn approximate(text: &str) -> String {
    let code_unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let mut output = String::with_capacity(text.len());
    let mut rest = text;
    let mut in_string = false;
    while let Some(c) = rest.chars().next() {
        let (length, replacement) = match c {
            '\\' if in_string => match code_unit(rest) {
                Some(0xd800..=0xdbff) if matches!(code_unit(&rest[6..]), Some(0xdc00..=0xdfff)) => (12, None),
                Some(0xd800..=0xdfff) => (6, Some("\\ufffd")),
                _ => (1 + rest[1..].chars().next().map_or(0, char::len_utf8), None),
            },
            '0'..='9' if !in_string => {
                let length = rest.find(|c| !matches!(c, '0'..='9' | '.' | 'e' | 'E' | '+' | '-')).unwrap_or(rest.len());
                let number = &rest[..length];
                let is_json = serde_json::from_str::<de::IgnoredAny>(number).is_ok();
                let is_too_large = is_json && serde_json::from_str::<f64>(number).is_err();
                (length, if is_too_large { Some("1e308") } else { None })
            }
            '"' => {
                in_string = !in_string;
                (1, None)
            }
            c => (c.len_utf8(), None),
        };
        output.push_str(replacement.unwrap_or(&rest[..length]));
        rest = &rest[length..];
    }
    output
}

/// Builds a [`Value`] while it counts the values and looks for duplicate keys.
#[derive(Default)]
struct Reader {
    values: Cell<usize>,
    duplicate: RefCell<Option<String>>,
}

impl<'de> DeserializeSeed<'de> for &Reader {
    type Value = Value;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        self.values.set(self.values.get() + 1);
        if self.values.get() > limits::VALUES {
            return Err(de::Error::custom("too many values"));
        }
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &Reader {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_str<E>(self, value: &str) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = access.next_element_seed(self)? {
            items.push(item);
        }
        Ok(items.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut members = Map::new();
        while let Some(key) = access.next_key::<String>()? {
            let value = access.next_value_seed(self)?;
            match members.entry(key) {
                serde_json::map::Entry::Vacant(entry) => {
                    entry.insert(value);
                }
                serde_json::map::Entry::Occupied(mut entry) => {
                    self.duplicate.borrow_mut().get_or_insert_with(|| entry.key().clone());
                    entry.insert(value);
                }
            }
        }
        Ok(members.into())
    }
}

/// One step of a JSON pointer.
pub fn pointer_step(key: &str) -> String {
    format!("/{}", key.replace('~', "~0").replace('/', "~1"))
}

/// The keys and indices that a JSON pointer is made of.
pub fn pointer_steps(pointer: &str) -> impl Iterator<Item = String> {
    pointer.split('/').skip(1).map(|step| step.replace("~1", "/").replace("~0", "~"))
}

/// A JSON pointer as people write it: `result.roots[0].uri`.
pub fn path(pointer: &str) -> String {
    let mut path = String::new();
    for step in pointer_steps(pointer) {
        if step.parse::<usize>().is_ok() {
            path += &format!("[{step}]");
        } else if !step.is_empty() && step.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
            path += &format!("{}{step}", if path.is_empty() { "" } else { "." });
        } else {
            path += &format!("[{}]", brief(&step.into()));
        }
    }
    path
}

/// A value as JSON, short enough for a sentence.
pub fn brief(value: &Value) -> String {
    crate::text::shorten(&value.to_string(), 100).into_owned()
}

/// Whether `value` is a whole number. `1.0` is one.
pub fn is_integer(value: &Value) -> bool {
    value.as_f64().is_some_and(|number| number.fract() == 0.0)
}

/// Equality in which `1` and `1.0` are the same number.
pub fn same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(x), Value::Number(y)) if x.is_f64() || y.is_f64() => x.as_f64() == y.as_f64(),
        (Value::Array(x), Value::Array(y)) => x.len() == y.len() && x.iter().zip(y).all(|(x, y)| same(x, y)),
        (Value::Object(x), Value::Object(y)) => {
            x.len() == y.len() && x.iter().all(|(key, x)| y.get(key).is_some_and(|y| same(x, y)))
        }
        _ => a == b,
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use serde_json::json;

    use super::*;

    #[rstest]
    #[case(br#"{"a":{"b":1,"b":2}}"#, json!({"a": {"b": 2}}), Some("b"))]
    #[case(br#"["\ud800", "\ud83d\ude00", "\\ud800"]"#, json!(["\u{fffd}", "😀", "\\ud800"]), None)]
    #[case(br#"[-1e999, "1e999"]"#, json!([-1e308, "1e999"]), None)]
    fn valid_json_is_read(#[case] bytes: &[u8], #[case] value: Value, #[case] duplicate: Option<&str>) {
        assert_eq!(read(bytes), Ok(Document { value, duplicate: duplicate.map(String::from) }));
    }

    #[rstest]
    #[case(b"{\"a\":\"\xff\"}", Unreadable::NotUtf8(6))]
    #[case(b"{\"a\":", Unreadable::Unfinished)]
    #[case(b"{}{}", Unreadable::Trailing)]
    #[case(b"[01e999]", Unreadable::Syntax("invalid number at column 3".into()))]
    fn invalid_json_has_a_cause(#[case] bytes: &[u8], #[case] cause: Unreadable) {
        assert_eq!(read(bytes), Err(cause));
    }

    #[test]
    fn the_depth_limit_is_as_stated() {
        let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
        assert!(read(nested(limits::DEPTH).as_bytes()).is_ok());
        assert!(matches!(read(nested(limits::DEPTH + 1).as_bytes()), Err(Unreadable::Limit(_))));
    }

    #[test]
    fn pointers_read_as_paths() {
        assert_eq!(path("/result/roots/0/uri"), "result.roots[0].uri");
        assert_eq!(path("/params/_meta/io.mcp~1x"), r#"params._meta["io.mcp/x"]"#);
    }
}
