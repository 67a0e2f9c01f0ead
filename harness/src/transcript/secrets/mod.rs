//! Takes secrets out of entries as they are recorded.
//!
//! A credential becomes a symbol such as `<token 1>`, the same each time, so that a record still shows when one is used
//! again. Any other value that is not known to be harmless becomes `[redacted]`.

mod http;
mod names;
mod symbol;

use std::collections::HashMap;

use serde_json::Value;

pub use self::symbol::Symbol;
use super::{
    Entry, Event, What,
    adapter::{Command, Outcome},
};

const REDACTED: &str = "[redacted]";

/// A shorter credential is not looked for in other text, where it could stand by chance.
const SHORTEST_SEARCHED: usize = 8;

/// The credentials of one transcript.
#[derive(Default)]
pub struct Secrets {
    /// The name of each credential's symbol, such as `token 1`.
    names: HashMap<String, String>,
    /// How many symbols there are of each kind.
    counts: HashMap<&'static str, usize>,
}

impl Secrets {
    /// Doing this again to an entry changes nothing.
    pub fn hide(&mut self, entry: &mut Entry) {
        match &mut entry.what {
            What::Frame(frame) => {
                if let Some(request) = &mut frame.http {
                    self.hide_request(request);
                }
                if let Some(text) = self.without_credentials(&frame.bytes) {
                    frame.bytes = text.into_bytes();
                }
            }
            What::Event(event) => self.hide_event(event),
        }
    }

    fn hide_event(&mut self, event: &mut Event) {
        match event {
            Event::HttpRequest { request, .. } => self.hide_request(request),
            Event::HttpResponse { headers, .. } => self.hide_headers(headers),
            Event::Exchange(exchange) => self.hide_exchange(exchange),
            Event::Command { command: Command::Connect(connect), .. } => {
                for (kind, credential) in connect.auth.iter_mut().flat_map(|auth| auth.credentials_mut()) {
                    *credential = self.symbol(kind, credential);
                }
                self.hide_headers(&mut connect.headers);
            }
            Event::Step(step) => {
                if let Some(http) = step.seen.as_mut().and_then(|seen| seen.get_mut("http")) {
                    self.hide_seen_request(http);
                }
                let mut value = serde_json::json!(step);
                self.scrub_value(&mut value);
                match serde_json::from_value(value) {
                    Ok(scrubbed) => *step = scrubbed,
                    // A credential is spelt like one of the transcript's own keywords.
                    Err(_) => step.seen.iter_mut().for_each(|seen| self.scrub_value(seen)),
                }
            }
            Event::Reply { outcome: Outcome::Ok(value), .. } => self.scrub_value(value),
            Event::Reply { outcome: Outcome::Error(failure), .. } => self.scrub(&mut failure.message),
            Event::Log { text } | Event::Aborted { cause: text } => self.scrub(text),
            _ => {}
        }
    }

    /// `bytes` with a symbol for each credential that has been seen, or `None` if they hold none.
    fn without_credentials(&self, bytes: &[u8]) -> Option<String> {
        let is_inside = |credential: &String| {
            credential.len() >= SHORTEST_SEARCHED && memchr::memmem::find(bytes, credential.as_bytes()).is_some()
        };
        let mut found: Vec<_> = self.names.iter().filter(|(credential, _)| is_inside(credential)).collect();
        if found.is_empty() {
            return None;
        }
        // One credential may be a part of another.
        found.sort_by_key(|(credential, _)| (std::cmp::Reverse(credential.len()), *credential));
        let text = String::from_utf8_lossy(bytes).into_owned();
        Some(found.into_iter().fold(text, |text, (credential, name)| text.replace(credential, &format!("<{name}>"))))
    }

    fn scrub(&self, text: &mut String) {
        if let Some(scrubbed) = self.without_credentials(text.as_bytes()) {
            *text = scrubbed;
        }
    }

    fn scrub_value(&self, value: &mut Value) {
        match value {
            Value::String(text) => self.scrub(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.scrub_value(item)),
            Value::Object(members) => members.values_mut().for_each(|member| self.scrub_value(member)),
            Value::Null | Value::Bool(_) | Value::Number(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::transcript::{Exchange, HttpRequest, HttpResponse};

    fn hidden(secrets: &mut Secrets, event: Event) -> Event {
        let mut entry = Entry::of(event);
        secrets.hide(&mut entry);
        let once = entry.clone();
        Secrets::default().hide(&mut entry);
        assert_eq!(entry, once, "hiding a saved transcript again must change nothing");
        let What::Event(event) = entry.what else { unreachable!() };
        event
    }

    fn exchange(request: HttpRequest, body: &str) -> Event {
        Event::Exchange(Box::new(Exchange {
            link: 1,
            request,
            body: body.to_owned(),
            response: HttpResponse::default(),
        }))
    }

    #[rstest]
    #[case("client_id=me&client_secret=hunter2", "client_id=me&client_secret=<secret 1>")]
    #[case("code=a%2Bb&x=a%2Bb&y=other&state=", "code=<code 1>&x=<code 1>&y=[redacted]&state=")]
    #[case(
        "redirect_uri=https://me:pw@a.example/b?token=c",
        "redirect_uri=https://redacted@a.example/b?token=<token 1>"
    )]
    #[case("client_assertion=a.b.c", "client_assertion=<assertion 1>")]
    #[case(
        "code_challenge=E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM&code_verifier=dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk",
        r#"code_challenge=<challenge 1>&code_verifier=<verifier 1 {"length":43,"s256":"challenge 1"}>"#
    )]
    #[case(
        r#"{"client_secret":"a","b":{"apiKey":["a","c"]},"n":1}"#,
        r#"{"client_secret":"<secret 1>","b":{"apiKey":["<secret 1>","<token 1>"]},"n":1}"#
    )]
    #[case("my password is=hunter2", "[redacted]")]
    fn a_body_keeps_only_its_shape(#[case] body: &str, #[case] expected: &str) {
        let request = HttpRequest::new("POST", "/token");
        assert_eq!(hidden(&mut Secrets::default(), exchange(request.clone(), body)), exchange(request, expected));
    }

    #[test]
    fn a_credential_has_one_symbol_wherever_it_stands() {
        let mut secrets = Secrets::default();
        let mut request = HttpRequest::new("GET", "/x?access_token=long-secret&session=0");
        request.add_header("Authorization", "Bearer long-secret");
        request.add_header("X-Other", "anything");
        request.add_header("Accept", "*/*");
        let Event::Exchange(exchange) = hidden(&mut secrets, exchange(request, "")) else { unreachable!() };
        assert_eq!((&*exchange.request.path, &*exchange.request.query), ("/x?session=0", "access_token=<token 1>"));
        assert_eq!(Vec::from_iter(exchange.request.headers.values()), ["*/*", "Bearer <token 1>", "[redacted]"]);
        let log = hidden(&mut secrets, Event::Log { text: "sent long-secret".to_owned() });
        assert_eq!(log, Event::Log { text: "sent <token 1>".to_owned() });
    }

    #[test]
    fn a_harmless_header_or_a_path_carries_no_credential() {
        let mut request = HttpRequest::new("GET", "/mcp?session=a-login-session");
        request.add_header("Mcp-Param-Key", "is long-secret");
        request.add_header("X-Api-Key", "long-secret");
        let Event::Exchange(exchange) = hidden(&mut Secrets::default(), exchange(request, "")) else { unreachable!() };
        assert_eq!(exchange.request.path, "/mcp?session=[redacted]");
        assert_eq!(exchange.request.header("mcp-param-key"), Some("is <token 1>"));
    }

    #[test]
    fn an_ordinary_word_is_not_taken_for_a_credential() {
        let mut secrets = Secrets::default();
        let mut request = HttpRequest::new("GET", "/docs?keyword=protocol");
        request.add_header("X-Auth-User", "johnsmith");
        hidden(&mut secrets, exchange(request, ""));
        let log = Event::Log { text: "protocolVersion in /home/johnsmith".to_owned() };
        assert_eq!(hidden(&mut secrets, log.clone()), log);
    }
}
