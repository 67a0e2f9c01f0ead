//! One request with its response, as a log has them.

use std::{borrow::Cow, cell::OnceCell};

use serde_json::Value;

use crate::{
    logs::sse,
    protocol::json,
    transcript::{
        Headers, HttpRequest,
        secrets::{REDACTED, names::is_redaction},
    },
};

pub const SESSION_ID: &str = "mcp-session-id";

/// Any other header of a response may be private, and no rule reads it.
const RESPONSE_HEADERS: [&str; 5] = ["content-type", SESSION_ID, "www-authenticate", "location", "dpop-nonce"];

pub struct Logged<'a> {
    pub ms: Option<u64>,
    pub method: String,
    pub url: String,
    pub request: Part<'a>,
    /// `None` if no response came.
    pub status: Option<u16>,
    pub response: Part<'a>,
}

/// A request or a response.
pub struct Part<'a> {
    /// The line of its body, or else of its beginning.
    pub line: u64,
    /// Each name stands once.
    pub headers: Vec<(Cow<'a, str>, Cow<'a, str>)>,
    /// Also empty if the log does not have it.
    pub body: Vec<u8>,
    /// What the log says of the body apart from the headers, which it may have dropped.
    pub media_type: Option<String>,
    pub parsed: OnceCell<Value>,
}

impl<'a> Part<'a> {
    /// The values of a repeated header are joined with commas, as HTTP has it.
    pub fn new(line: u64, headers: impl Iterator<Item = (Cow<'a, str>, Cow<'a, str>)>, body: Vec<u8>) -> Part<'a> {
        let mut headers: Vec<_> = headers.collect();
        // HTTP/2's pseudo-headers begin with a colon.
        headers.retain(|(name, _)| !name.starts_with(':'));
        let mut index = 0;
        while index < headers.len() {
            match headers[..index].iter().position(|(name, _)| name.eq_ignore_ascii_case(&headers[index].0)) {
                Some(first) => {
                    let (_, value) = headers.remove(index);
                    headers[first].1.to_mut().extend(["\n", &value]);
                }
                None => index += 1,
            }
        }
        for (_, value) in &mut headers {
            join_lines(value);
        }
        Part { line, headers, body, media_type: None, parsed: OnceCell::new() }
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| &**value)
    }

    pub fn content_type(&self) -> Option<&str> {
        self.header("content-type").or(self.media_type.as_deref())
    }

    fn has_type(&self, wanted: &str) -> bool {
        self.content_type()
            .and_then(|label| label.get(..wanted.len()))
            .is_some_and(|it| it.eq_ignore_ascii_case(wanted))
    }

    pub fn is_event_stream(&self) -> bool {
        self.has_type("text/event-stream")
    }

    pub fn is_form(&self) -> bool {
        self.has_type("application/x-www-form-urlencoded")
    }

    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.body)
    }

    pub fn contains(&self, text: &str) -> bool {
        memchr::memmem::find(&self.body, text.as_bytes()).is_some()
    }

    /// The body, or null if it is not JSON.
    pub fn json(&self) -> &Value {
        self.parsed.get_or_init(|| json::read(&self.body).map(|document| document.value).unwrap_or_default())
    }
}

/// Browsers put the values of a repeated header on lines of one value. Logs also have a header twice that was sent once,
/// so values that are all the same count as one.
fn join_lines(value: &mut Cow<str>) {
    if let Some((first, rest)) = value.split_once(',')
        && rest.split(',').all(|other| other.trim() == first)
    {
        *value = first.to_owned().into();
    }
    if value.contains('\n') {
        let mut lines: Vec<&str> = Vec::new();
        for line in value.lines().map(str::trim) {
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
        *value = lines.join(", ").into();
    }
}

/// Once an exporter has redacted a session's id, no id in the log can be compared with another.
pub fn settle_redacted_sessions(exchanges: &mut [Logged]) {
    let is_redacted = |part: &Part| part.header(SESSION_ID).is_some_and(is_redaction);
    if !exchanges.iter().any(|exchange| is_redacted(&exchange.request) || is_redacted(&exchange.response)) {
        return;
    }
    let parts = exchanges.iter_mut().flat_map(|exchange| [&mut exchange.request, &mut exchange.response]);
    for (_, id) in parts.flat_map(|part| &mut part.headers).filter(|(name, _)| name.eq_ignore_ascii_case(SESSION_ID)) {
        *id = REDACTED.into();
    }
}

/// A URL's scheme and authority, and its path and query.
pub fn origin_and_target(url: &str) -> (&str, &str) {
    let authority = url.find("://").map_or(0, |index| index + 3);
    url.split_at(url[authority..].find(['/', '?']).map_or(url.len(), |index| authority + index))
}

pub fn without_query(url: &str) -> &str {
    url.split(['?', '#']).next().unwrap_or(url)
}

impl Logged<'_> {
    /// The JSON-RPC messages in the request.
    pub fn messages(&self) -> &[Value] {
        if !self.request.contains("\"jsonrpc\"") && !self.request.contains("\"method\"") {
            return &[];
        }
        match self.request.json() {
            Value::Array(batch) => batch,
            single => std::slice::from_ref(single),
        }
    }

    pub fn head(&self) -> HttpRequest {
        let (origin, target) = origin_and_target(&self.url);
        let mut head = HttpRequest::new(&self.method, target);
        for (name, value) in &self.request.headers {
            head.headers.insert(name.to_ascii_lowercase(), value.to_string());
        }
        // HTTP/2 has no Host header, and a log that `fetch` wrote does not show it.
        if head.header("host").is_none() {
            head.add_header("host", origin.rsplit(['/', '@']).next().unwrap_or_default());
        }
        head
    }

    pub fn response_headers(&self) -> Headers {
        let kept = |name: &str| Some((name.to_owned(), self.response.header(name)?.to_owned()));
        RESPONSE_HEADERS.into_iter().filter_map(kept).collect()
    }

    /// What the response's body holds that may be the server's messages.
    pub fn server_frames(&self) -> Vec<Vec<u8>> {
        if !self.response.is_event_stream() {
            return Vec::from_iter(Some(self.response.body.clone()).filter(|body| !body.is_empty()));
        }
        let mut events = sse::events(&self.response.text());
        events.retain(|event| matches!(&*event.name, "" | "message"));
        events.into_iter().map(|event| event.data.into_bytes()).collect()
    }
}
