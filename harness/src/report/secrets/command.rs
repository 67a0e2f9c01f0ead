//! The credentials that a program is started with: in its command, its environment or its recipe.

use std::{ffi::OsString, ops::Range};

use super::{
    Mask,
    named::{Found, Syntax, in_text, is_name_character, is_value, without_scheme},
};
use crate::{
    platform::shell_command,
    transcript::secrets::names::{is_keylike, is_secret_name, is_wordlike, keys_in_path},
};

/// The secret values in a program's command and in its environment.
pub struct CommandSecrets {
    /// Each value with the variable that stands for it.
    known: Vec<(String, String)>,
    command: String,
}

impl CommandSecrets {
    /// For a program that inherits this process's environment.
    pub fn of_command(command: &[String]) -> CommandSecrets {
        let as_text = |(name, value): (OsString, OsString)| Some((name.into_string().ok()?, value.into_string().ok()?));
        CommandSecrets::new(command, std::env::vars_os().filter_map(as_text))
    }

    pub fn new(command: &[String], environment: impl Iterator<Item = (String, String)>) -> CommandSecrets {
        let mut secrets = CommandSecrets { known: Vec::new(), command: String::new() };
        for (name, value) in environment {
            secrets.add_variable(&name, &value);
        }
        let words: Vec<_> =
            (0..command.len()).map(|index| secrets.with_variables(&command[index], &in_word(command, index))).collect();
        secrets.command = words.join(" ");
        secrets
    }

    /// Adds a variable's value if its name calls it a secret, and any secret inside it, such as a URL's password.
    pub fn add_variable(&mut self, name: &str, value: &str) {
        // To a shell, `PWD` is the working directory.
        if is_secret_name(name) && name != "PWD" && !value.is_empty() {
            self.known.push((value.to_owned(), name.to_owned()));
            self.variable_for(without_scheme(value).trim(), name);
        }
        self.add_text(value);
    }

    /// Adds the secrets in a configuration file, or in any other text that the program is given.
    pub fn add_text(&mut self, text: &str) {
        for Found { range, name } in in_text(text, Syntax::Prose).into_iter().chain(in_urls(text)) {
            self.variable_for(&text[range], name);
        }
    }

    /// Adds the secrets of another command that is run on the program's behalf.
    pub fn add_command(&mut self, command: &[String]) {
        for (index, word) in command.iter().enumerate() {
            self.with_variables(word, &in_word(command, index));
        }
    }

    /// The command for a shell, with a variable such as `"$API_KEY"` in place of each secret.
    pub fn command(&self) -> &str {
        &self.command
    }

    pub fn mask(&self) -> Mask {
        let mut mask = Mask::default();
        for (value, _) in &self.known {
            mask.add(value, None);
        }
        // A client lists its working directory as a root, and a variable may be named after the project.
        mask.publish(&std::env::current_dir().unwrap_or_default().to_string_lossy());
        mask
    }

    fn with_variables(&mut self, word: &str, found: &[Found]) -> String {
        let mut places: Vec<(Range<usize>, String)> = Vec::new();
        for Found { range, name } in found {
            places.push((range.clone(), self.variable_for(&word[range.clone()], name)));
        }
        // The shell may have put a variable's value where nothing names it. An ordinary word counts only if it stands alone.
        let is_distinct = |value: &str| !is_wordlike(value) || value == word && value.len() >= 8;
        for (value, variable) in self.known.iter().filter(|(value, _)| is_distinct(value)) {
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
}

/// No shell expands a whole argument, so there `$` begins a value, unless a variable's name in capitals is all that follows.
fn is_whole_value(word: &str) -> bool {
    match word.strip_prefix('$') {
        Some(name) => !name.trim_matches(['{', '}']).chars().all(|c| matches!(c, 'A'..='Z' | '0'..='9' | '_')),
        None => is_value(word),
    }
}

/// The secrets in one word of a command.
fn in_word(command: &[String], index: usize) -> Vec<Found<'_>> {
    let word = command[index].as_str();
    let before = |distance: usize| index.checked_sub(distance).map_or("", |earlier| command[earlier].as_str());
    let previous = before(1);
    let is_name = |name: &str| !name.is_empty() && name.chars().all(is_name_character);
    let is_secret = |name: &str| is_name(name) && is_secret_name(name);
    let takes_header = |option: &str| matches!(option, "-H" | "--header" | "--headers");
    // `--api-key VALUE`, and also `--headers X-Api-Key VALUE` and `--env API_KEY VALUE`.
    let is_named = is_secret(previous) && index > 1 && (previous.contains(['-', '_']) || before(2).starts_with('-'));
    let is_next_option = word.starts_with('-') && !previous.starts_with('-');
    let is_header_key = takes_header(before(2)) && is_name(previous) && is_keylike(without_scheme(word));
    if (is_named || is_header_key) && is_whole_value(word) && !is_next_option {
        return vec![Found { range: word.len() - without_scheme(word).len()..word.len(), name: previous }];
    }
    let is_script = matches!(previous, "-c" | "-lc" | "-ec");
    if let Some((name, value)) = word.split_once('=')
        && is_secret(name)
        && is_whole_value(value)
        && !is_script
    {
        return vec![Found { range: word.len() - without_scheme(value).len()..word.len(), name }];
    }
    let mut found = in_text(word, Syntax::Command);
    found.extend(in_urls(word));
    if let Some((name, value)) = word.split_once([':', '=']).filter(|(name, _)| takes_header(previous) && is_name(name))
    {
        let value = without_scheme(value.trim_start());
        found.extend(is_keylike(value).then_some(Found { range: word.len() - value.len()..word.len(), name }));
    }
    found
}

/// The keys that the web addresses in `text` have in their paths and queries.
fn in_urls(text: &str) -> Vec<Found<'_>> {
    let mut found = Vec::new();
    for (start, _) in
        text.match_indices("://").filter(|(start, _)| text[..*start].trim_end_matches('s').ends_with("http"))
    {
        let url = text[start + 3..].split(|c: char| c.is_whitespace() || "\"'".contains(c)).next().unwrap_or_default();
        let target = url.find(['/', '?']).map_or("", |index| &url[index..]);
        for key in target.split('&').flat_map(keys_in_path).filter(|key| is_value(key)) {
            let offset = key.as_ptr().addr() - text.as_ptr().addr();
            let is_parameter_name = text[offset + key.len()..].starts_with('=');
            found.extend((!is_parameter_name).then_some(Found { range: offset..offset + key.len(), name: "url_key" }));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn secrets(words: &[&str]) -> CommandSecrets {
        let environment = [("GH_TOKEN", "from-the-environment"), ("HOME", "/home/someone")];
        let words: Vec<_> = words.iter().map(|word| (*word).to_owned()).collect();
        CommandSecrets::new(&words, environment.into_iter().map(|(name, value)| (name.to_owned(), value.to_owned())))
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
    #[case(&["a", "--headers", "X-Api-Key", "s1", "b"], r#"a --headers X-Api-Key "$X_API_KEY" b"#)]
    #[case(&["a", "-H", "Authorization", "Bearer s1"], r#"a -H Authorization 'Bearer '"$AUTHORIZATION""#)]
    #[case(&["a", "--headers", "X-Own", "a1b2c3d4", "-H", "X-Team: blue"], r#"a --headers X-Own "$X_OWN" -H 'X-Team: blue'"#)]
    #[case(&["a", "https://host/s/a1b2c3d4/mcp"], r#"a https://host/s/"$URL_KEY"/mcp"#)]
    #[case(&["a", "from-the-environment"], r#"a "$GH_TOKEN""#)]
    #[case(&["a", "--max-tokens", "5", "--no-auth", "x", "--auth", "{url}", ""], "a --max-tokens 5 --no-auth x --auth '{url}' ''")]
    fn a_command_has_variables_in_place_of_secrets(#[case] words: &[&str], #[case] command: &str) {
        assert_eq!(secrets(words).command(), command);
    }

    #[rstest]
    #[case("401 for sk-12345678 and from-the-environment", "401 for [redacted] and [redacted]")]
    #[case(
        "GET https://é:p@h/?token=ü, Bearer a1b2c3d4",
        "GET https://é:[redacted]@h/?token=[redacted], Bearer [redacted]"
    )]
    #[case("from-the-env… and …-environment, but from…", "[redacted]… and …[redacted], but from…")]
    #[case(r#"{"uri":"with\"a quote"}"#, r#"{"uri":"[redacted]"}"#)]
    #[case("Unexpected token: 1 in /home/someone", "Unexpected token: 1 in /home/someone")]
    fn a_log_keeps_all_but_its_secrets(#[case] log: &str, #[case] masked: &str) {
        let mut log = log.to_owned();
        secrets(&["a", "--key", "sk-12345678", "--pass", "1", "--secret", "with\"a quote"]).mask().hide_log(&mut log);
        assert_eq!(log, masked);
    }
}
