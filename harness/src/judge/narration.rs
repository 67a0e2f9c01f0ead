//! A transcript as the lines of a report's conversation.

use serde_json::Value;

use crate::{
    outcome::{HttpHead, Line, Speaker},
    protocol::{Side, Transport},
    text::shorten,
    transcript::{
        ClientId, Entry, Event, Exchange, Headers, HttpRequest, Link, Seq, What,
        adapter::{Command, Outcome},
    },
};

/// Characters shown of one line of a conversation.
const LINE: usize = 600;

/// Bytes kept of one message for `show --raw`.
const RAW_BYTES: usize = 16 << 10;

/// The beginning of some bytes, as text.
pub fn quote(bytes: &[u8]) -> String {
    shorten(&String::from_utf8_lossy(&bytes[..bytes.len().min(4 * LINE + 4)]), LINE).into_owned()
}

/// An entry's lines of the conversation. `servers` are the names in the case's heading.
pub fn lines(seq: Seq, entry: &Entry, transport: Transport, servers: &[String]) -> Vec<Line> {
    if let What::Event(Event::Exchange(exchange)) = &entry.what {
        return exchange_lines(seq, exchange);
    }
    let Some((from, text)) = narrate(entry, transport, servers) else { return Vec::new() };
    let mut line = Line::new(seq, from, text);
    match &entry.what {
        What::Frame(frame) => {
            line.http = frame.http.as_ref().map(|request| request_head(frame.link, request));
            line.raw = raw(&frame.bytes, &line.text);
            line.framing = frame.framing.clone();
            line.is_frame = true;
        }
        What::Event(Event::HttpRequest { link, request, .. }) => line.http = Some(request_head(*link, request)),
        What::Event(Event::HttpResponse { link, status, headers, .. }) => {
            line.http = Some(response_head(*link, *status, headers));
        }
        What::Event(_) => {}
    }
    vec![line]
}

/// A request that is not for the MCP endpoint, and its response.
fn exchange_lines(seq: Seq, exchange: &Exchange) -> Vec<Line> {
    let line = |from, head: Box<HttpHead>, body: &str| {
        let text = if body.is_empty() { head.first_line() } else { quote(body.as_bytes()) };
        let raw = if body.is_empty() { None } else { raw(body.as_bytes(), &text) };
        Line {
            party: Some(exchange.oauth_party().unwrap_or("web server").to_owned()),
            http: Some(head),
            raw,
            ..Line::new(seq, from, text)
        }
    };
    let response = &exchange.response;
    vec![
        line(Speaker::Client, request_head(exchange.link, &exchange.request), &exchange.body),
        line(Speaker::Server, response_head(exchange.link, response.status, &response.headers), &response.body),
    ]
}

fn request_head(exchange: Link, request: &HttpRequest) -> Box<HttpHead> {
    let method = request.method.clone();
    let mut path = request.path.clone();
    if !request.query.is_empty() {
        path.push(if path.contains('?') { '&' } else { '?' });
        path += &request.query;
    }
    let path = shorten(&path, LINE).into_owned();
    Box::new(HttpHead { exchange, method, path, status: None, headers: shortened(&request.headers) })
}

fn response_head(exchange: Link, status: u16, headers: &Headers) -> Box<HttpHead> {
    Box::new(HttpHead { exchange, status: Some(status), headers: shortened(headers), ..HttpHead::default() })
}

fn shortened(headers: &Headers) -> Headers {
    headers.iter().map(|(name, value)| (name.clone(), shorten(value, LINE).into_owned())).collect()
}

/// The bytes, unless `text` is exactly them.
fn raw(bytes: &[u8], text: &str) -> Option<String> {
    if bytes == text.as_bytes() {
        return None;
    }
    let mut raw = String::new();
    for chunk in bytes[..bytes.len().min(RAW_BYTES)].utf8_chunks() {
        raw += chunk.valid();
        raw += &chunk.invalid().escape_ascii().to_string();
    }
    if bytes.len() > RAW_BYTES {
        raw += &format!("… ({} bytes in all)", bytes.len());
    }
    Some(raw)
}

/// An entry as a line of the conversation, if it is worth one.
fn narrate(entry: &Entry, transport: Transport, servers: &[String]) -> Option<(Speaker, String)> {
    let (speaker, text) = match &entry.what {
        What::Frame(frame) if frame.from == Side::Client => (Speaker::Client, quote(&frame.bytes)),
        What::Frame(frame) => (Speaker::Server, quote(&frame.bytes)),
        What::Event(event) => match event {
            Event::HttpRequest { link, request, .. } => (Speaker::Client, request_head(*link, request).first_line()),
            Event::HttpResponse { status, .. } => (Speaker::Server, format!("HTTP {status}")),
            Event::Link { change, .. } if change.is_by_server() => {
                (Speaker::Server, change.describe(transport).to_owned())
            }
            Event::Link { change, .. } => (Speaker::Client, change.describe(transport).to_owned()),
            Event::ServerStarted(start) => (Speaker::Client, start.describe()),
            Event::ServerRestarted {} => (Speaker::Server, "restarts".to_owned()),
            Event::Command { command, .. } => (Speaker::Application, describe(command)),
            Event::Reply { outcome: Outcome::Ok(value), .. } if value.as_object().is_some_and(|ok| !ok.is_empty()) => {
                (Speaker::Application, format!("gets {value}"))
            }
            Event::Reply { outcome: Outcome::Error(failure), .. } => {
                (Speaker::Application, format!("gets an error: {}", failure.message))
            }
            Event::Model(request) => (Speaker::Application, request.describe()),
            Event::Step(step) => (Speaker::Harness, super::wording::miss(step.miss()?, step.seen.as_ref())),
            Event::Aborted { cause: text } | Event::Crashed { how: text } => (Speaker::Harness, text.clone()),
            Event::Exited(exit) => (Speaker::Harness, format!("the client {}", exit.how)),
            _ => return None,
        },
    };
    let who = if entry.peers.client == ClientId::FIRST { "" } else { "(other client) " };
    let server = entry.server_name(servers).map(|name| format!("[{name}] ")).unwrap_or_default();
    Some((speaker, format!("{who}{server}{}", shorten(&text, LINE + 1))))
}

fn describe(command: &Command) -> String {
    let uris = |roots: &[crate::transcript::adapter::Root]| {
        Value::from_iter(roots.iter().take(20).map(|root| root.uri.as_str())).to_string()
    };
    match command {
        Command::Connect(connect) if connect.model.is_some() => "connect with a model".to_owned(),
        Command::Connect(connect) => match &connect.roots {
            Some(roots) => format!("connect with roots {}", uris(roots)),
            None => "connect without roots".to_owned(),
        },
        Command::Request(request) => format!("request {} {}", request.method, request.params),
        Command::SetRoots { roots } => format!("set_roots {}", uris(roots)),
        Command::Notification { method, .. } | Command::Callback { method } => format!("waits for {method}"),
        Command::ReadSkill { uri, path: None } => format!("loads the skill {uri}"),
        Command::ReadSkill { uri, path: Some(path) } => format!("reads {path} of the skill {uri}"),
        Command::Subscribe(subscription) => format!("subscribes to {}", subscription.name),
        Command::Event { .. } => "waits for an event".to_owned(),
        other => other.name().to_owned(),
    }
}
