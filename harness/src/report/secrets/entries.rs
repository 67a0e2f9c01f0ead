//! Hides secrets in the entries of a transcript, for saving it and for making a snapshot of it.

use std::collections::HashSet;

use base64::{Engine, prelude::BASE64_STANDARD};

use super::{
    Hit, Mask, Style,
    roles::{self, Role},
    scan,
};
use crate::{
    protocol::Side,
    transcript::{Entry, Event, Exchange, Headers, What, secrets::WireCredentials},
};

/// Shown the secrets in one text of an entry, it gives the text to put in its place, if that is another.
type Rewrite<'a> = dyn FnMut(&mut Mask, &[u8], Vec<Hit>) -> Option<Vec<u8>> + 'a;

impl Mask {
    /// For a transcript that is written while it grows.
    pub fn stream(&mut self) {
        self.is_streaming = true;
    }

    /// The mask for one scripted run, and whether its messages hold anything to hide.
    ///
    /// What the harness said before the client did is no secret, even if a variable has the same value. So a user's
    /// environment cannot change a snapshot.
    pub fn for_run(&self, wire: &WireCredentials, entries: &mut [Entry]) -> (Mask, bool) {
        let mut mask = self.clone();
        mask.learn(wire);
        let mut said_by_client = HashSet::new();
        for entry in entries {
            if let What::Event(Event::Exchange(exchange)) = &entry.what {
                mask.publish_response(exchange, &said_by_client);
            }
            let is_own = is_said_by_harness(entry);
            mask.visit(entry, &mut |mask, _, hits| {
                mask.publish_vocabulary(&hits);
                for hit in hits.iter().filter(|hit| hit.role != Role::Log) {
                    if is_own && !said_by_client.contains(&hit.number) {
                        mask.secrets[hit.number].is_public = true;
                    } else if mask.is_hidden(hit) {
                        said_by_client.insert(hit.number);
                    }
                }
                None
            });
        }
        (mask, !said_by_client.is_empty())
    }

    /// The response is the harness's own words, apart from what it repeats of the client's.
    fn publish_response(&mut self, exchange: &Exchange, said_by_client: &HashSet<usize>) {
        let numbers_in = |texts: &[&String]| -> Vec<usize> {
            texts.iter().flat_map(|text| self.search.find(text.as_bytes())).map(|(_, number)| number).collect()
        };
        let in_request = numbers_in(&[&exchange.request.path, &exchange.request.query, &exchange.body]);
        for number in numbers_in(&[&exchange.response.body]) {
            self.secrets[number].is_public |= !in_request.contains(&number) && !said_by_client.contains(&number);
        }
    }

    pub fn hide_entry(&mut self, entry: &mut Entry, style: Style) {
        self.visit(entry, &mut |mask, text, hits| {
            let edits = mask.edits(hits, style);
            (!edits.is_empty()).then(|| scan::replace(text, edits))
        });
    }

    fn visit(&mut self, entry: &mut Entry, rewrite: &mut Rewrite) {
        match &mut entry.what {
            What::Frame(frame) => {
                let hits = self.in_json(&frame.bytes, roles::in_message);
                if let Some(bytes) = rewrite(self, &frame.bytes, hits) {
                    frame.bytes = bytes;
                }
                if let Some(request) = &mut frame.http {
                    self.visit_text(&mut request.path, Role::Vocabulary, rewrite);
                    self.visit_headers(&mut request.headers, rewrite);
                }
            }
            What::Event(Event::Log { text }) => self.visit_text(text, Role::Log, rewrite),
            What::Event(Event::Link { .. } | Event::End {}) => {}
            What::Event(event) => self.visit_event(event, rewrite),
        }
    }

    fn visit_event(&mut self, event: &mut Event, rewrite: &mut Rewrite) {
        let Ok(written) = serde_json::to_vec(event) else { return };
        let hits = self.in_json(&written, roles::in_event);
        let Some(hidden) = rewrite(self, &written, hits) else { return };
        // If a secret is spelt like one of the transcript's own keywords, that word has to stay.
        let without_keywords = |mask: &mut Mask, rewrite: &mut Rewrite| {
            let hits = mask.in_json(&written, |_, _| Role::Vocabulary);
            serde_json::from_slice(&rewrite(mask, &written, hits)?).ok()
        };
        if let Some(hidden) = serde_json::from_slice(&hidden).ok().or_else(|| without_keywords(self, rewrite)) {
            *event = hidden;
        }
    }

    /// A header that repeats a part of the message must still equal it afterwards, so Base64 is looked into.
    fn visit_headers(&mut self, headers: &mut Headers, rewrite: &mut Rewrite) {
        for (name, value) in headers {
            let Some(mut decoded) = decoded_header(value) else {
                self.visit_text(value, roles::in_header(name, value.as_bytes()), rewrite);
                continue;
            };
            let (role, before) = (roles::in_header(name, decoded.as_bytes()), decoded.clone());
            self.visit_text(&mut decoded, role, rewrite);
            if decoded != before {
                *value = format!("=?base64?{}?=", BASE64_STANDARD.encode(decoded));
            }
        }
    }

    fn visit_text(&mut self, text: &mut String, role: Role, rewrite: &mut Rewrite) {
        let hits = self.in_header_or_prose(text, role);
        if let Some(bytes) = rewrite(self, text.as_bytes(), hits) {
            *text = String::from_utf8_lossy(&bytes).into_owned();
        }
    }

    /// An `Mcp-Param-` header is all of an argument, so it is that secret however short.
    pub(super) fn in_header_or_prose(&mut self, text: &str, role: Role) -> Vec<Hit> {
        let whole = self.numbers.get(text).filter(|_| role == Role::Content);
        let whole = whole.map(|number| Hit::new(0..text.len(), *number, role));
        whole.into_iter().chain(self.in_prose(text.as_bytes(), role)).collect()
    }
}

pub(super) fn decoded_header(value: &str) -> Option<String> {
    let encoded = value.strip_prefix("=?base64?")?.strip_suffix("?=")?;
    String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?).ok()
}

fn is_said_by_harness(entry: &Entry) -> bool {
    match &entry.what {
        What::Frame(frame) => frame.from == Side::Server,
        What::Event(event) => matches!(event, Event::Begin(_) | Event::Command { .. } | Event::HttpResponse { .. }),
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::transcript::Frame;

    #[rstest]
    #[case::ordinary_word(
        r#"{"method":"workspace","result":{"roots":[{"uri":"file:///workspace","name":"workspace"}]}}"#,
        r#"{"method":"workspace","result":{"roots":[{"uri":"file:///workspace","name":"REDACTED1"}]}}"#
    )]
    #[case::escaped_and_encoded(
        r#"{ "id" : "a1\u002Bb2\/c3d4e5", "id":"file:///a1%2Bb2%2Fc3d4e5" }"#,
        r#"{ "id" : "REDACTED2xxx", "id":"file:///REDACTED2xxx" }"#
    )]
    #[case::named_and_repeated(
        r#"{"params":{"arguments":{"password":"hunter2","pin":4711,"key":"color","note":"is hunter2"}}}"#,
        r#"{"params":{"arguments":{"password":"REDACT3","pin":1000,"key":"color","note":"is REDACT3"}}}"#
    )]
    #[case::json_in_text(
        r#"{"result":{"text":"{\"token\":\"abc\"}"},"params":{"_meta":{"progressToken":"abc"}}}"#,
        r#"{"result":{"text":"{\"token\":\"RE3\"}"},"params":{"_meta":{"progressToken":"abc"}}}"#
    )]
    #[case::repeated_before_it_is_named(
        r#"{"params":{"arguments":{"note":"is hunter2","password":"hunter2"}}}"#,
        r#"{"params":{"arguments":{"note":"is REDACT3","password":"REDACT3"}}}"#
    )]
    #[case::not_json("using a1+b2/c3d4e5", "using REDACTED2xxx")]
    fn a_transcript_keeps_all_but_the_secrets(#[case] sent: &str, #[case] saved: &str) {
        let mut mask = Mask::default();
        mask.stream();
        mask.add("workspace", None);
        mask.add("a1+b2/c3d4e5", None);
        let mut entry = Entry { what: What::Frame(Frame::new(Side::Client, sent.into())), ..Entry::of(Event::End {}) };
        mask.hide_entry(&mut entry, Style::Transcript);
        let What::Frame(frame) = entry.what else { unreachable!() };
        assert_eq!(String::from_utf8_lossy(&frame.bytes), saved);
    }
}
