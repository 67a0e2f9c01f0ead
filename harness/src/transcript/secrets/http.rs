//! Secrets in headers, URLs, forms and JSON bodies.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::Value;

use super::{REDACTED, SHORTEST_SEARCHED, Secrets, names, symbol::is_hidden};
use crate::{
    protocol::oauth::{Address, BROWSER_PATH, Form, form_decode},
    transcript::{Exchange, Headers, HttpRequest},
};

/// All that a form's reader would take for something else. A symbol stays readable.
const FORM_SYNTAX: &AsciiSet = &CONTROLS.add(b'&').add(b'+').add(b'%').add(b'#');

impl Secrets {
    pub(super) fn hide_exchange(&mut self, exchange: &mut Exchange) {
        // Elsewhere, the first half of Basic credentials is a person's name.
        if Form::parse(&exchange.body).has("grant_type")
            && let Some(header) = exchange.request.headers.get_mut("authorization")
            && let Some((scheme, credentials)) = header.split_once(' ')
            && scheme.eq_ignore_ascii_case("basic")
        {
            *header = format!("{scheme} {}", self.basic(credentials.trim()));
        }
        self.hide_request(&mut exchange.request);
        let holds_urls = exchange.request.path == BROWSER_PATH;
        exchange.body = self.hidden_body(&exchange.body, holds_urls);
        self.hide_headers(&mut exchange.response.headers);
        exchange.response.body = self.hidden_body(&exchange.response.body, holds_urls);
    }

    pub(super) fn hide_request(&mut self, request: &mut HttpRequest) {
        request.query = self.hidden_form(&request.query);
        self.hide_headers(&mut request.headers);
        // At an HTTP+SSE endpoint it is the session's id, as `Mcp-Session-Id` is. Elsewhere it may be a login's.
        if let Some((path, session)) = request.path.split_once("?session=")
            && !path.ends_with("/messages")
            && session.len() >= SHORTEST_SEARCHED
        {
            request.path = format!("{path}?session={REDACTED}");
        }
        self.scrub(&mut request.path);
    }

    /// A step sees only the parts of a request that its pattern names.
    pub(super) fn hide_seen_request(&mut self, request: &mut Value) {
        if let Some(Value::String(query)) = request.get_mut("query") {
            *query = self.hidden_form(query);
        }
        for (name, value) in request.get_mut("headers").and_then(Value::as_object_mut).into_iter().flatten() {
            *value = self.hidden_header(name, value.as_str().unwrap_or_default()).into();
        }
    }

    pub(super) fn hide_headers(&mut self, headers: &mut Headers) {
        for (name, value) in headers.iter_mut().filter(|(name, _)| !names::is_harmless_header(name)) {
            *value = self.hidden_header(&name.to_ascii_lowercase(), value);
        }
        // A harmless header may repeat a credential, as a challenge does that quotes the token which it refuses.
        for (_, value) in headers.iter_mut().filter(|(name, _)| names::is_harmless_header(name)) {
            self.scrub(value);
        }
    }

    fn hidden_header(&mut self, name: &str, value: &str) -> String {
        match (name, value.split_once(' ')) {
            _ if names::is_harmless_header(name) => value.to_owned(),
            ("location", _) => self.hidden_url(value),
            ("dpop", _) => self.jwt("proof", value),
            (_, Some((scheme, credential))) if name.ends_with("authorization") && names::is_scheme(scheme) => {
                format!("{scheme} {}", self.symbol("token", credential.trim()))
            }
            _ => self.hidden_value(name, value),
        }
    }

    /// Keeps the scheme, host and path, and shows that there was more.
    pub(super) fn hidden_url(&mut self, url: &str) -> String {
        let (url, fragment) = url.split_once('#').map_or((url, None), |(url, fragment)| (url, Some(fragment)));
        let (base, query) = url.split_once('?').map_or((url, None), |(base, query)| (base, Some(query)));
        let mut hidden = base.to_owned();
        if let Some((scheme, rest)) = base.split_once("://")
            && let Some(at) = rest.split('/').next().and_then(|authority| authority.rfind('@'))
        {
            hidden = format!("{scheme}://redacted{}", &rest[at..]);
        }
        self.scrub(&mut hidden);
        if let Some(query) = query {
            hidden = format!("{hidden}?{}", self.hidden_form(query));
        }
        if let Some(fragment) = fragment {
            hidden = format!("{hidden}#{}", self.hidden_form(fragment));
        }
        hidden
    }

    /// A query, or a body in the same form. A part with no `=` may be a credential as a whole.
    fn hidden_form(&mut self, form: &str) -> String {
        let mut parts = Vec::new();
        for part in form.split('&').filter(|part| !part.is_empty()) {
            let Some((name, value)) = part.split_once('=').filter(|(name, _)| names::is_name(name)) else {
                parts.push(REDACTED.to_owned());
                continue;
            };
            let hidden = self.hidden_value(name, &form_decode(value));
            parts.push(format!("{name}={}", utf8_percent_encode(&hidden, FORM_SYNTAX)));
        }
        parts.join("&")
    }

    fn hidden_body(&mut self, body: &str, may_be_url: bool) -> String {
        if may_be_url && Address::of(body.trim()).is_some() {
            return self.hidden_url(body.trim());
        }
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
        match (name.as_str(), names::credential_kind(&name)) {
            _ if is_hidden(value) => value.to_owned(),
            ("code_verifier", _) => self.verifier(value),
            ("client_assertion", _) => self.jwt("assertion", value),
            _ if names::is_harmless(&name) => self.hidden_url(value),
            (_, Some(kind)) => self.symbol(kind, value),
            (_, None) => self.names.get(value).map_or_else(|| REDACTED.to_owned(), |name| format!("<{name}>")),
        }
    }
}
