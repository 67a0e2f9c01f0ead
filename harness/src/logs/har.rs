//! HAR 1.2, as browsers and debugging proxies save it.

use anyhow::Result;
use base64::{Engine, prelude::BASE64_STANDARD};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{
    http::{Logged, Part},
    source::Document,
    time,
};

#[derive(Deserialize)]
struct Har<'a> {
    #[serde(borrow)]
    log: Option<Log<'a>>,
}

#[derive(Deserialize)]
struct Log<'a> {
    #[serde(borrow)]
    entries: Vec<HarEntry<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct HarEntry<'a> {
    started_date_time: Option<String>,
    #[serde(borrow)]
    request: &'a RawValue,
    #[serde(borrow)]
    response: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Request<'a> {
    method: String,
    url: String,
    #[serde(default)]
    headers: Vec<Header>,
    #[serde(borrow)]
    post_data: Option<Content<'a>>,
    body_size: Option<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Response<'a> {
    /// 0 or -1 if no response came.
    status: Option<i32>,
    headers: Vec<Header>,
    #[serde(borrow)]
    content: Option<Content<'a>>,
}

#[derive(Deserialize)]
struct Header {
    name: String,
    value: String,
}

#[derive(Deserialize)]
struct Content<'a> {
    #[serde(borrow)]
    text: Option<&'a RawValue>,
    encoding: Option<String>,
}

/// `None` if the document is not a HAR file.
pub fn exchanges(document: &Document) -> Result<Option<Vec<Logged>>> {
    if document.is_list() {
        return Ok(None);
    }
    let Har { log: Some(log) } = document.parse()? else { return Ok(None) };
    log.entries.into_iter().map(|entry| exchange(document, entry)).collect::<Result<_>>().map(Some)
}

fn exchange(document: &Document, entry: HarEntry) -> Result<Logged> {
    let request: Request = document.parse_part(entry.request)?;
    let response: Response = entry.response.map(|raw| document.parse_part(raw)).transpose()?.unwrap_or_default();
    let line = document.line_of(entry.request);
    let mut sent = part(document, line, request.headers, request.post_data);
    // Firefox, for one, keeps only the beginning of a large body.
    let is_cut = request.body_size.is_some_and(|size| size > sent.body.len() as i64);
    if is_cut && serde_json::from_slice::<&RawValue>(&sent.body).is_err() {
        sent.body.clear();
    }
    let response_line = entry.response.map_or(line, |raw| document.line_of(raw));
    Ok(Logged {
        ms: entry.started_date_time.as_deref().and_then(time::parse),
        method: request.method,
        url: request.url,
        request: sent,
        status: response.status.and_then(|status| u16::try_from(status).ok()).filter(|status| *status != 0),
        response: part(document, response_line, response.headers, response.content),
    })
}

fn part(document: &Document, line: u64, headers: Vec<Header>, content: Option<Content>) -> Part {
    let headers = headers.into_iter().map(|header| (header.name, header.value)).collect();
    let Some(Content { text: Some(text), encoding }) = content else { return Part { line, headers, body: Vec::new() } };
    // A body that cannot be decoded counts as one that was not saved.
    let mut body = serde_json::from_str::<String>(text.get()).unwrap_or_default().into_bytes();
    if encoding.is_some_and(|encoding| encoding.eq_ignore_ascii_case("base64")) {
        body.retain(|byte| !byte.is_ascii_whitespace());
        body = BASE64_STANDARD.decode(body).unwrap_or_default();
    }
    Part { line: document.line_of(text), headers, body }
}
