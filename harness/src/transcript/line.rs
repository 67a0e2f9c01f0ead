//! One entry as one line of JSON. The plain form `{"from":…,"message":…}` is a line with nothing else in it.

use std::{
    borrow::Cow,
    io::{self, Write},
};

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{ClientId, Entry, Event, Frame, Framing, HttpRequest, Link, Peers, ServerId, What};
use crate::{decode, protocol::Side, text};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Line<'a> {
    #[serde(deserialize_with = "milliseconds", skip_serializing_if = "Option::is_none")]
    ms: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    peer: ClientId,
    /// Left out if it has the same number as the client.
    #[serde(deserialize_with = "server_number", skip_serializing_if = "Option::is_none")]
    server: Option<ServerId>,
    #[serde(borrow, skip_serializing_if = "Option::is_none")]
    from: Option<Cow<'a, str>>,
    /// The bytes exactly, in the first of these three forms that can hold them.
    #[serde(borrow, deserialize_with = "even_null", skip_serializing_if = "Option::is_none")]
    message: Option<&'a RawValue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    base64: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    conversation: usize,
    #[serde(skip_serializing_if = "is_default")]
    link: Link,
    #[serde(skip_serializing_if = "Option::is_none")]
    http: Option<Cow<'a, HttpRequest>>,
    #[serde(skip_serializing_if = "is_default")]
    intended: bool,
    #[serde(skip_serializing_if = "is_default")]
    unterminated: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    framing: Option<Box<Framing>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proctor: Option<Cow<'a, Event>>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn milliseconds<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<u64>, D::Error> {
    Ok(Option::<f64>::deserialize(deserializer)?.map(|ms| ms as u64))
}

/// Someone's own log may have a server's name under this key, which is ignored like any unknown key.
fn server_number<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<ServerId>, D::Error> {
    Ok(ServerId::deserialize(serde_json::Value::deserialize(deserializer)?).ok())
}

fn even_null<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<&'de RawValue>, D::Error> {
    Deserialize::deserialize(deserializer).map(Some)
}

pub fn write_line(output: &mut dyn Write, entry: &Entry) -> io::Result<()> {
    let Peers { client, server } = entry.peers;
    let server = (entry.peers != client.with_own_server()).then_some(server);
    let mut line = Line { ms: entry.ms, peer: client, server, ..Line::default() };
    match &entry.what {
        What::Event(event) => line.proctor = Some(Cow::Borrowed(event)),
        What::Frame(frame) => {
            line.from = Some(if frame.from == Side::Client { "client" } else { "server" }.into());
            line.conversation = frame.session;
            line.link = frame.link;
            line.intended = frame.intended;
            line.unterminated = frame.unterminated;
            line.framing = frame.framing.clone();
            line.http = frame.http.as_ref().map(Cow::Borrowed);
            match str::from_utf8(&frame.bytes) {
                Err(_) => line.base64 = Some(BASE64_STANDARD.encode(&frame.bytes)),
                Ok(text) => match serde_json::from_str::<&RawValue>(text) {
                    Ok(raw) if raw.get() == text && !text.contains(['\n', '\r']) && !text.starts_with('"') => {
                        line.message = Some(raw)
                    }
                    _ => line.text = Some(text.into()),
                },
            }
        }
    }
    serde_json::to_writer(&mut *output, &line)?;
    output.write_all(b"\n")
}

/// Why a line is not an entry.
#[derive(Debug, PartialEq)]
pub struct BadLine {
    pub cause: String,
    /// It could be the beginning of one.
    pub unfinished: bool,
    /// It was evidently meant to be one.
    pub resembles_entry: bool,
}

pub fn read_line(bytes: &[u8]) -> Result<Entry, BadLine> {
    let bad = |cause: String| BadLine { cause, unfinished: false, resembles_entry: resembles_entry(bytes) };
    let text = str::from_utf8(bytes).map_err(|error| BadLine {
        unfinished: error.error_len().is_none(),
        ..bad(format!("byte {} is not valid UTF-8", error.valid_up_to() + 1))
    })?;
    if !text.trim_start().starts_with('{') {
        return Err(bad(format!("expected one JSON object on each line, like {EXAMPLE}")));
    }
    let line: Line = decode::from_text(text).map_err(|mistake| BadLine {
        unfinished: mistake.unfinished,
        ..bad(format!("{} at column {}", mistake.cause, mistake.column))
    })?;
    let what = match (line.proctor, line.from) {
        (Some(event), _) => What::Event(event.into_owned()),
        (None, None) => return Err(bad(missing("from", text))),
        (None, Some(from)) => {
            let from = match from.trim() {
                name if name.eq_ignore_ascii_case("client") => Side::Client,
                name if name.eq_ignore_ascii_case("server") => Side::Server,
                name => {
                    let (name, hint) = (text::shorten(name, 40), text::suggestion(name, ["client", "server"]));
                    return Err(bad(format!("`from` must be \"client\" or \"server\", not \"{name}\"{hint}")));
                }
            };
            let bytes = match (line.message, line.text, line.base64) {
                (Some(raw), ..) if raw.get().starts_with("\"{") => {
                    return Err(bad("`message` is a string; give the JSON itself, or call the key `text`".to_owned()));
                }
                (Some(raw), ..) => raw.get().into(),
                (_, Some(text), _) => text.into_owned().into_bytes(),
                (.., Some(encoded)) => {
                    BASE64_STANDARD.decode(encoded).map_err(|error| bad(format!("`base64`: {error}")))?
                }
                _ => return Err(bad(missing("message", text))),
            };
            What::Frame(Frame {
                from,
                bytes,
                session: line.conversation,
                link: line.link,
                http: line.http.map(Cow::into_owned),
                intended: line.intended,
                unterminated: line.unterminated,
                framing: line.framing,
            })
        }
    };
    let own = line.peer.with_own_server();
    Ok(Entry { ms: line.ms, peers: Peers { server: line.server.unwrap_or(own.server), ..own }, what })
}

const EXAMPLE: &str = r#"{"from":"client","message":{…}}"#;

/// Says why `line` has no value for `key`.
fn missing(key: &str, line: &str) -> String {
    let members: serde_json::Map<_, _> = serde_json::from_str(line).unwrap_or_default();
    if members.contains_key(key) {
        return format!("`{key}` is null; a line looks like {EXAMPLE}");
    }
    match members.keys().find(|present| !text::suggestion(present, [key]).is_empty()) {
        Some(typo) => format!("unknown key `{typo}`; did you mean `{key}`?"),
        None => format!("`{key}` is missing; a line looks like {EXAMPLE}"),
    }
}

/// Whether `line` opens an object, and has a key or a value that marks an entry or ends before it could have one.
fn resembles_entry(line: &[u8]) -> bool {
    const MARKS: [&str; 5] = [r#""from""#, r#""proctor""#, r#""client""#, r#""server""#, r#""jsonrpc""#];
    let line = String::from_utf8_lossy(line).to_lowercase();
    line.starts_with('{') && (MARKS.iter().any(|mark| line.contains(mark)) || !line.contains('}'))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(br#"{"a": 1,"a":2}"#)]
    #[case(b"null")]
    #[case(b" {}\r")]
    #[case(b"{\n}")]
    #[case(b"\xff{")]
    #[case(b"")]
    fn bytes_survive_exactly(#[case] bytes: &[u8]) {
        let entry = Entry {
            ms: Some(3),
            peers: ClientId::OTHER.with_own_server(),
            what: What::Frame(Frame::new(Side::Client, bytes.into())),
        };
        let mut line = Vec::new();
        write_line(&mut line, &entry).unwrap();
        assert_eq!(line.iter().filter(|byte| **byte == b'\n').count(), 1);
        assert_eq!(read_line(&line), Ok(entry));
    }

    #[rstest]
    #[case(r#"{"from":"client","mesage":{}}"#, "unknown key `mesage`; did you mean `message`?")]
    #[case(
        r#"{"from":"clint","message":{}}"#,
        r#"`from` must be "client" or "server", not "clint"; did you mean `client`?"#
    )]
    #[case(r#"{"jsonrpc":"2.0"}"#, r#"`from` is missing; a line looks like {"from":"client","message":{…}}"#)]
    #[case(r#"{"from":null,"message":{}}"#, r#"`from` is null; a line looks like {"from":"client","message":{…}}"#)]
    #[case(r#"{"ms":"soon"}"#, r#"`ms`: expected a number, not string "soon" at column 12"#)]
    #[case(
        r#"{"conversation":"a"}"#,
        r#"`conversation`: expected a whole number, 0 or more, not string "a" at column 19"#
    )]
    fn mistakes_are_named(#[case] line: &str, #[case] cause: &str) {
        assert_eq!(read_line(line.as_bytes()).unwrap_err().cause, cause);
    }
}
