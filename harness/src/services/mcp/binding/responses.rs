//! The HTTP responses of the MCP endpoint that are not complete. Both HTTP transports use it.

use std::collections::HashMap;

use super::{Context, End, HALF_A_MESSAGE, Origin, Received, Response};
use crate::{
    boundary::{Coding, Output},
    protocol::{Message, json},
    services::{
        amendment::{Amendment, amend_headers},
        mcp::Habit,
    },
    transcript::{Event, Framing, Headers, HttpRequest, HttpResponse, Link, LinkChange},
};

#[derive(Default)]
pub struct OpenResponses(HashMap<Link, OpenResponse>);

struct OpenResponse {
    session: usize,
    /// Its head has been sent, and its body is an event stream.
    streaming: bool,
    /// The server's content codings that the request accepts, best first.
    codings: Vec<Coding>,
    /// How its acknowledgement differs from an empty 202.
    acknowledgement: Amendment,
}

impl OpenResponses {
    pub fn open(&mut self, origin: Origin, head: &HttpRequest, body: &[u8], context: &Context) {
        let codings = context.options.setup.compression.iter().flat_map(|it| it.accepted_by(head)).collect();
        let acknowledgement = acknowledgement(body, context).unwrap_or_default();
        self.0
            .insert(origin.link, OpenResponse { session: origin.session, streaming: false, codings, acknowledgement });
    }

    pub fn is_open(&self, link: Link) -> bool {
        self.0.contains_key(&link)
    }

    /// Whether the client waits for the head of this response.
    pub fn is_unanswered(&self, link: Link) -> bool {
        self.0.get(&link).is_some_and(|response| !response.streaming)
    }

    /// Sends a whole response with an empty body, unless the response has begun.
    pub fn send_empty(&mut self, to: Origin, status: u16, context: &mut Context) {
        let headers = if status == 202 { context.options.setup.headers.empty.clone() } else { Headers::new() };
        self.send_raw(to, Response { headers, ..Response::empty(status) }, context);
    }

    /// Tells the client that its POST has arrived, unless the response has begun.
    pub fn acknowledge(&mut self, to: Origin, context: &mut Context) {
        let Some(open) = self.0.get(&to.link) else { return };
        let headers = context.options.setup.headers.empty.clone();
        let response = open.acknowledgement.apply(HttpResponse { status: 202, headers, body: String::new() });
        self.send_raw(to, response.into(), context);
    }

    /// Sends a whole response with no message in it, unless the response has begun.
    pub fn send_raw(&mut self, to: Origin, response: Response, context: &mut Context) {
        if self.is_unanswered(to.link) {
            self.0.remove(&to.link);
            send_head(to, response.status, response.headers, Some(response.raw_body.into()), context);
        }
    }

    /// Sends a whole response with a JSON-RPC message as its body, unless the response has begun.
    pub fn send_json(&mut self, to: Origin, status: u16, headers: Headers, text: String, context: &mut Context) {
        if !self.is_unanswered(to.link) {
            return;
        }
        let coding = self.0.remove(&to.link).and_then(|response| response.codings.first().copied());
        let setup = &context.options.setup;
        let mut headers = all_headers("application/json", &setup.headers.json, headers);
        if status == 200 && setup.compression.as_ref().is_some_and(|it| text.len() >= it.min_bytes) {
            encode(to, coding, &mut headers, context);
        }
        if status == 200 && context.has_given_cuts(to.session) {
            send_head(to, status, headers, None, context);
            context.write(to, &[text], &Framing::default(), &Framing::default());
            return context.out.output(to.link, Output::End);
        }
        context.record_message(to, &text, None);
        send_head(to, status, headers, Some(text.into()), context);
    }

    /// Makes the response an event stream, unless it has begun.
    pub fn begin_stream(&mut self, to: Origin, headers: Headers, context: &mut Context) {
        if let Some(response) = self.0.get_mut(&to.link).filter(|response| !response.streaming) {
            response.streaming = true;
            let setup = &context.options.setup;
            let mut headers = all_headers("text/event-stream", &setup.headers.stream, headers);
            if setup.compression.as_ref().is_some_and(|it| it.streams) {
                encode(to, response.codings.iter().copied().find(|it| it.can_stream()), &mut headers, context);
            }
            send_head(to, 200, headers, None, context);
            if context.options.setup.has(Habit::ByteOrderMark) {
                context.out.output(to.link, Output::Bytes("\u{feff}".into()));
            }
        }
    }

    pub fn end_stream(&mut self, link: Link, context: &mut Context) {
        self.0.remove(&link);
        context.out.output(link, Output::End);
    }

    /// Ends a response before its time.
    pub fn cut_short(&mut self, channel: Origin, end: End, context: &mut Context) {
        context.record_change(channel, end.as_change());
        context.sessions[channel.session].link.take_if(|link| *link == channel.link);
        if end == End::Orderly {
            return self.end_stream(channel.link, context);
        }
        if !self.is_unanswered(channel.link) {
            context.out.output(channel.link, Output::Bytes(format!("event: message\ndata: {HALF_A_MESSAGE}").into()));
        }
        self.0.remove(&channel.link);
        context.out.output(channel.link, Output::Crash);
    }

    /// The client has hung up on a response.
    pub fn closed(&mut self, link: Link, context: &mut Context) -> Received {
        let of_stream = context.sessions.position(|session| session.link == Some(link));
        if let Some(session) = of_stream {
            context.sessions[session].link = None;
        }
        match self.0.remove(&link).map(|response| response.session).or(of_stream) {
            Some(session) => context.record_change(Origin { link, session }, LinkChange::Closed),
            None => Received::Nothing,
        }
    }
}

/// What the case has the server answer to a POST with this body, in place of an empty 202.
fn acknowledgement(body: &[u8], context: &Context) -> Option<Amendment> {
    let by_method = Some(&context.options.setup.answers.acknowledgements).filter(|all| !all.is_empty())?;
    let message = json::read(body).ok()?.value;
    by_method.get(if message.method().is_empty() { "response" } else { message.method() }).cloned()
}

/// The response's `own` headers replace those that the server `usually` sends.
fn all_headers(content_type: &str, usually: &Headers, own: Headers) -> Headers {
    let mut headers = Headers::from([("content-type".to_owned(), content_type.to_owned())]);
    headers.extend(usually.clone());
    headers.extend(own);
    headers
}

/// Has the body of the response that is about to begin compressed.
fn encode(to: Origin, coding: Option<Coding>, headers: &mut Headers, context: &mut Context) {
    let (Some(coding), Some(compression)) = (coding, &context.options.setup.compression) else { return };
    headers.insert("content-encoding".to_owned(), coding.name().to_owned());
    headers.extend(compression.headers.clone());
    context.out.output(to.link, Output::Encode(coding));
}

fn send_head(to: Origin, status: u16, mut headers: Headers, body: Option<Vec<u8>>, context: &mut Context) {
    let Origin { link, session } = to;
    amend_headers(&mut headers, &context.options.setup.headers.all);
    match context.session_id(session) {
        Some(id) => headers.values_mut().for_each(|value| *value = value.replace("{session}", &id)),
        None => headers.retain(|_, value| !value.contains("{session}")),
    }
    context.record(Event::HttpResponse { link, session, status, headers: headers.clone(), session_id: None });
    context.out.output(link, Output::Respond { status, headers, body });
}
