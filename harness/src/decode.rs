//! JSON into the project's types, with errors that name the member and speak of JSON, not of Rust.

use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::text;

/// Where and why a text could not be read.
pub struct Mistake {
    pub line: usize,
    pub column: usize,
    pub cause: String,
    /// The text ended too soon.
    pub unfinished: bool,
}

pub fn from_text<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Mistake> {
    // Following the path costs time, so it is done only once there is a mistake.
    serde_json::from_str(text).map_err(|error| {
        let mut cause = in_json_terms(&error);
        if error.is_data()
            && let Err(with_path) = read_with_path::<T>(&mut serde_json::Deserializer::from_str(text))
        {
            cause = with_path;
        }
        Mistake { line: error.line(), column: error.column(), cause, unfinished: error.is_eof() }
    })
}

pub fn from_value<'a, T: Deserialize<'a>>(value: &'a Value) -> Result<T, String> {
    read_with_path(value)
}

/// An error begins with the path of the member that is wrong.
fn read_with_path<'a, T: Deserialize<'a>>(
    input: impl Deserializer<'a, Error = serde_json::Error>,
) -> Result<T, String> {
    serde_path_to_error::deserialize(input).map_err(|error| {
        let path = error.path().to_string();
        let cause = in_json_terms(error.inner());
        let is_at_top = error.path().iter().next().is_none();
        let names_path_already = cause.starts_with(&format!("unknown field `{path}`"));
        if is_at_top || names_path_already { cause } else { format!("`{path}`: {cause}") }
    })
}

/// Rewords serde's message, which names Rust's types.
fn in_json_terms(error: &serde_json::Error) -> String {
    let whole = error.to_string();
    let message = whole.strip_suffix(&format!(" at line {} column {}", error.line(), error.column())).unwrap_or(&whole);
    let Some((found, expected)) = message.rsplit_once(", expected ") else { return message.to_owned() };
    let expected = match expected {
        "u8" | "u16" | "u32" | "u64" | "usize" => "a whole number, 0 or more",
        "a nonzero usize" => "a whole number, 1 or more",
        "i32" | "i64" => "a whole number",
        "f64" => "a number",
        "a sequence" => "a list",
        "a map" => "an object",
        name if name.starts_with("struct ") || name.starts_with("internally tagged enum ") => "an object",
        other => other,
    };
    if let Some(typed) = found.strip_prefix("unknown variant `").and_then(|rest| rest.strip_suffix('`')) {
        let hint = text::suggestion(typed, expected.split('`').skip(1).step_by(2));
        let hint = if hint.is_empty() { format!("; expected {expected}") } else { hint };
        return format!("unknown name `{}`{hint}", text::shorten(typed, 80));
    }
    match found.strip_prefix("invalid type: ").or(found.strip_prefix("invalid value: ")) {
        Some("map") => format!("expected {expected}, not an object"),
        Some("sequence") => format!("expected {expected}, not a list"),
        Some(found) => format!("expected {expected}, not {}", text::shorten(found, 80)),
        None => message.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::protocol::Transport;

    #[derive(Debug, Default, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    struct Sample {
        count: usize,
        transports: Vec<Transport>,
        inner: Option<Box<Sample>>,
    }

    #[rstest]
    #[case(r#"{"count":"abc"}"#, r#"`count`: expected a whole number, 0 or more, not string "abc""#)]
    #[case(r#"{"inner":{"count":-1}}"#, "`inner.count`: expected a whole number, 0 or more, not integer `-1`")]
    #[case(r#"{"transports":{}}"#, "`transports`: expected a list, not an object")]
    #[case(r#"{"transports":["http","stdoi"]}"#, "`transports[1]`: unknown name `stdoi`; did you mean `stdio`?")]
    #[case(r#"{"transports":["x"]}"#, "`transports[0]`: unknown name `x`; expected one of `stdio`, `http`, `sse`")]
    #[case(r#"{"x":1}"#, "unknown field `x`, expected one of `count`, `transports`, `inner`")]
    #[case("true", "expected an object, not boolean `true`")]
    fn mistakes_name_their_member(#[case] text: &str, #[case] cause: &str) {
        assert_eq!(from_text::<Sample>(text).err().unwrap().cause, cause);
        assert_eq!(from_value::<Sample>(&serde_json::from_str(text).unwrap()).unwrap_err(), cause);
    }

    #[rstest]
    #[case("{\n\"count\": 1,}", (2, 12, "trailing comma", false))]
    #[case("{\"count\"", (1, 8, "EOF while parsing an object", true))]
    fn broken_text_is_located(#[case] text: &str, #[case] expected: (usize, usize, &str, bool)) {
        let mistake = from_text::<Sample>(text).err().unwrap();
        assert_eq!((mistake.line, mistake.column, &*mistake.cause, mistake.unfinished), expected);
    }
}
