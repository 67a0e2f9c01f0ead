//! Takes secrets out of entries as they are recorded.
//!
//! A credential becomes a symbol such as `<token 1>`, the same each time, so that a record still shows when one is used
//! again. Any other value that is not known to be harmless becomes `[redacted]`.

use std::collections::HashMap;

use serde_json::Value;

use super::{Entry, Event, Headers, HttpRequest, What, adapter::Outcome};

const REDACTED: &str = "[redacted]";

/// Credentials that are remembered. Any further ones are only redacted.
const MOST_SYMBOLS: usize = 1000;

/// A shorter credential is not looked for in other text, where it could stand by chance.
const SHORTEST_SEARCHED: usize = 8;

const HARMLESS_HEADERS: &[&str] = &[
    "accept",
    "accept-encoding",
    "accept-language",
    "allow",
    "cache-control",
    "connection",
    "content-encoding",
    "content-length",
    "content-type",
    "host",
    "last-event-id",
    "mcp-method",
    "mcp-name",
    "mcp-protocol-version",
    "mcp-session-id",
    "origin",
    "retry-after",
    "transfer-encoding",
    "user-agent",
];

/// A header, parameter or member whose name holds one of these words is a credential.
const CREDENTIAL_WORDS: &[&str] = &["assertion", "auth", "cookie", "credential", "key", "password", "secret", "token"];

/// The credentials of one transcript.
#[derive(Default)]
pub struct Secrets {
    symbols: HashMap<String, String>,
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
            Event::Exchange(exchange) => {
                self.hide_request(&mut exchange.request);
                exchange.body = self.hidden_body(&exchange.body);
                self.hide_headers(&mut exchange.response.headers);
                exchange.response.body = self.hidden_body(&exchange.response.body);
            }
            Event::Step(step) => {
                if let Some(http) = step.seen.as_mut().and_then(|seen| seen.get_mut("http")) {
                    self.hide_seen_request(http);
                }
                let mut value = serde_json::json!(step);
                self.scrub_value(&mut value);
                *step = serde_json::from_value(value).expect("only the text in its strings has changed");
            }
            Event::Reply { outcome: Outcome::Ok(value), .. } => self.scrub_value(value),
            Event::Reply { outcome: Outcome::Error(failure), .. } => self.scrub(&mut failure.message),
            Event::Log { text } | Event::Aborted { cause: text } => self.scrub(text),
            _ => {}
        }
    }

    fn hide_request(&mut self, request: &mut HttpRequest) {
        request.query = self.hidden_form(&request.query);
        self.hide_headers(&mut request.headers);
    }

    /// A step sees only the parts of a request that its pattern names.
    fn hide_seen_request(&mut self, request: &mut Value) {
        if let Some(Value::String(query)) = request.get_mut("query") {
            *query = self.hidden_form(query);
        }
        for (name, value) in request.get_mut("headers").and_then(Value::as_object_mut).into_iter().flatten() {
            *value = self.hidden_header(name, value.as_str().unwrap_or_default()).into();
        }
    }

    fn hide_headers(&mut self, headers: &mut Headers) {
        for (name, value) in headers {
            if !is_harmless_header(name) {
                *value = self.hidden_header(name, value);
            }
        }
    }

    fn hidden_header(&mut self, name: &str, value: &str) -> String {
        if is_harmless_header(name) {
            return value.to_owned();
        }
        match value.split_once(' ') {
            Some((scheme, credential)) if name.ends_with("authorization") && is_scheme(scheme) => {
                format!("{scheme} {}", self.symbol(credential.trim()))
            }
            _ => self.hidden_value(name, value),
        }
    }

    /// A query, or a body in the same form. A part with no `=` may be a credential as a whole.
    fn hidden_form(&mut self, form: &str) -> String {
        let mut parts = Vec::new();
        for part in form.split('&').filter(|part| !part.is_empty()) {
            match part.split_once('=').filter(|(name, _)| is_name(name)) {
                Some((name, value)) => parts.push(format!("{name}={}", self.hidden_value(name, value))),
                None => parts.push(REDACTED.to_owned()),
            }
        }
        parts.join("&")
    }

    fn hidden_body(&mut self, body: &str) -> String {
        match serde_json::from_str(body) {
            Ok(mut json) => {
                self.hide_members("", &mut json);
                json.to_string()
            }
            Err(_) => self.hidden_form(body),
        }
    }

    fn hide_members(&mut self, name: &str, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.hidden_value(name, text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.hide_members(name, item)),
            Value::Object(members) => members.iter_mut().for_each(|(name, member)| self.hide_members(name, member)),
            Value::Null | Value::Bool(_) | Value::Number(_) => {}
        }
    }

    fn hidden_value(&mut self, name: &str, value: &str) -> String {
        let name = name.to_ascii_lowercase();
        if CREDENTIAL_WORDS.iter().any(|word| name.contains(word)) { self.symbol(value) } else { REDACTED.to_owned() }
    }

    fn symbol(&mut self, credential: &str) -> String {
        if credential == REDACTED || is_symbol(credential) {
            return credential.to_owned();
        }
        if let Some(symbol) = self.symbols.get(credential) {
            return symbol.clone();
        }
        if self.symbols.len() == MOST_SYMBOLS {
            return REDACTED.to_owned();
        }
        let symbol = format!("<token {}>", self.symbols.len() + 1);
        self.symbols.insert(credential.to_owned(), symbol.clone());
        symbol
    }

    /// `bytes` with a symbol for each credential that has been seen, or `None` if they hold none.
    fn without_credentials(&self, bytes: &[u8]) -> Option<String> {
        let is_inside = |credential: &String| {
            credential.len() >= SHORTEST_SEARCHED && memchr::memmem::find(bytes, credential.as_bytes()).is_some()
        };
        let mut found: Vec<_> = self.symbols.iter().filter(|(credential, _)| is_inside(credential)).collect();
        if found.is_empty() {
            return None;
        }
        // One credential may be a part of another.
        found.sort_by_key(|(credential, _)| (std::cmp::Reverse(credential.len()), *credential));
        let text = String::from_utf8_lossy(bytes).into_owned();
        Some(found.into_iter().fold(text, |text, (credential, symbol)| text.replace(credential, symbol)))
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

fn is_harmless_header(name: &str) -> bool {
    HARMLESS_HEADERS.contains(&name) || name.starts_with("mcp-param-") || name.starts_with("access-control-")
}

fn is_scheme(word: &str) -> bool {
    ["basic", "bearer", "dpop"].iter().any(|scheme| word.eq_ignore_ascii_case(scheme))
}

fn is_name(text: &str) -> bool {
    text.len() <= 40 && text.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '.'))
}

fn is_symbol(text: &str) -> bool {
    let number = text.strip_prefix("<token ").and_then(|rest| rest.strip_suffix('>'));
    number.is_some_and(|number| number.parse::<usize>().is_ok())
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::transcript::{Exchange, HttpResponse};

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
    #[case("client_id=me&client_secret=hunter2", "client_id=[redacted]&client_secret=<token 1>")]
    #[case(
        r#"{"client_secret":"a","b":{"apiKey":["a","c"]},"n":1}"#,
        r#"{"client_secret":"<token 1>","b":{"apiKey":["<token 1>","<token 2>"]},"n":1}"#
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
}
