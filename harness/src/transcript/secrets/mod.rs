//! Gives each credential a symbol in the place where it is a credential: a header, or a parameter of OAuth.
//!
//! A symbol such as `<token 1>` is the same each time, so rules can tell when a credential is used again. Messages are
//! never changed here. That a token also stands in one, or in a URL, is recorded in the request's `credentials`.
//! Hiding it there is the job of `report::secrets`, after judging.

pub mod dictionary;
mod http;
pub mod names;
mod symbol;

use std::collections::{HashMap, HashSet};

use self::dictionary::Dictionary;
pub use self::symbol::Symbol;
use super::{Entry, Event, Mode, What, adapter::Command};

/// Stands for a value that is not kept.
pub const REDACTED: &str = "[redacted]";

/// The credentials of one transcript.
#[derive(Default)]
pub struct WireCredentials {
    /// The record is another program's log, of a real server, and may have been redacted.
    is_log: bool,
    /// The name of each credential's symbol, such as `token 1`.
    names: HashMap<String, String>,
    /// How many symbols there are of each kind.
    counts: HashMap<&'static str, usize>,
    /// The access and refresh tokens, each with its symbol's name.
    tokens: Vec<(String, String)>,
    /// Gives positions in `tokens`.
    token_search: Dictionary,
    /// The names of the first `hashed_tokens` tokens, by their hashes.
    token_hashes: HashMap<String, String>,
    hashed_tokens: usize,
    secrets: Vec<(String, Option<String>)>,
    /// Those of `secrets` that have no symbol.
    unnamed: HashSet<String>,
}

impl WireCredentials {
    pub fn new(mode: Mode) -> WireCredentials {
        WireCredentials { is_log: mode == Mode::Recorded, ..WireCredentials::default() }
    }

    /// Puts symbols in the place of the entry's credentials. An entry of a saved transcript stays as it is.
    pub fn read(&mut self, entry: &mut Entry) {
        match &mut entry.what {
            What::Frame(frame) => {
                if let Some(request) = &mut frame.http {
                    self.read_request(request, &frame.bytes);
                }
            }
            What::Event(Event::HttpRequest { request, .. }) => self.read_request(request, b""),
            What::Event(Event::HttpResponse { headers, .. }) => self.read_headers(headers),
            What::Event(Event::Exchange(exchange)) => self.read_exchange(exchange),
            What::Event(Event::Command { command: Command::Connect(connect), .. }) => {
                for (kind, credential) in connect.auth.iter_mut().flat_map(|auth| auth.credentials_mut()) {
                    *credential = self.symbol(kind, credential);
                }
                self.read_headers(&mut connect.headers);
            }
            What::Event(Event::Step(step)) => {
                if let Some(http) = step.seen.as_mut().and_then(|seen| seen.get_mut("http")) {
                    self.read_seen_request(http);
                }
            }
            What::Event(_) => {}
        }
    }

    /// The values that must not be written, oldest first, each with the name of its symbol if it has one.
    pub fn secrets(&self) -> &[(String, Option<String>)] {
        &self.secrets
    }

    /// For a value that no rule compares.
    fn keep_secret(&mut self, value: &str) {
        if !value.is_empty() && !self.unnamed.contains(value) {
            self.unnamed.insert(value.to_owned());
            self.secrets.push((value.to_owned(), None));
        }
    }

    /// From now on, a request that has `token` out of its place says so.
    fn follow(&mut self, token: &str, name: &str) {
        self.token_search.insert(token, self.tokens.len());
        self.tokens.push((token.to_owned(), name.to_owned()));
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::{
        protocol::Side,
        transcript::{Exchange, Frame, HttpRequest, HttpResponse, http::RequestPart},
    };

    fn read(wire: &mut WireCredentials, what: What) -> What {
        let mut entry = Entry { what, ..Entry::of(Event::End {}) };
        wire.read(&mut entry);
        entry.what
    }

    fn exchange(body: &str) -> What {
        let request = HttpRequest::new("POST", "/token");
        let exchange = Exchange { link: 1, request, body: body.to_owned(), response: HttpResponse::default() };
        What::Event(Event::Exchange(Box::new(exchange)))
    }

    fn post(wire: &mut WireCredentials, target: &str, headers: &[(&str, &str)], body: &str) -> Frame {
        let mut request = HttpRequest::new("POST", target);
        headers.iter().for_each(|(name, value)| request.add_header(name, value));
        let frame = Frame { http: Some(request), ..Frame::new(Side::Client, body.into()) };
        let What::Frame(frame) = read(wire, What::Frame(frame)) else { unreachable!() };
        frame
    }

    #[rstest]
    #[case("client_id=me&client_secret=hunter2", "client_id=me&client_secret=<secret 1>")]
    #[case("code=a%2Bb&x=a%2Bb&y=other&state=", "code=<code 1>&x=<code 1>&y=<value 1>&state=")]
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
        assert_eq!(read(&mut WireCredentials::default(), exchange(body)), exchange(expected));
        assert_eq!(read(&mut WireCredentials::default(), exchange(expected)), exchange(expected));
    }

    /// The second spelling is that of a transcript which has symbols in its messages.
    #[rstest]
    fn a_token_out_of_its_place_is_a_fact(#[values("long-secret", "<token 1>")] token: &str) {
        let headers = [("Authorization", &*format!("Bearer {token}")), ("X-Other", "anything"), ("Accept", "*/*")];
        let body = format!(r#"{{"a":"is {token}"}}"#);
        let frame = post(&mut WireCredentials::default(), &format!("/mcp?a=is+{token}"), &headers, &body);
        let (request, symbol) = (frame.http.unwrap(), Symbol::parse("<token 1>").unwrap());
        assert_eq!(frame.bytes, body.as_bytes());
        assert_eq!(Vec::from_iter(request.headers.values()), ["*/*", "Bearer <token 1>", "[redacted]"]);
        let parts = [RequestPart::Path, RequestPart::Query, RequestPart::Body];
        assert_eq!(parts.map(|part| request.carries(&symbol, part)), [false, true, true]);
    }

    #[test]
    fn there_is_no_end_to_symbols() {
        let mut wire = WireCredentials::default();
        for number in 1..=1500 {
            let token = format!("token-{number:05}");
            let frame = post(&mut wire, "/mcp", &[("Authorization", &format!("Bearer {token}"))], &token);
            assert_eq!(frame.http.unwrap().credentials, [(RequestPart::Body, format!("token {number}"))]);
        }
        assert_eq!(wire.secrets().len(), 1500);
    }

    #[test]
    fn what_a_log_has_redacted_is_no_credential() {
        let mut wire = WireCredentials::new(Mode::Recorded);
        for number in 1..=2 {
            let expected = format!("code=<code {number}>&code_verifier=[redacted]");
            assert_eq!(read(&mut wire, exchange("code=%5BREDACTED%5D&code_verifier=***")), exchange(&expected));
        }
    }
}
