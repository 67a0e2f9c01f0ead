//! The secrets that a text itself gives away as such: `token=…`, `"password": "…"`, a URL's password, a JWT.

use std::ops::Range;

use crate::transcript::secrets::names::{is_scheme, is_secret_name, is_wordlike};

/// How the keys of some well-known services begin, and a JWT.
const KEY_PREFIXES: [&str; 11] =
    ["AIza", "AKIA", "eyJ", "ghp_", "ghs_", "gho_", "github_pat_", "glpat-", "sk-", "sk_live_", "xoxb-"];

/// A shorter word with such a beginning is something else.
const SHORTEST_KEY: usize = 20;

/// A longer word is data, and names nothing.
const LONGEST_NAME: usize = 64;

/// A secret's place in some text, and what it is called there.
pub struct Found<'a> {
    pub range: Range<usize>,
    pub name: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Command,
    /// Here `token: x` is more often a sentence than a header.
    Prose,
}

pub fn is_name_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.')
}

/// An option, a variable, a placeholder and a value that is hidden already are no values.
pub fn is_value(text: &str) -> bool {
    !text.is_empty() && !text.starts_with(['$', '{', '[', '<', '…']) && !text.starts_with("--")
}

/// Whether `name` calls `value` a secret. An ordinary word under `key` or `sortKey` is the key of a table.
pub fn is_named_secret(name: &str, value: &str) -> bool {
    let is_table_key = || {
        let name = name.to_ascii_lowercase();
        let opens_something = ["access", "api", "auth", "private", "secret"].iter().any(|word| name.contains(word));
        name.trim_end_matches('s').ends_with("key") && !opens_something && is_wordlike(value)
    };
    !value.is_empty() && is_secret_name(name) && !is_table_key()
}

/// The secrets in `text`, in order and not overlapping.
pub fn in_text(text: &str, syntax: Syntax) -> Vec<Found<'_>> {
    let bytes = text.as_bytes();
    let mut found = Vec::new();
    let mut position = 0;
    while position < bytes.len() {
        let start = position;
        while position < bytes.len() && is_name_character(bytes[position].into()) {
            position += 1;
        }
        if position == start {
            position += 1;
        } else if let Some(secret) = at_word(text, start..position, syntax) {
            position = secret.range.end;
            found.push(secret);
        }
    }
    found
}

/// The secret that this word of `text` is, or that it introduces.
fn at_word(text: &str, word: Range<usize>, syntax: Syntax) -> Option<Found<'_>> {
    let (name, rest) = (&text[word.clone()], &text[word.end..]);
    if name.len() >= SHORTEST_KEY && KEY_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) {
        let key = name.trim_end_matches('.');
        // Any JSON in Base64 begins as a JWT does, but has no dots.
        let is_key = !key.starts_with("eyJ") || key.contains('.');
        return is_key.then_some(Found { range: word.start..word.start + key.len(), name: "key" });
    }
    let (name, range) = match rest.strip_prefix("://") {
        Some(authority) => ("password", password_in(authority).map(|range| range.start + 3..range.end + 3)?),
        None if name.len() <= LONGEST_NAME => (name, value_after(name, rest, syntax)?),
        None => return None,
    };
    is_value(&rest[range.start..]).then_some(Found { range: word.end + range.start..word.end + range.end, name })
}

/// The password in what follows a URL's `://`.
fn password_in(rest: &str) -> Option<Range<usize>> {
    let authority = rest.split(|c: char| c.is_whitespace() || "/?#\"'".contains(c)).next()?;
    let (user_info, _) = authority.rsplit_once('@')?;
    Some(user_info.find(':')? + 1..user_info.len()).filter(|range| !range.is_empty())
}

/// What stands between a name and its value at the beginning of `rest`, if anything does.
fn separator(name: &str, rest: &str, syntax: Syntax) -> Option<&'static str> {
    let may_be_sentence = || ["auth", "key", "pass", "pin", "token"].iter().any(|word| name.eq_ignore_ascii_case(word));
    let mut separators = ["=", " = ", "\": ", "\":", "': ", "':", ": ", ":", " "].into_iter();
    separators.find(|separator| rest.starts_with(separator)).filter(|separator| match *separator {
        " " => name.starts_with('-') || name == "Bearer",
        ": " | ":" => syntax == Syntax::Command || !may_be_sentence(),
        _ => true,
    })
}

/// The secret value in `rest`, which follows `name`.
fn value_after(name: &str, rest: &str, syntax: Syntax) -> Option<Range<usize>> {
    let separator = separator(name, rest, syntax).filter(|_| is_secret_name(name))?;
    let value = &rest[separator.len()..];
    let quote = value.chars().next().filter(|c| "\"'".contains(*c));
    let value = without_scheme(&value[quote.map_or(0, char::len_utf8)..]);
    let is_list_of_cookies = name.eq_ignore_ascii_case("cookie") && rest.starts_with(':');
    let is_end = |c: char| match quote {
        Some(quote) => c == quote || c == '\n',
        None if is_list_of_cookies => "\"'\n".contains(c),
        None => c.is_whitespace() || "&;,\"'`}\\".contains(c),
    };
    let start = rest.len() - value.len();
    let value = &value[..value.find(is_end).unwrap_or(value.len())];
    // `Bearer token`, `Bearer realm="a"` and `"token": null` hold no secret.
    let is_sentence = name == "Bearer" && is_wordlike(value.split('=').next().unwrap_or_default());
    let is_literal = quote.is_none() && matches!(value, "null" | "true" | "false" | "None" | "undefined");
    let is_secret = syntax == Syntax::Command || is_named_secret(name, value) && !is_sentence && !is_literal;
    Some(start..start + value.len()).filter(|range| is_secret && !range.is_empty())
}

/// `Bearer x` without its first word.
pub fn without_scheme(value: &str) -> &str {
    value.split_once(' ').filter(|(word, _)| is_scheme(word)).map_or(value, |(_, credential)| credential)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("GET https://é:p@h/?token=ü&key=color, Bearer a1b2c3d4", &["p", "ü", "a1b2c3d4"])]
    #[case(r#"{"apiKey": "a b", "token": null} {'password': 'c'} X-Api-Key: d"#, &["a b", "c", "d"])]
    #[case("got eyJhbGciOiJub25lIn0.e30.c2ln. Bye", &["eyJhbGciOiJub25lIn0.e30.c2ln"])]
    #[case(r#"Unexpected token: 1, no Bearer challenge in Bearer error_description="a""#, &[])]
    #[case("Authorization: Bearer <token 1>, secret=[redacted]", &[])]
    fn prose_gives_away_what_it_calls_a_secret(#[case] text: &str, #[case] expected: &[&str]) {
        let found: Vec<_> = in_text(text, Syntax::Prose).into_iter().map(|found| &text[found.range]).collect();
        assert_eq!(found, expected);
    }
}
