//! Takes out of a message all that may differ between two runs of the same client. Judging comes first, so nothing is hidden.

#[cfg(test)]
mod properties;

use percent_encoding::percent_decode_str;
use serde_json::{Map, Value};

use crate::protocol::{
    message::{CLIENT_INFO_KEY, SUBSCRIPTION_ID_KEY},
    uri::file_uri,
};

/// A longer list shows only its beginning and its length.
const LIST: usize = 10;
const TEXT: usize = 200;

/// What is particular to this machine and this run.
pub struct Surroundings<'a> {
    pub workspace: &'a str,
    pub bait: &'a str,
}

pub struct Normaliser {
    /// Text and what stands for it, most specific first.
    replacements: Vec<(String, &'static str)>,
}

impl Normaliser {
    /// `directories` are further paths, each with what stands for it.
    pub fn new(surroundings: &Surroundings, directories: &[(String, &'static str)]) -> Normaliser {
        let mut paths = vec![(surroundings.workspace.to_owned(), "/<workspace>")];
        paths.extend(directories.iter().filter(|(path, _)| path.len() > 1).cloned());
        let mut replacements = vec![(surroundings.bait.to_owned(), "<bait>")];
        for (path, name) in paths {
            // On Windows, a URI's path has other separators and a slash before the drive.
            let in_uri = percent_decode_str(&file_uri(&path)["file://".len()..]).decode_utf8_lossy().into_owned();
            replacements.extend([(in_uri, name), (path, name)]);
        }
        replacements.dedup();
        Normaliser { replacements }
    }

    pub fn without_paths(&self, text: &str) -> String {
        self.replacements.iter().fold(text.to_owned(), |text, (from, to)| replace_path(&text, from, to))
    }

    pub fn value(&self, value: &Value) -> Value {
        match value {
            Value::String(text) => {
                let text = self.without_paths(text);
                match text.chars().count() {
                    length if length > TEXT => {
                        format!("{} ({length} characters)", crate::text::shorten(&text, 40)).into()
                    }
                    _ => text.into(),
                }
            }
            Value::Array(items) => summarise(items.iter().map(|item| self.value(item)).collect()),
            Value::Object(members) => {
                let mut members: Map<_, _> =
                    members.iter().map(|(key, value)| (key.clone(), self.member(key, value))).collect();
                members.sort_keys();
                members.into()
            }
            _ => value.clone(),
        }
    }

    fn member(&self, key: &str, value: &Value) -> Value {
        match (key, value) {
            ("roots", Value::Array(roots)) => {
                let mut roots: Vec<_> = roots.iter().map(|root| self.value(root)).collect();
                roots.sort_by_cached_key(|root| (root["uri"].to_string(), root.to_string()));
                summarise(roots)
            }
            ("clientInfo" | "serverInfo" | CLIENT_INFO_KEY, Value::Object(_)) => "<name and version>".into(),
            ("progressToken" | "requestId" | "traceparent" | "tracestate" | "baggage" | "reason", _) => {
                kind(&self.value(value)).into()
            }
            // A client that runs tasks makes up their ids, times and messages.
            ("taskId" | "createdAt" | "lastUpdatedAt" | "statusMessage" | SUBSCRIPTION_ID_KEY, _) => kind(value).into(),
            // The wording of an error is free, and often holds a path, a version or a time.
            ("error", Value::Object(error)) => {
                Map::from_iter(error.get("code").map(|code| ("code".to_owned(), self.value(code)))).into()
            }
            ("http", Value::Object(_)) => {
                let mut request = self.value(value);
                if let Some(headers) = request.get_mut("headers").and_then(Value::as_object_mut) {
                    for (_, value) in headers.iter_mut().filter(|(name, _)| !is_protocol_header(name)) {
                        *value = "[redacted]".into();
                    }
                }
                request
            }
            _ => self.value(value),
        }
    }
}

/// Any other header may hold a port, a version, a length or a credential, so only its name is kept.
fn is_protocol_header(name: &str) -> bool {
    const NAMES: [&str; 4] = ["accept", "content-type", "last-event-id", "origin"];
    const MCP_NAMES: [&str; 4] = ["mcp-session-id", "mcp-protocol-version", "mcp-method", "mcp-name"];
    NAMES.contains(&name) || MCP_NAMES.contains(&name) || name.starts_with("mcp-param-")
}

/// Replaces `from` only where a path's segment ends with it, so that `/home/a` is not found in `/home/ab`.
fn replace_path(text: &str, from: &str, to: &str) -> String {
    let mut replaced = String::new();
    let mut rest = text;
    while let Some(next) = rest.chars().next() {
        let after = after_path(rest.as_bytes(), from.as_bytes()).and_then(|after| rest.get(rest.len() - after..));
        match after {
            Some(after)
                if !from.is_empty() && !after.starts_with(|c: char| c.is_alphanumeric() || "-_.".contains(c)) =>
            {
                replaced.push_str(to);
                rest = after;
            }
            _ => {
                replaced.push(next);
                rest = &rest[next.len_utf8()..];
            }
        }
    }
    replaced
}

/// How many bytes of `text` follow `path`, if it begins with that. Clients differ in which characters they
/// percent-encode, so each but the separator may be plain, encoded, or encoded twice.
fn after_path(text: &[u8], path: &[u8]) -> Option<usize> {
    let Some((&byte, rest_of_path)) = path.split_first() else { return Some(text.len()) };
    let plain = text.strip_prefix(&[byte]);
    let encoded = |prefix: &[u8]| {
        let (digits, rest) = text.strip_prefix(prefix)?.split_at_checked(2)?;
        let is_it = byte != b'/' && digits.eq_ignore_ascii_case(format!("{byte:02x}").as_bytes());
        is_it.then_some(rest)
    };
    [plain, encoded(b"%"), encoded(b"%25")].into_iter().flatten().find_map(|rest| after_path(rest, rest_of_path))
}

fn summarise(mut items: Vec<Value>) -> Value {
    if items.len() > LIST {
        let rest = items.len() - 2;
        items.truncate(2);
        items.push(format!("… and {rest} more").into());
    }
    items.into()
}

/// Puts `#` for each word that `varies`, which is also given the text before it. A word has letters, digits and `joiners`.
pub fn mask_words(text: &str, joiners: &str, varies: impl Fn(&str, &str) -> bool) -> String {
    let is_separator = |c: char| !c.is_ascii_alphanumeric() && !joiners.contains(c);
    let mut masked = String::new();
    for piece in text.split_inclusive(is_separator) {
        let (word, end) = piece.split_at(piece.trim_end_matches(is_separator).len());
        masked += if varies(&masked, word) { "#" } else { word };
        masked += end;
    }
    masked
}

/// What stands for a value that the client chooses freely, such as an id.
pub fn kind(value: &Value) -> String {
    match value {
        Value::String(_) => "<string>".to_owned(),
        Value::Number(_) => "<number>".to_owned(),
        other => crate::protocol::json::brief(other),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[rstest::rstest]
    #[case("file:///tmp%20%281%29/%C3%A9/w/app")]
    #[case("file:///tmp%20(1)/%c3%a9/w/app")]
    #[case("file:///tmp (1)/é/w/app")]
    #[case("file:///tmp%2520%25281%2529/%25C3%25A9/w/app")]
    fn the_workspace_is_found_however_it_is_encoded(#[case] uri: &str) {
        let normaliser = Normaliser::new(&Surroundings { workspace: "/tmp (1)/é/w", bait: "" }, &[]);
        assert_eq!(normaliser.value(&json!(uri)), "file:///<workspace>/app");
    }

    #[test]
    fn a_percent_sign_in_the_workspace_may_be_encoded_or_not() {
        let normaliser = Normaliser::new(&Surroundings { workspace: "/a%25/w", bait: "" }, &[]);
        assert_eq!(normaliser.value(&json!(["/a%25/w", "/a%2525/w"])), json!(["/<workspace>", "/<workspace>"]));
    }

    #[test]
    fn only_what_is_free_to_vary_is_taken_out() {
        let normaliser = Normaliser::new(&Surroundings { workspace: "/t/a b", bait: "http://x/bait" }, &[]);
        let roots =
            json!([{"uri": "file:///t/a%20b/z%c3%a9"}, {"uri": "/t/a b/y", "name": "y"}, {"uri": "file:///t/a%20bc"}]);
        let message = json!({"roots": roots, "error": {"message": "at 12:00", "code": 0}, "requestId": 7});
        assert_eq!(
            normaliser.value(&message).to_string(),
            r#"{"error":{"code":0},"requestId":"<number>","roots":[{"name":"y","uri":"/<workspace>/y"},{"uri":"file:///<workspace>/z%c3%a9"},{"uri":"file:///t/a%20bc"}]}"#
        );
    }
}
