//! Credentials in headers, URLs, forms and the JSON bodies of OAuth.

use base64::{Engine, engine::general_purpose::STANDARD};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::Value;

use super::{REDACTED, Symbol, WireCredentials, dictionary::SHORTEST, names};
use crate::{
    protocol::oauth::{Address, BROWSER_PATH, Form, form_decode},
    transcript::{Exchange, Headers, HttpRequest, http::RequestPart},
};

/// All that a form's reader would take for something else. A symbol stays readable.
const FORM_SYNTAX: &AsciiSet = &CONTROLS.add(b'&').add(b'+').add(b'%').add(b'#');

/// The kind of symbol for a value that is neither a credential nor known to be harmless. Rules can still compare it.
const OTHER: &str = "value";

impl WireCredentials {
    pub(super) fn read_exchange(&mut self, exchange: &mut Exchange) {
        if exchange.body.contains("grant_type=") && Form::parse(&exchange.body).has("grant_type") {
            self.read_client_authentication(&mut exchange.request.headers);
        }
        self.read_request(&mut exchange.request, exchange.body.as_bytes());
        let holds_urls = exchange.request.path == BROWSER_PATH;
        exchange.body = self.body_with_symbols(&exchange.body, holds_urls);
        self.read_headers(&mut exchange.response.headers);
        exchange.response.body = self.body_with_symbols(&exchange.response.body, holds_urls);
    }

    /// Only at a token endpoint is the first half of Basic credentials a client's id. Elsewhere it is a person's name.
    fn read_client_authentication(&mut self, headers: &mut Headers) {
        let Some(header) = headers.get_mut("authorization") else { return };
        let basic = header.split_once(' ').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("basic"));
        if self.is_log && names::is_redaction(basic.map_or(header, |(_, credentials)| credentials)) {
            *header = format!("Basic {}", self.unknown("token"));
        } else if let Some((scheme, credentials)) = basic {
            *header = format!("{scheme} {}", self.basic(credentials.trim()));
        }
    }

    pub(super) fn read_request(&mut self, request: &mut HttpRequest, body: &[u8]) {
        // This comes first, since the request that brings a token may repeat it.
        if let Some(header) = request.headers.get_mut("authorization") {
            *header = self.header_with_symbols("authorization", header);
        }
        self.note_tokens(request, body);
        request.query = self.form_with_symbols(&request.query);
        self.read_headers(&mut request.headers);
        if self.is_log {
            for key in names::keys_in_path(&request.path) {
                self.name("path", key);
            }
        }
        // At an HTTP+SSE endpoint it is the session's id, which rules compare. Elsewhere it may be a login's.
        if let Some((path, session)) = request.path.split_once("?session=")
            && !path.ends_with("/messages")
            && session.len() >= SHORTEST
        {
            request.path = format!("{path}?session={REDACTED}");
        }
    }

    /// Records each known token that stands in the request outside its Authorization header.
    fn note_tokens(&self, request: &mut HttpRequest, body: &[u8]) {
        let headers = request.headers.iter().filter(|(name, _)| *name != "authorization");
        let texts = [
            (RequestPart::Path, request.path.as_bytes()),
            (RequestPart::Query, request.query.as_bytes()),
            (RequestPart::Body, body),
        ];
        for (part, text) in texts.into_iter().chain(headers.map(|(_, value)| (RequestPart::Headers, value.as_bytes())))
        {
            for (_, number) in self.token_search.find(text) {
                request.credentials.push((part, self.tokens[number].1.clone()));
            }
        }
        request.credentials.sort();
        request.credentials.dedup();
    }

    /// A step sees only the parts of a request that its pattern names. Snapshots show them, so nothing is numbered.
    pub(super) fn read_seen_request(&mut self, request: &mut Value) {
        if let Some(Value::String(query)) = request.get_mut("query") {
            let without_number = |part: &str| match part.split_once('=') {
                Some((name, value)) if Symbol::parse(value).is_some_and(|symbol| symbol.name.starts_with(OTHER)) => {
                    format!("{name}={REDACTED}")
                }
                _ => part.to_owned(),
            };
            *query = Vec::from_iter(self.form_with_symbols(query).split('&').map(without_number)).join("&");
        }
        for (name, value) in request.get_mut("headers").and_then(Value::as_object_mut).into_iter().flatten() {
            if !names::is_harmless_header(name) {
                *value = self.header_with_symbols(name, value.as_str().unwrap_or_default()).into();
            }
        }
    }

    pub(super) fn read_headers(&mut self, headers: &mut Headers) {
        for (name, value) in headers {
            if !names::is_harmless_header(name) {
                *value = self.header_with_symbols(&name.to_ascii_lowercase(), value);
            } else if self.is_log && name == "mcp-session-id" && value != REDACTED {
                // Rules judge its spelling, so it stays. To a real server it is as good as a credential.
                self.name("session", value);
            }
        }
    }

    fn header_with_symbols(&mut self, name: &str, value: &str) -> String {
        match (name, value.split_once(' ')) {
            ("location", _) => self.url_with_symbols(value),
            ("dpop", _) => self.jwt("proof", value),
            (_, Some((scheme, credential))) if name.ends_with("authorization") && names::is_scheme(scheme) => {
                if scheme.eq_ignore_ascii_case("basic") {
                    let decoded = String::from_utf8(STANDARD.decode(credential.trim()).unwrap_or_default());
                    self.keep_secret(decoded.unwrap_or_default().split_once(':').unwrap_or_default().1);
                }
                format!("{scheme} {}", self.symbol("token", credential.trim()))
            }
            _ if names::is_harmless(name) || names::credential_kind(name).is_some() => {
                if name.ends_with("cookie") {
                    let values = value.split([';', ',']).filter_map(|cookie| Some(cookie.split_once('=')?.1.trim()));
                    values.filter(|value| !names::is_wordlike(value)).for_each(|value| self.keep_secret(value));
                } else if let Some((_, credential)) = value.split_once(' ').filter(|(word, _)| names::is_scheme(word)) {
                    self.keep_secret(credential);
                }
                self.value_with_symbols(name, value)
            }
            _ if value.is_empty() || Symbol::parse(value).is_some() => value.to_owned(),
            _ => {
                // Trace context is repeated in `_meta`, where rules judge its spelling.
                if names::is_keylike(value) && !matches!(name, "traceparent" | "tracestate" | "baggage") {
                    self.keep_secret(value);
                }
                REDACTED.to_owned()
            }
        }
    }

    /// Keeps the scheme, the host and the path.
    pub(super) fn url_with_symbols(&mut self, url: &str) -> String {
        let (url, fragment) = url.split_once('#').map_or((url, None), |(url, fragment)| (url, Some(fragment)));
        let (base, query) = url.split_once('?').map_or((url, None), |(base, query)| (base, Some(query)));
        let mut written = base.to_owned();
        if let Some((scheme, rest)) = base.split_once("://")
            && let Some(at) = rest.split('/').next().and_then(|authority| authority.rfind('@'))
        {
            written = format!("{scheme}://redacted{}", &rest[at..]);
        }
        if let Some(query) = query {
            written = format!("{written}?{}", self.form_with_symbols(query));
        }
        if let Some(fragment) = fragment {
            written = format!("{written}#{}", self.form_with_symbols(fragment));
        }
        written
    }

    /// A query, or a body in the same form. A part with no `=` may be a credential as a whole.
    fn form_with_symbols(&mut self, form: &str) -> String {
        let mut written = String::with_capacity(form.len());
        for part in form.split('&').filter(|part| !part.is_empty()) {
            if !written.is_empty() {
                written.push('&');
            }
            let Some((name, value)) = part.split_once('=').filter(|(name, _)| names::is_name(name)) else {
                if names::is_keylike(part) {
                    self.keep_secret(part);
                }
                written += REDACTED;
                continue;
            };
            written.extend([name, "="]);
            written.extend(utf8_percent_encode(&self.value_with_symbols(name, &form_decode(value)), FORM_SYNTAX));
        }
        written
    }

    fn body_with_symbols(&mut self, body: &str, may_be_url: bool) -> String {
        if body.is_empty() {
            return String::new();
        }
        if may_be_url && Address::of(body.trim()).is_some() {
            return self.url_with_symbols(body.trim());
        }
        match serde_json::from_str(body) {
            Ok(mut json) => {
                self.read_members("", &mut json);
                serde_json::to_string(&json).unwrap_or_default()
            }
            Err(_) => self.form_with_symbols(body),
        }
    }

    fn read_members(&mut self, name: &str, value: &mut Value) {
        match value {
            Value::String(text) if names::is_harmless(name) && !text.contains(['?', '#', '@']) => {}
            Value::String(text) => *text = self.value_with_symbols(name, text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.read_members(name, item)),
            Value::Object(members) => members.iter_mut().for_each(|(name, member)| self.read_members(name, member)),
            Value::Null | Value::Bool(_) | Value::Number(_) => {}
        }
    }

    fn value_with_symbols(&mut self, name: &str, value: &str) -> String {
        match name.to_ascii_lowercase().as_str() {
            "code_verifier" => self.verifier(value),
            "client_assertion" => self.jwt("assertion", value),
            name if names::is_harmless(name) => self.url_with_symbols(value),
            name => self.symbol(names::credential_kind(name).unwrap_or(OTHER), value),
        }
    }
}
