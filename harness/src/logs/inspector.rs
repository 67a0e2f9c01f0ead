//! The MCP Inspector's two exports: lists of its `MessageEntry` and of its `FetchRequestEntry`.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, de::IgnoredAny};
use serde_json::{Value, value::RawValue};

use super::{
    bare::sender_of_method,
    gaps::{Gaps, Place},
    http::{Logged, Part},
    source::Document,
    time,
};
use crate::{
    protocol::{Kind, Message, Side, message::INITIALIZED},
    transcript::Frame,
};

pub enum Export {
    Protocol,
    Network,
}

/// A request with its response, or a message that stands alone.
#[derive(Deserialize)]
struct MessageEntry<'a> {
    timestamp: String,
    /// Older versions have none.
    origin: Option<Origin>,
    #[serde(borrow)]
    message: &'a RawValue,
    #[serde(borrow)]
    response: Option<&'a RawValue>,
    /// Milliseconds from the request to the response.
    duration: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Origin {
    Client,
    Server,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct FetchEntry<'a> {
    timestamp: String,
    method: String,
    url: String,
    request_headers: BTreeMap<String, String>,
    #[serde(borrow)]
    request_body: Option<&'a RawValue>,
    response_status: Option<u16>,
    response_headers: Option<BTreeMap<String, String>>,
    /// Absent for the stream of a GET.
    #[serde(borrow)]
    response_body: Option<&'a RawValue>,
}

pub fn recognise(document: &Document) -> Result<Option<Export>> {
    if !document.is_list() {
        return Ok(None);
    }
    let entries: Vec<&RawValue> = document.parse()?;
    let first = entries.first().map(|first| document.parse_part::<BTreeMap<String, IgnoredAny>>(first));
    Ok(match first {
        Some(Ok(keys)) if keys.contains_key("requestHeaders") => Some(Export::Network),
        Some(Ok(keys)) if keys.contains_key("direction") && keys.contains_key("message") => Some(Export::Protocol),
        _ => None,
    })
}

pub fn read_protocol(document: &Document, gaps: &mut Gaps) -> Result<()> {
    let mut entries: Vec<MessageEntry> = document.parse()?;
    time::sort(&mut entries, |entry| time::parse(&entry.timestamp));
    let mut messages = Vec::new();
    for entry in entries {
        let ms = time::parse(&entry.timestamp);
        let place = Place { line: document.line_of(entry.message), ms, connection: 0 };
        let message: Value = document.parse_part(entry.message)?;
        let sender = match entry.origin {
            Some(Origin::Client) => Some(Side::Client),
            Some(Origin::Server) => Some(Side::Server),
            None => sender_of_method(message.method()),
        };
        messages.push((place, sender, message));
        if let Some(response) = entry.response {
            let ms = ms.map(|ms| ms.saturating_add(entry.duration.unwrap_or_default() as u64));
            let place = Place { line: document.line_of(response), ms, connection: 0 };
            let responder = sender.map(|side| if side == Side::Client { Side::Server } else { Side::Client });
            messages.push((place, responder, document.parse_part(response)?));
        }
    }
    time::sort(&mut messages, |(place, ..)| place.ms);
    let mut awaits_initialized = false;
    for (place, sender, message) in messages {
        if sender == Some(Side::Client) && message.kind() != Kind::Response && message.method() != "ping" {
            // The Inspector exports its pinned and its unpinned messages apart, so this one may be in the other file.
            if awaits_initialized && message.method() != INITIALIZED {
                gaps.unreadable(place, Side::Client, b"");
            }
            awaits_initialized = message.method() == "initialize";
        }
        match sender {
            // The export is indented, which the message was not.
            Some(from) => gaps.frame(place, Frame::new(from, message.to_string().into_bytes()))?,
            None => gaps.unknown_sender(place),
        }
    }
    Ok(())
}

pub fn exchanges(document: &Document) -> Result<Vec<Logged<'static>>> {
    let mut exchanges = Vec::new();
    for raw in document.parse::<Vec<&RawValue>>()? {
        let entry: FetchEntry = document.parse_part(raw)?;
        let part = |headers: BTreeMap<String, String>, body: Option<&RawValue>| -> Result<Part<'static>> {
            let text: String = body.map(|body| document.parse_part(body)).transpose()?.unwrap_or_default();
            let line = document.line_of(body.unwrap_or(raw));
            Ok(Part::new(line, headers.into_iter().map(|(name, value)| (name.into(), value.into())), text.into_bytes()))
        };
        exchanges.push(Logged {
            ms: time::parse(&entry.timestamp),
            method: entry.method,
            url: entry.url,
            request: part(entry.request_headers, entry.request_body)?,
            status: entry.response_status,
            response: part(entry.response_headers.unwrap_or_default(), entry.response_body)?,
        });
    }
    Ok(exchanges)
}
