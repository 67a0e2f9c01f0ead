//! The requests of a login, as a rendition shows them. The transcript has symbols in place of its credentials.

use serde_json::{Map, Value};

use super::normalise::mask_words;
use crate::{protocol::oauth::Form, transcript::Exchange};

const HEADERS: [&str; 6] = ["accept", "authorization", "content-type", "dpop", "mcp-method", "mcp-protocol-version"];

/// A word of this length that has a digit is taken for a hash or a random value.
const RANDOM_LENGTH: usize = 16;

/// Its party, path and status, with its grant or its scopes. `None` if it is no step of authorization.
pub fn outline(exchange: &Exchange) -> Option<String> {
    let Exchange { request, body, .. } = exchange;
    let mut purpose = String::new();
    for form in [Form::of_url(body), Form::parse(body), Form::parse(&request.query)] {
        if let Some(grant) = form.get("grant_type") {
            purpose += &format!(" {grant}");
        } else if form.has("response_type") {
            let mut scopes: Vec<_> = form.get("scope").unwrap_or_default().split(' ').collect();
            scopes.sort_unstable();
            purpose += &format!(" scope={:?}", scopes.join(" "));
            break;
        }
    }
    Some(line(exchange.oauth_party()?, exchange, &purpose))
}

/// The same with all that it carries.
pub fn whole(exchange: &Exchange) -> String {
    line(exchange.oauth_party().unwrap_or("other"), exchange, &contents(exchange))
}

fn line(party: &str, Exchange { request, response, .. }: &Exchange, details: &str) -> String {
    format!("{party}: {} {}{details} (HTTP {})", request.method, request.path, response.status)
}

/// The headers that matter to OAuth, and the parameters or the document, as JSON with sorted members.
fn contents(exchange: &Exchange) -> String {
    let Exchange { request, body, .. } = exchange;
    let header = |name: &&str| Some(((*name).to_owned(), request.header(name)?.into()));
    let is_browser = exchange.oauth_party() == Some("browser");
    let headers: Map<_, _> = HEADERS.iter().filter(|_| !is_browser).filter_map(header).collect();
    let members = |form: Form| form.0.into_iter().map(|(name, value)| (name, value.into())).collect();
    let body = match serde_json::from_str::<Map<String, Value>>(body) {
        // Other cases show the MCP messages.
        Ok(document) if document.contains_key("jsonrpc") => Map::new(),
        Ok(document) => document,
        Err(_) if is_browser => members(Form::of_url(body)),
        Err(_) => members(Form::parse(body)),
    };
    let mut text = String::new();
    for mut part in [headers, members(Form::parse(&request.query)), body] {
        part.sort_keys();
        if !part.is_empty() {
            text += &format!(" {}", Value::from(part));
        }
    }
    let is_port = |before: &str| before.ends_with("127.0.0.1:") || before.ends_with("localhost:");
    let is_random = |word: &str| word.len() >= RANDOM_LENGTH && word.contains(|c: char| c.is_ascii_digit());
    mask_words(&text, "", |before, word| is_port(before) || is_random(word))
}
