//! Keeps the credentials that a client is started with out of everything that is written about it.

use std::{ffi::OsString, ops::Range};

use crate::{outcome::Report, platform::shell_command};

const MASK: &str = "[redacted]";

/// Stands where a long text has been shortened.
const ELLIPSIS: &str = "…";

/// The words that come before the credential in an `Authorization` header.
const SCHEMES: [&str; 5] = ["apikey", "basic", "bearer", "dpop", "token"];

/// A shorter value would be found in ordinary text, so it is masked only where it stands in the command.
const SHORTEST: usize = 8;

/// The secret values in a client's command and in the environment that it inherits.
pub struct Secrets {
    /// Each value with the variable that stands for it, the longest value first.
    known: Vec<(String, String)>,
    command: String,
}

/// A secret's place in some text, and what it is called there.
struct Found<'a> {
    range: Range<usize>,
    name: &'a str,
}

impl Secrets {
    /// For a client that inherits this process's environment.
    pub fn of_command(command: &[String]) -> Secrets {
        let as_text = |(name, value): (OsString, OsString)| Some((name.into_string().ok()?, value.into_string().ok()?));
        Secrets::new(command, std::env::vars_os().filter_map(as_text))
    }

    fn new(command: &[String], environment: impl Iterator<Item = (String, String)>) -> Secrets {
        let variables = environment.filter(|(name, _)| is_secret_name(name));
        let known = variables.map(|(name, value)| (value, name)).collect();
        let mut secrets = Secrets { known, command: String::new() };
        let mut words = Vec::new();
        let mut previous = "";
        for word in command {
            words.push(secrets.with_variables(word, &in_word(word, previous)));
            previous = word;
        }
        secrets.command = words.join(" ");
        secrets.known.retain(|(value, _)| value.len() >= SHORTEST);
        secrets.known.sort_by_key(|(value, _)| std::cmp::Reverse(value.len()));
        secrets
    }

    /// The client's command for a shell, with a variable such as `"$API_KEY"` in place of each secret.
    pub fn command(&self) -> &str {
        &self.command
    }

    fn with_variables(&mut self, word: &str, found: &[Found]) -> String {
        let mut places: Vec<(Range<usize>, String)> = Vec::new();
        for Found { range, name } in found {
            places.push((range.clone(), self.variable_for(&word[range.clone()], name)));
        }
        // The shell may have put a variable's value where nothing names it.
        for (value, variable) in self.known.iter().filter(|(value, _)| value.len() >= SHORTEST) {
            places.extend(word.match_indices(value).map(|(start, _)| (start..start + value.len(), variable.clone())));
        }
        places.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
        let mut written = String::new();
        let mut end = 0;
        for (range, variable) in places {
            if range.start < end {
                continue;
            }
            if range.start > end {
                written += &shell_command([&word[end..range.start]]);
            }
            written += &if cfg!(windows) { format!("\"%{variable}%\"") } else { format!("\"${variable}\"") };
            end = range.end;
        }
        if end < word.len() || word.is_empty() {
            written += &shell_command([&word[end..]]);
        }
        written
    }

    /// The variable that holds `value` already, or a new one called after `name`.
    fn variable_for(&mut self, value: &str, name: &str) -> String {
        if let Some((_, variable)) = self.known.iter().find(|(known, _)| known == value) {
            return variable.clone();
        }
        let name = name.trim_start_matches(|c: char| !c.is_ascii_alphabetic());
        let mut variable = name.to_ascii_uppercase().replace(['-', '.'], "_");
        while self.known.iter().any(|(_, taken)| *taken == variable) {
            variable += "_2";
        }
        self.known.push((value.to_owned(), variable.clone()));
        variable
    }

    /// Masks the known values, also as JSON spells them, and where an ellipsis has cut them.
    pub fn mask(&self, text: &mut String) {
        for (value, _) in &self.known {
            mask_value(text, value);
            if value.contains(|c: char| c == '"' || c == '\\' || c.is_control()) {
                let quoted = serde_json::json!(value).to_string();
                mask_value(text, &quoted[1..quoted.len() - 1]);
            }
        }
    }

    /// Masks the known values, and whatever else the text itself calls a secret.
    fn mask_log(&self, text: &mut String) {
        let ranges: Vec<_> = in_text(text, Syntax::Log).into_iter().map(|found| found.range).collect();
        for range in ranges.into_iter().rev() {
            text.replace_range(range, MASK);
        }
        self.mask(text);
    }

    pub fn mask_report(&self, report: &mut Report) {
        for error in &mut report.errors {
            self.mask_log(error);
        }
        for text in report.notices.iter_mut().chain([&mut report.client.name, &mut report.client.version]) {
            self.mask(text);
        }
        for run in &mut report.runs {
            for log in run.reason.iter_mut().chain([&mut run.stderr]) {
                self.mask_log(log);
            }
            for finding in &mut run.findings {
                self.mask_log(&mut finding.message);
                if let Some(evidence) = &mut finding.evidence {
                    for part in [&mut evidence.before, &mut evidence.marked, &mut evidence.after] {
                        self.mask(part);
                    }
                }
            }
            for exposure in &mut run.audit {
                for text in exposure.note.iter_mut().chain([&mut exposure.uri]) {
                    self.mask(text);
                }
            }
            for line in &mut run.conversation {
                for text in line.raw.iter_mut().chain([&mut line.text]) {
                    self.mask(text);
                }
                if let Some(head) = &mut line.http {
                    for text in head.headers.values_mut().chain([&mut head.path]) {
                        self.mask(text);
                    }
                }
            }
        }
    }
}

fn mask_value(text: &mut String, value: &str) {
    if text.contains(value) {
        *text = text.replace(value, MASK);
    }
    let cuts: Vec<_> = text.match_indices(ELLIPSIS).map(|(index, _)| index).collect();
    let lengths = || (SHORTEST..value.len()).rev();
    for cut in cuts.into_iter().rev() {
        // Masking at a later cut has taken this one, if the value has an ellipsis of its own.
        let Some(after) = text.get(cut..).and_then(|rest| rest.strip_prefix(ELLIPSIS)) else { continue };
        let tail =
            lengths().filter_map(|length| value.get(value.len() - length..)).find(|tail| after.starts_with(tail));
        if let Some(tail) = tail {
            let start = cut + ELLIPSIS.len();
            text.replace_range(start..start + tail.len(), MASK);
        }
        let head = lengths().filter_map(|length| value.get(..length)).find(|head| text[..cut].ends_with(head));
        if let Some(head) = head {
            text.replace_range(cut - head.len()..cut, MASK);
        }
    }
}

fn is_secret_name(name: &str) -> bool {
    const ENDINGS: [&str; 7] = ["key", "token", "secret", "password", "passwd", "passphrase", "authorization"];
    const LAST_WORDS: [&str; 7] = ["auth", "pass", "pat", "bearer", "cookie", "credential", "credentials"];
    let name = name.to_ascii_lowercase();
    let last_word = name.rsplit(['-', '_', '.']).next().unwrap_or_default();
    !name.starts_with("--no-") && (LAST_WORDS.contains(&last_word) || ENDINGS.iter().any(|end| name.ends_with(end)))
}

fn is_name_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || "-_.".contains(c)
}

/// An option, a variable and a placeholder of `--launch` are not values.
fn is_value(text: &str) -> bool {
    !text.is_empty() && !text.starts_with(['$', '{']) && !text.starts_with("--")
}

/// No shell expands a whole argument, so there `$` begins a value, unless a variable's name in capitals is all that follows.
fn is_whole_value(word: &str) -> bool {
    match word.strip_prefix('$') {
        Some(name) => !name.trim_matches(['{', '}']).chars().all(|c| matches!(c, 'A'..='Z' | '0'..='9' | '_')),
        None => is_value(word),
    }
}

/// The secrets in one word of a command.
fn in_word<'a>(word: &'a str, previous: &'a str) -> Vec<Found<'a>> {
    let is_secret = |name: &str| name.chars().all(is_name_character) && is_secret_name(name);
    if previous.starts_with('-') && is_secret(previous) && is_whole_value(word) {
        return vec![Found { range: 0..word.len(), name: previous }];
    }
    let is_script = matches!(previous, "-c" | "-lc" | "-ec");
    match word.split_once('=') {
        Some((name, value)) if is_secret(name) && is_whole_value(value) && !is_script => {
            vec![Found { range: name.len() + 1..word.len(), name }]
        }
        _ => in_text(word, Syntax::Command),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Syntax {
    Command,
    /// Here `token: x` is more often prose than a header.
    Log,
}

/// The secrets that `text` names as such, in order and not overlapping.
fn in_text(text: &str, syntax: Syntax) -> Vec<Found<'_>> {
    let mut found = Vec::new();
    let mut position = 0;
    while let Some(offset) = text[position..].find(is_name_character) {
        let start = position + offset;
        let end = text[start..].find(|c| !is_name_character(c)).map_or(text.len(), |length| start + length);
        position = end;
        let name = &text[start..end];
        let secret = match text[end..].strip_prefix("://") {
            Some(authority) => password_in(authority).map(|range| ("password", end + 3, range)),
            None if is_secret_name(name) => value_after(name, &text[end..], syntax).map(|range| (name, end, range)),
            None => None,
        };
        if let Some((name, base, range)) = secret
            && is_value(&text[base + range.start..])
        {
            position = base + range.end;
            found.push(Found { range: base + range.start..position, name });
        }
    }
    found
}

/// The password in what follows a URL's `://`.
fn password_in(rest: &str) -> Option<Range<usize>> {
    let authority = rest.split(|c: char| c.is_whitespace() || "/?#\"'".contains(c)).next()?;
    let (user_info, _) = authority.rsplit_once('@')?;
    Some(user_info.find(':')? + 1..user_info.len()).filter(|range| !range.is_empty())
}

/// The value in `rest`, which follows `name`.
fn value_after(name: &str, rest: &str, syntax: Syntax) -> Option<Range<usize>> {
    let mut separators = vec!["=", "\": ", "\":"];
    if name.starts_with('-') || name == "Bearer" {
        separators.push(" ");
    }
    if syntax == Syntax::Command || name.eq_ignore_ascii_case("authorization") {
        separators.extend([": ", ":"]);
    }
    let value = separators.into_iter().find_map(|separator| rest.strip_prefix(separator))?;
    let quote = value.chars().next().filter(|c| "\"'".contains(*c));
    let value = &value[quote.map_or(0, char::len_utf8)..];
    let value = match value.split_once(' ') {
        Some((word, credential)) if SCHEMES.iter().any(|scheme| word.eq_ignore_ascii_case(scheme)) => credential,
        _ => value,
    };
    let is_list_of_cookies = name.eq_ignore_ascii_case("cookie") && rest.starts_with(':');
    let is_end = |c: char| match quote {
        Some(quote) => c == quote || c == '\n',
        None if is_list_of_cookies => "\"'\n".contains(c),
        None => c.is_whitespace() || "&;,\"'`}".contains(c),
    };
    let start = rest.len() - value.len();
    Some(start..start + value.find(is_end).unwrap_or(value.len())).filter(|range| !range.is_empty())
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn secrets(words: &[&str]) -> Secrets {
        let environment = [("GH_TOKEN", "from-the-environment"), ("HOME", "/home/someone")];
        let words: Vec<_> = words.iter().map(|word| (*word).to_owned()).collect();
        Secrets::new(&words, environment.into_iter().map(|(name, value)| (name.to_owned(), value.to_owned())))
    }

    #[cfg(unix)]
    #[rstest]
    #[case(&["a", "--api-key", "s 1"], r#"a --api-key "$API_KEY""#)]
    #[case(&["a", "--api-key=s,1", "--api-key=s2"], r#"a --api-key="$API_KEY" --api-key="$API_KEY_2""#)]
    #[case(&["env", "TOKEN=s1", "a"], r#"env TOKEN="$TOKEN" a"#)]
    #[case(&["a", "https://me:s@1@host/?x=1"], r#"a https://me:"$PASSWORD"'@host/?x=1'"#)]
    #[case(&["a", "http://host:80/?access_token=s1&b"], r#"a 'http://host:80/?access_token='"$ACCESS_TOKEN"'&b'"#)]
    #[case(&["a", "-H", "Authorization: Bearer s1"], r#"a -H 'Authorization: Bearer '"$AUTHORIZATION""#)]
    #[case(&["a", r#"{"apiKey":"s1"}"#], r#"a '{"apiKey":"'"$APIKEY"'"}'"#)]
    #[case(&["sh", "-c", "TOKEN=s1 a --password s2"], r#"sh -c TOKEN="$TOKEN"' a --password '"$PASSWORD""#)]
    #[case(&["a", "-H", "authorization: token s1"], r#"a -H 'authorization: token '"$AUTHORIZATION""#)]
    #[case(&["a", "-H", "Cookie: a=1; b=2"], r#"a -H 'Cookie: '"$COOKIE""#)]
    #[case(&["a", "--password", "$ecret", "--key", "$MY_KEY"], r#"a --password "$PASSWORD" --key '$MY_KEY'"#)]
    #[case(&["a", "from-the-environment"], r#"a "$GH_TOKEN""#)]
    #[case(&["a", "--max-tokens", "5", "--no-auth", "x", "--auth", "{url}", ""], "a --max-tokens 5 --no-auth x --auth '{url}' ''")]
    fn a_command_has_variables_in_place_of_secrets(#[case] words: &[&str], #[case] command: &str) {
        assert_eq!(secrets(words).command(), command);
    }

    #[rstest]
    #[case("401 for sk-12345678 and from-the-environment", "401 for [redacted] and [redacted]")]
    #[case("GET https://é:p@h/?token=ü, Bearer abc", "GET https://é:[redacted]@h/?token=[redacted], Bearer [redacted]")]
    #[case("from-the-env… and …-environment, but from…", "[redacted]… and …[redacted], but from…")]
    #[case(r#"{"uri":"with\"a quote"}"#, r#"{"uri":"[redacted]"}"#)]
    #[case("Unexpected token: 1 in /home/someone", "Unexpected token: 1 in /home/someone")]
    fn a_log_keeps_all_but_its_secrets(#[case] log: &str, #[case] masked: &str) {
        let mut log = log.to_owned();
        secrets(&["a", "--key", "sk-12345678", "--pass", "1", "--secret", "with\"a quote"]).mask_log(&mut log);
        assert_eq!(log, masked);
    }
}
