//! HAR 1.2, as browsers and debugging proxies save it.

use std::borrow::Cow;

use anyhow::Result;
use base64::{Engine, prelude::BASE64_STANDARD};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::protocol::oauth::Form;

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
    #[serde(borrow)]
    started_date_time: Option<Cow<'a, str>>,
    #[serde(borrow)]
    request: Request<'a>,
    #[serde(borrow)]
    response: Option<Response<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Request<'a> {
    /// Kept as it was written, since its place gives the request's line.
    #[serde(borrow)]
    method: &'a RawValue,
    url: String,
    #[serde(default, borrow)]
    headers: Vec<Pair<'a>>,
    #[serde(borrow)]
    post_data: Option<Content<'a>>,
    body_size: Option<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Response<'a> {
    /// 0 or -1 if no response came.
    status: Option<i32>,
    #[serde(borrow)]
    headers: Vec<Pair<'a>>,
    #[serde(borrow)]
    content: Option<Content<'a>>,
}

/// A header, or a field of a form.
#[derive(Deserialize)]
struct Pair<'a> {
    #[serde(borrow)]
    name: Cow<'a, str>,
    #[serde(default, borrow)]
    value: Cow<'a, str>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Content<'a> {
    #[serde(borrow)]
    text: Option<&'a RawValue>,
    encoding: Option<String>,
    mime_type: Option<String>,
    /// A posted form may stand here in place of `text`.
    #[serde(borrow)]
    params: Option<Vec<Pair<'a>>>,
}

/// `None` if the document is not a HAR file.
pub fn exchanges<'a>(document: &'a Document) -> Result<Option<Vec<Logged<'a>>>> {
    if document.is_list() {
        return Ok(None);
    }
    let Har { log: Some(log) } = document.parse()? else { return Ok(None) };
    log.entries.into_iter().map(|entry| exchange(document, entry)).collect::<Result<_>>().map(Some)
}

fn exchange<'a>(document: &Document, entry: HarEntry<'a>) -> Result<Logged<'a>> {
    let (request, response) = (entry.request, entry.response.unwrap_or_default());
    let line = document.line_of(request.method);
    let mut sent = part(document, line, request.headers, request.post_data.unwrap_or_default());
    // Firefox, for one, keeps only the beginning of a large body. An exporter that redacts a form changes its size too.
    let is_cut = request.body_size.is_some_and(|size| size > sent.body.len() as i64);
    if is_cut && !sent.is_form() && serde_json::from_slice::<&RawValue>(&sent.body).is_err() {
        sent.body.clear();
    }
    Ok(Logged {
        ms: entry.started_date_time.as_deref().and_then(time::parse),
        method: document.parse_part(request.method)?,
        url: request.url,
        request: sent,
        status: response.status.and_then(|status| u16::try_from(status).ok()).filter(|status| *status != 0),
        response: part(document, line, response.headers, response.content.unwrap_or_default()),
    })
}

fn part<'a>(document: &Document, line: u64, headers: Vec<Pair<'a>>, content: Content) -> Part<'a> {
    // A body that cannot be decoded counts as one that was not saved.
    let text = content.text.and_then(|text| serde_json::from_str::<String>(text.get()).ok());
    let mut body = text.unwrap_or_default().into_bytes();
    if content.encoding.is_some_and(|encoding| encoding.eq_ignore_ascii_case("base64")) {
        body.retain(|byte| !byte.is_ascii_whitespace());
        body = BASE64_STANDARD.decode(body).unwrap_or_default();
    }
    if let (true, Some(fields)) = (body.is_empty(), &content.params) {
        body = form_of(fields).into_bytes();
    }
    let line = content.text.map_or(line, |text| document.line_of(text));
    let headers = headers.into_iter().map(|header| (header.name, header.value));
    Part { media_type: content.mime_type, ..Part::new(line, headers, body) }
}

/// HAR does not say whether the fields are decoded, and programs differ.
fn form_of(fields: &[Pair]) -> String {
    let any_has = |characters: &[char]| fields.iter().any(|field| field.value.contains(characters));
    if any_has(&['%']) && !any_has(&[' ', '/', ':', '&']) {
        return Vec::from_iter(fields.iter().map(|field| format!("{}={}", field.name, field.value))).join("&");
    }
    Form(fields.iter().map(|field| (field.name.to_string(), field.value.to_string())).collect()).encode()
}
