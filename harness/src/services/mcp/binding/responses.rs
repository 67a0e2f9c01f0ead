//! The HTTP responses of the MCP endpoint that are not complete. Both HTTP transports use it.

use std::collections::HashMap;

use super::{Context, End, HALF_A_MESSAGE, Origin, Received, Response};
use crate::{
    boundary::Output,
    services::mcp::Habit,
    transcript::{Event, Framing, Headers, Link, LinkChange},
};

#[derive(Default)]
pub struct OpenResponses(HashMap<Link, OpenResponse>);

struct OpenResponse {
    session: usize,
    /// Its head has been sent, and its body is an event stream.
    streaming: bool,
}

impl OpenResponses {
    pub fn open(&mut self, origin: Origin) {
        self.0.insert(origin.link, OpenResponse { session: origin.session, streaming: false });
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
        self.0.remove(&to.link);
        let headers = all_headers("application/json", &context.options.setup.headers.json, headers);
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
        if self.is_unanswered(to.link) {
            self.0.insert(to.link, OpenResponse { session: to.session, streaming: true });
            let headers = all_headers("text/event-stream", &context.options.setup.headers.stream, headers);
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

/// The response's `own` headers replace those that the server `usually` sends.
fn all_headers(content_type: &str, usually: &Headers, own: Headers) -> Headers {
    let mut headers = Headers::from([("content-type".to_owned(), content_type.to_owned())]);
    headers.extend(usually.clone());
    headers.extend(own);
    headers
}

fn send_head(to: Origin, status: u16, headers: Headers, body: Option<Vec<u8>>, context: &mut Context) {
    let Origin { link, session } = to;
    context.record(Event::HttpResponse { link, session, status, headers: headers.clone(), session_id: None });
    context.out.output(link, Output::Respond { status, headers, body });
}
