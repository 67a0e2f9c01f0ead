//! YAML, with errors that point into the file.

use anyhow::anyhow;
use serde::de::DeserializeOwned;
use serde_saphyr::{Error, MessageFormatter, UserMessageFormatter};

use crate::text::{printable, shorten, suggestion};

const SNIPPET_WIDTH: usize = 160;

/// Reads one YAML 1.2 document. An error reads `name:LINE:COLUMN: cause`, with the offending line below it.
pub fn parse_yaml<T: DeserializeOwned>(name: &str, text: &str) -> anyhow::Result<T> {
    let options = serde_saphyr::options! { strict_booleans: true, with_snippet: false };
    serde_saphyr::from_str_with_options(text, options).map_err(|error| {
        let (line, column) = error.location().map_or((1, 1), |at| (at.line().max(1), at.column().max(1)));
        let snippet = snippet(text, line as usize, column as usize).unwrap_or_default();
        anyhow!("{name}:{line}:{column}: {}{snippet}", printable(&cause(error.original_error())))
    })
}

fn cause(error: &Error) -> String {
    match error {
        Error::SerdeUnknownField { field, expected, .. } => unknown("key", field, expected),
        Error::SerdeUnknownVariant { variant, expected, .. } => unknown("name", variant, expected),
        _ => UserMessageFormatter
            .format_message(error)
            .replace("expected sequence start", "expected a list")
            .replace("expected mapping start", "expected keys and values"),
    }
}

fn unknown(what: &str, typed: &str, expected: &[&str]) -> String {
    let mut hint = suggestion(typed, expected.iter().copied());
    if hint.is_empty() && !expected.is_empty() {
        hint = format!("; expected one of {}", expected.join(", "));
    }
    format!("unknown {what} `{typed}`{hint}")
}

fn snippet(text: &str, line: usize, column: usize) -> Option<String> {
    let source = text.lines().nth(line - 1).filter(|source| !source.trim().is_empty() && column <= SNIPPET_WIDTH)?;
    let before: String = source.chars().take(column - 1).collect();
    let (gutter, indent) = (line.to_string().len(), printable(&before).chars().count());
    Some(format!("\n  {line} | {}\n  {:gutter$} | {:indent$}^", printable(&shorten(source, SNIPPET_WIDTH)), "", ""))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use serde::Deserialize;
    use serde_json::{Value, json};

    use super::*;
    use crate::protocol::{Revisions, Transport};

    #[derive(Debug, Default, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    struct Sample {
        title: String,
        revisions: Revisions,
        ranges: Vec<Revisions>,
        transport: Option<Transport>,
        steps: Vec<Step>,
        free: Value,
    }

    #[derive(Debug, Deserialize)]
    #[serde(try_from = "Value")]
    struct Step;

    impl TryFrom<Value> for Step {
        type Error = &'static str;

        fn try_from(value: Value) -> Result<Step, &'static str> {
            value.get("ask").map(|_| Step).ok_or("not a step")
        }
    }

    #[test]
    fn scalars_follow_yaml_1_2() {
        let text = "free: [on, no, y, true, 2025-11-25, 1, 1.5, '1', null, '', {}, -32601]";
        let sample: Sample = parse_yaml("a.yaml", text).unwrap();
        assert_eq!(sample.free, json!(["on", "no", "y", true, "2025-11-25", 1, 1.5, "1", null, "", {}, -32601]));
    }

    #[rstest]
    #[case("title: a\nrevisons: x", "a.yaml:2:1: unknown key `revisons`; did you mean `revisions`?")]
    #[case("Title: a", "a.yaml:1:1: unknown key `Title`; did you mean `title`?")]
    #[case("\ntransport: stdoi", "a.yaml:2:12: unknown name `stdoi`; did you mean `stdio`?")]
    #[case("transport: pigeon", "a.yaml:1:12: unknown name `pigeon`; expected one of stdio, http, sse")]
    #[case("title: a\nrevisions: 2020-01-01\nfree: 1", "a.yaml:2:12: unknown revision `2020-01-01`")]
    #[case("ranges:\n  - 2024-11-05\n  - soon\n  - 2025-11-25", "a.yaml:3:5: unknown revision `soon`")]
    #[case("steps:\n  - ask: a\n  - tell: b\n    to: c\n  - ask: d", "a.yaml:3:5: not a step")]
    #[case("steps: 1", "a.yaml:1:8: expected a list")]
    #[case("- a", "a.yaml:1:1: expected keys and values")]
    #[case("title: a\ntitle: b", "a.yaml:2:1: duplicate")]
    #[case("free:\n  a: 1\n  a: 2", "a.yaml:3:3: duplicate")]
    #[case("title: a\nfree: [1, 2\n", "a.yaml:2:")]
    fn errors_name_the_place_and_the_cause(#[case] text: &str, #[case] start: &str) {
        let error = parse_yaml::<Sample>("a.yaml", text).unwrap_err().to_string();
        assert!(error.starts_with(start), "{error}");
    }

    #[test]
    fn the_offending_line_is_shown() {
        let error = parse_yaml::<Sample>("a.yaml", "transport: htp").unwrap_err().to_string();
        assert!(error.ends_with("\n  1 | transport: htp\n    |            ^"), "{error}");
    }
}
