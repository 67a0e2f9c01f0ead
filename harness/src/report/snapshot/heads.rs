//! What the cases about headers and `_meta` add to a rendition.

use std::collections::HashMap;

use serde_json::Value;

use crate::transcript::{Entry, Event, Seq, What};

/// The status that each HTTP request got, by the request's entry.
pub fn statuses(entries: &[Entry]) -> HashMap<Seq, u16> {
    let mut requests = HashMap::new();
    let mut statuses = HashMap::new();
    for (seq, entry) in (1..).zip(entries) {
        match &entry.what {
            What::Frame(frame) if frame.http.is_some() => {
                requests.insert(frame.link, seq);
            }
            What::Event(Event::HttpRequest { link, .. }) => {
                requests.insert(*link, seq);
            }
            What::Event(Event::HttpResponse { link, status, .. }) => {
                statuses.extend(requests.remove(link).map(|request| (request, *status)));
            }
            _ => {}
        }
    }
    statuses
}

/// Whether a step looked at all headers of a request, and not only at those that it names.
pub fn has_all_headers(seen: &Value) -> bool {
    seen["http"]["headers"].get("host").is_some()
}

/// Keeps only the names of a client's own `_meta` keys, whose values are often ids that differ each time.
pub fn without_own_meta(message: &Value) -> Value {
    let mut message = message.clone();
    if let Some(meta) = message.pointer_mut("/params/_meta").and_then(Value::as_object_mut) {
        for (key, value) in meta {
            if key != "progressToken" && !key.starts_with("io.modelcontextprotocol/") {
                *value = "<its own>".into();
            }
        }
    }
    message
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_clients_own_meta_keeps_only_its_keys() {
        let call =
            |turn: &str| json!({"params": {"_meta": {"x/turn": turn, "io.modelcontextprotocol/logLevel": "info"}}});
        assert_eq!(without_own_meta(&call("a1")), call("<its own>"));
    }
}
