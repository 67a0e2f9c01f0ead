//! What a request of a login carries. The transcript has symbols in place of its credentials.

use serde_json::{Map, Value};

use crate::{protocol::oauth::Form, transcript::Exchange};

const HEADERS: [&str; 6] = ["accept", "authorization", "content-type", "dpop", "mcp-method", "mcp-protocol-version"];

/// A word of this length that has a digit is taken for a hash or a random value.
const RANDOM_LENGTH: usize = 16;

/// The headers that matter to OAuth, and the parameters or the document, as JSON with sorted members.
pub fn contents(exchange: &Exchange) -> String {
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
    without_ports_and_hashes(&text)
}

fn without_ports_and_hashes(text: &str) -> String {
    let is_separator = |c: char| !c.is_ascii_alphanumeric();
    let mut steady = String::new();
    for piece in text.split_inclusive(is_separator) {
        let (word, end) = piece.split_at(piece.trim_end_matches(is_separator).len());
        let is_port = steady.ends_with("127.0.0.1:") || steady.ends_with("localhost:");
        let is_random = word.len() >= RANDOM_LENGTH && word.contains(|c: char| c.is_ascii_digit());
        steady += if is_port || is_random { "#" } else { word };
        steady += end;
    }
    steady
}
