//! The HTTP+SSE transport of 2024-11-05: each GET stream is a session, and names the path that messages are posted to.

use super::{
    Binding, Context, End, Origin, Received, Response, client_frame, event_stream, holds_messages,
    responses::OpenResponses,
};
use crate::{
    boundary::{Output, Wire},
    services::mcp::{Habit, Options, session::Sessions, wire::amended},
    transcript::{Event, Frame, Headers, HttpRequest, Link},
};

/// It has a query, since clients that rebuild the URL tend to lose one.
const ENDPOINT: &str = "/messages?session=";
const ESCAPES: &str = ".a%2Bb%26c%20d+e%3D";

#[derive(Default)]
pub struct HttpSse {
    responses: OpenResponses,
}

/// The `session_prefix` of the server whose endpoint `path` is.
pub fn prefix_in_path(path: &str) -> Option<&str> {
    Some(path.strip_prefix(ENDPOINT)?.trim_end_matches(ESCAPES).trim_end_matches(|c: char| c.is_ascii_digit()))
}

fn endpoint(session: usize, context: &Context) -> String {
    let escapes = if context.options.setup.has(Habit::EscapedEndpoint) { ESCAPES } else { "" };
    format!("{ENDPOINT}{}{session}{escapes}", context.options.session_prefix)
}

impl HttpSse {
    fn request(&mut self, link: Link, head: HttpRequest, body: Vec<u8>, context: &mut Context) -> Received {
        let opens_stream = head.method == "GET" && head.bare_path() != "/messages";
        let latest = context.sessions.latest();
        let named = (0..=latest).find(|session| head.path == endpoint(*session, context));
        let session = if opens_stream { context.sessions.open() } else { named.unwrap_or(latest) };
        let origin = Origin { link, session };
        self.responses.open(origin, &head, &body, context);
        if holds_messages(&head, &body) {
            return Received::Frame(Frame { http: Some(head), ..client_frame(origin, body) });
        }
        let background = head.method == "GET" && !context.options.watches_get;
        let Options { setup, base_path, .. } = context.options;
        let url_start = match head.header("host") {
            Some(host) if setup.has(Habit::AbsoluteEndpoint) => format!("http://{host}{base_path}/"),
            _ if setup.has(Habit::RelativeEndpoint) => String::new(),
            _ => format!("{base_path}/"),
        };
        let received = context.record_request(origin, head, background);
        if opens_stream && setup.answers.get.is_some() {
            self.responses.send_raw(origin, amended(200, &setup.answers.get).into(), context);
        } else if opens_stream {
            self.announce_endpoint(origin, &url_start, context);
        } else {
            self.responses.send_empty(origin, 405, context);
        }
        received
    }

    fn announce_endpoint(&mut self, stream: Origin, url_start: &str, context: &mut Context) {
        context.sessions[stream.session].link = Some(stream.link);
        self.responses.begin_stream(stream, Headers::new(), context);
        let path = endpoint(stream.session, context);
        let event = format!("event: endpoint\ndata: {url_start}{}\n\n", path.trim_start_matches('/'));
        context.record(Event::Endpoint { session: stream.session, path });
        context.out.output(stream.link, Output::Bytes(event.into()));
    }
}

impl Binding for HttpSse {
    fn serves(&self, path: &str) -> bool {
        matches!(path, "/sse" | "/sse/" | "/messages")
    }

    fn receive(&mut self, link: Link, event: Wire, context: &mut Context) -> Received {
        match event {
            Wire::Request { head, body } => self.request(link, head, body, context),
            Wire::Closed => {
                if let Some(session) = context.sessions.position(|session| session.link == Some(link)) {
                    context.sessions[session].ended = true;
                }
                self.responses.closed(link, context)
            }
            _ => Received::Nothing,
        }
    }

    /// A POST that comes before any stream is from a client that tries Streamable HTTP first.
    fn refusal(&self, origin: Origin, sessions: &Sessions) -> Option<u16> {
        sessions[origin.session].link.is_none().then_some(405)
    }

    fn acknowledge(&mut self, origin: Origin, context: &mut Context) {
        self.responses.acknowledge(origin, context);
    }

    /// The answer will come on the event stream, and a client may send nothing more until its POST is over.
    fn hold(&mut self, origin: Origin, _streamed: bool, context: &mut Context) {
        if context.sessions[origin.session].link.is_some() {
            self.acknowledge(origin, context);
        }
    }

    fn channel(&self, inside: Option<Origin>, sessions: &Sessions) -> Option<Origin> {
        let session = inside.map_or(sessions.main, |origin| origin.session);
        Some(Origin { link: sessions[session].link?, session })
    }

    fn send(&mut self, channel: Origin, texts: &[String], context: &mut Context) {
        event_stream::send(channel, texts, context);
    }

    fn respond(&mut self, origin: Origin, mut response: Response, context: &mut Context) {
        match (response.text.take(), self.channel(Some(origin), context.sessions)) {
            (Some(text), Some(stream)) => {
                self.acknowledge(origin, context);
                event_stream::send(stream, &[text], context);
            }
            (Some(text), None) => self.responses.send_json(origin, response.status, response.headers, text, context),
            (None, _) => self.responses.send_raw(origin, response, context),
        }
    }

    fn disconnect(&mut self, channel: Origin, end: End, context: &mut Context) -> bool {
        self.responses.cut_short(channel, end, context);
        // The stream is the session, so its endpoint is gone too.
        let session = &mut context.sessions[channel.session];
        session.ended = true;
        session.expired = true;
        false
    }
}
