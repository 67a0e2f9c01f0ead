//! Small helpers for text that people read.

use std::{borrow::Cow, fmt::Write};

/// Whether a character could move the cursor, reorder or hide text, or is illegal in XML.
fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        || matches!(c, '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Makes text from a client safe to show on one line: control characters, line ends included, become `\u001b` escapes.
/// The second `#` of `##[` is escaped too, since GitHub reads that as a workflow command anywhere in a line.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.chars().any(is_unsafe) && !text.contains("##[") {
        return Cow::Borrowed(text);
    }
    let mut safe = String::with_capacity(text.len() + 8);
    for c in text.chars() {
        match c {
            '\n' => safe.push_str("\\n"),
            '\r' => safe.push_str("\\r"),
            '\t' => safe.push_str("\\t"),
            c if is_unsafe(c) => write!(safe, "\\u{:04x}", c as u32).expect("writing to a string"),
            c => safe.push(c),
        }
    }
    Cow::Owned(safe.replace("##[", "#\\u0023["))
}

/// At most `limit` characters of `text`, with an ellipsis where it was cut.
pub fn shorten(text: &str, limit: usize) -> Cow<'_, str> {
    match text.char_indices().nth(limit) {
        Some((end, _)) => Cow::Owned(format!("{}…", &text[..end])),
        None => Cow::Borrowed(text),
    }
}

/// `1 run`, `2 runs`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// ``; did you mean `x`?`` if one of `known` is close to `typed`, and otherwise nothing.
pub fn suggestion<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let typed = typed.to_lowercase();
    let closeness = |name: &str| {
        let name = name.to_lowercase();
        let unqualified = name.rsplit('/').next().unwrap_or(&name);
        strsim::normalized_damerau_levenshtein(&typed, &name)
            .max(strsim::normalized_damerau_levenshtein(&typed, unqualified))
    };
    known
        .into_iter()
        .map(|name| (closeness(name), name))
        .filter(|(score, _)| *score >= 0.6)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or_else(String::new, |(_, name)| format!("; did you mean `{name}`?"))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("naïve 世界", "naïve 世界")]
    #[case("\x1b[2Jx\r\n::error::y", "\\u001b[2Jx\\r\\n::error::y")]
    #[case("a\u{9b}b\u{202e}c\0", "a\\u009bb\\u202ec\\u0000")]
    #[case("x ##[error]y", "x #\\u0023[error]y")]
    fn text_from_a_client_stays_text(#[case] text: &str, #[case] shown: &str) {
        assert_eq!(printable(text), shown);
    }

    #[test]
    fn shortening_keeps_characters_whole() {
        assert_eq!(shorten("äöü", 2), "äö…");
        assert_eq!(shorten("äöü", 3), "äöü");
    }

    #[rstest]
    #[case("roots/uri-is-fiel", "; did you mean `roots/uri-is-file`?")]
    #[case("URI-IS-FILE", "; did you mean `roots/uri-is-file`?")]
    #[case("banana", "")]
    fn only_close_names_are_suggested(#[case] typed: &str, #[case] expected: &str) {
        assert_eq!(suggestion(typed, ["roots/uri-is-file", "ping/removed"]), expected);
    }
}
