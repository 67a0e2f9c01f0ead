//! Takes out of a message all that may differ between two runs of the same client. Judging comes first, so nothing is hidden.

#[cfg(test)]
mod properties;

use serde_json::{Map, Value};

use crate::protocol::{message::CLIENT_INFO_KEY, uri::file_uri};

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
        let spellings = paths
            .into_iter()
            .flat_map(|(path, name)| [(file_uri(&path)["file://".len()..].to_owned(), name), (path, name)]);
        Normaliser { replacements: [(surroundings.bait.to_owned(), "<bait>")].into_iter().chain(spellings).collect() }
    }

    pub fn value(&self, value: &Value) -> Value {
        match value {
            Value::String(text) => {
                let text =
                    self.replacements.iter().fold(text.clone(), |text, (from, to)| replace_path(&text, from, to));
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
            // The wording of an error is free, and often holds a path, a version or a time.
            ("error", Value::Object(error)) => {
                Map::from_iter(error.get("code").map(|code| ("code".to_owned(), self.value(code)))).into()
            }
            _ => self.value(value),
        }
    }
}

/// Replaces `from` only where a path's segment ends with it, so that `/home/a` is not found in `/home/ab`.
fn replace_path(text: &str, from: &str, to: &str) -> String {
    let mut parts = text.split(from).filter(|_| !from.is_empty());
    let first = parts.next().unwrap_or(text).to_owned();
    parts.fold(first, |done, part| {
        done + if part.starts_with(|c: char| c.is_alphanumeric() || "-_.".contains(c)) { from } else { to } + part
    })
}

fn summarise(mut items: Vec<Value>) -> Value {
    if items.len() > LIST {
        let rest = items.len() - 2;
        items.truncate(2);
        items.push(format!("… and {rest} more").into());
    }
    items.into()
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
