//! What a client sent, picked out of a transcript for tests to assert on.

use serde_json::Value;

use crate::{
    protocol::Side,
    transcript::{Entry, Event, Frame, HttpRequest, What},
};

pub struct Traffic<'a>(pub &'a [Entry]);

impl Traffic<'_> {
    pub fn frames(&self) -> impl Iterator<Item = &Frame> {
        self.0.iter().filter_map(|entry| match &entry.what {
            What::Frame(frame) if frame.from == Side::Client => Some(frame),
            _ => None,
        })
    }

    /// The frames that are JSON.
    pub fn messages(&self) -> impl Iterator<Item = Value> {
        self.frames().filter_map(|frame| serde_json::from_slice(&frame.bytes).ok())
    }

    /// The requests or notifications with this method.
    pub fn all(&self, method: &str) -> Vec<Value> {
        self.messages().filter(|message| message["method"] == method).collect()
    }

    /// The first of them, or null.
    pub fn first(&self, method: &str) -> Value {
        self.all(method).into_iter().next().unwrap_or_default()
    }

    /// The first result that lists roots, or null.
    pub fn roots_result(&self) -> Value {
        let mut results = self.messages().map(|message| message["result"].clone());
        results.find(|result| result["roots"].is_array()).unwrap_or_default()
    }

    /// The URIs in that result.
    pub fn root_uris(&self) -> Vec<String> {
        let result = self.roots_result();
        let roots = result["roots"].as_array().into_iter().flatten();
        roots.filter_map(|root| root["uri"].as_str()).map(String::from).collect()
    }

    /// The heads of its HTTP requests, with or without a message.
    pub fn http_requests(&self) -> impl Iterator<Item = &HttpRequest> {
        self.0.iter().filter_map(|entry| match &entry.what {
            What::Frame(frame) => frame.http.as_ref(),
            What::Event(Event::HttpRequest { request, .. }) => Some(request),
            What::Event(_) => None,
        })
    }
}
