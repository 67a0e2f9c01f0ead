//! Streamable HTTP: each message is a POST, and its response is JSON or an event stream.

use super::{
    Binding, Context, End, Origin, Received, Response, client_frame, event_stream, holds_messages,
    responses::OpenResponses, resumption::Resumption,
};
use crate::{
    boundary::{Output, Wire},
    protocol::{Message, Revision, json, message::DISCOVER},
    services::mcp::{Habit, session::Sessions},
    transcript::{Event, Exchange, Frame, Headers, HttpRequest, HttpResponse, Link},
};

const SESSION_ID: &str = "mcp-session-id";

/// A session id has mixed case and punctuation, which careless code would fold, cut or escape.
const ID_START: &str = "Proctor.";
const ID_END: &str = "+aB/c=~";

#[derive(Default)]
pub struct StreamableHttp {
    responses: OpenResponses,
    resumption: Resumption,
    /// What every GET gets in place of a lasting stream.
    status_of_get: Option<u16>,
}

/// The `session_prefix` of the server that issued this id.
pub fn prefix_in_session_id(id: &str) -> Option<&str> {
    Some(id.strip_prefix(ID_START)?.strip_suffix(ID_END)?.trim_end_matches(|c: char| c.is_ascii_digit()))
}

/// The id of a session, if the server has issued one.
fn session_id(session: usize, context: &Context) -> Option<String> {
    let has_sessions = context.sessions[session].revision.is_some_and(Revision::has_sessions);
    if !has_sessions || context.options.setup.has(Habit::NoSession) {
        return None;
    }
    let number = format!("{}{session}", context.options.session_prefix);
    Some(match &context.options.setup.session_id {
        Some(form) => form.replace("{n}", &number),
        None => format!("{ID_START}{number}{ID_END}"),
    })
}

fn session_headers(session: usize, context: &Context) -> Headers {
    session_id(session, context).map(|id| (SESSION_ID.to_owned(), id)).into_iter().collect()
}

/// A request with no id or a wrong one is taken for the latest session's, so that only the id is wrong with it.
fn session_of(head: &HttpRequest, body: &[u8], context: &mut Context) -> usize {
    let value = json::read(body).map(|document| document.value).unwrap_or_default();
    if value.get(0).unwrap_or(&value).method() == "initialize" {
        return context.sessions.open();
    }
    let latest = context.sessions.latest();
    let Some(id) = head.header(SESSION_ID) else { return latest };
    (0..=latest).find(|session| session_id(*session, context).as_deref() == Some(id)).unwrap_or(latest)
}

/// The opening request is spared, so that a client which stops at a redirect has been heard.
fn is_redirected(head: &HttpRequest, body: &[u8], context: &Context) -> bool {
    if !context.options.setup.has(Habit::Redirect) || head.method != "POST" || head.bare_path().ends_with('/') {
        return false;
    }
    !json::read(body).is_ok_and(|document| matches!(document.value.method(), "initialize" | DISCOVER))
}

/// The server does not read the body, so what it holds is not recorded as a message.
fn redirect(link: Link, request: HttpRequest, context: &mut Context) -> Received {
    let location = |base_path: &str| Headers::from([("location".to_owned(), format!("{base_path}{}/", request.path))]);
    let headers = location(&context.options.base_path);
    let response = HttpResponse { status: 307, headers: location(""), body: String::new() };
    context.record(Event::Exchange(Box::new(Exchange { link, request, body: String::new(), response })));
    context.out.output(link, Output::Respond { status: 307, headers, body: Some(Vec::new()) });
    Received::Nothing
}

impl StreamableHttp {
    fn request(&mut self, link: Link, head: HttpRequest, body: Vec<u8>, context: &mut Context) -> Received {
        let origin = Origin { link, session: session_of(&head, &body, context) };
        self.responses.open(origin);
        if holds_messages(&head, &body) {
            return Received::Frame(Frame { http: Some(head), ..client_frame(origin, body) });
        }
        let session = &context.sessions[origin.session];
        let has_sessions = session.revision.is_some_and(Revision::has_sessions);
        let expired = session.expired;
        let last_id = head.header("last-event-id").map(String::from);
        let resumes = last_id.is_some();
        // A server without sessions has no GET stream, so a request for one is wrong whenever it comes.
        let background = head.method == "GET" && !resumes && !context.options.watches_get && !session.is_modern();
        let method = head.method.clone();
        let received = context.record_request(origin, head, background);
        let setup = &context.options.setup;
        match method.as_str() {
            _ if expired => self.responses.send_empty(origin, 404, context),
            "GET" if let Some(status) = self.status_of_get => self.turn_away(origin, status, context),
            "GET" if has_sessions && let Some(id) = last_id.filter(|id| !self.resumption.is_id_of_get_stream(id)) => {
                self.resume(origin, &id, context);
            }
            "GET" if has_sessions && !setup.has(Habit::NoGet) => {
                context.sessions[origin.session].link = Some(link);
                self.responses.begin_stream(origin, session_headers(origin.session, context), context);
            }
            "DELETE" if has_sessions && !setup.has(Habit::NoDelete) => {
                context.sessions[origin.session].deleted = true;
                self.responses.send_empty(origin, 200, context);
            }
            _ => self.responses.send_empty(origin, 405, context),
        }
        received
    }

    fn resume(&mut self, origin: Origin, last_id: &str, context: &mut Context) {
        let Some((post, waiting)) = self.resumption.resume(last_id, origin.link, |link| self.responses.is_open(link))
        else {
            return self.responses.send_empty(origin, 405, context);
        };
        self.responses.begin_stream(origin, session_headers(origin.session, context), context);
        if let Some(text) = waiting {
            self.respond(
                Origin { link: post, ..origin },
                Response { text: Some(text), ..Response::empty(200) },
                context,
            );
        }
    }

    /// With 200, the GET gets an event stream that ends at once.
    fn turn_away(&mut self, origin: Origin, status: u16, context: &mut Context) {
        if status != 200 {
            return self.responses.send_empty(origin, status, context);
        }
        self.responses.begin_stream(origin, session_headers(origin.session, context), context);
        self.responses.end_stream(origin.link, context);
    }

    fn send_events(&mut self, to: Origin, texts: &[String], context: &mut Context) {
        if !context.shows(Habit::EventIds, to.session) {
            return event_stream::send(to, texts, context);
        }
        // With the last three, fields that came first would go to another event than the message's.
        let habits = [Habit::IdsLast, Habit::OtherEvents, Habit::Comments, Habit::EmptyEvents];
        if habits.into_iter().any(|habit| context.shows(habit, to.session)) {
            for text in texts.chunks(1) {
                let fields = self.resumption.next_fields(to, context);
                event_stream::send_with_fields(to, text, &fields, context);
            }
            return;
        }
        let fields = self.resumption.next_fields(to, context);
        context.out.output(to.link, Output::Bytes(fields.into()));
        event_stream::send(to, texts, context);
    }

    /// Begins the event stream of a POST, unless its response has begun.
    fn open_stream(&mut self, post: Origin, context: &mut Context) {
        if !self.responses.is_unanswered(post.link) {
            return;
        }
        self.responses.begin_stream(post, session_headers(post.session, context), context);
        if context.options.setup.has(Habit::Priming) {
            let event = self.resumption.next_fields(post, context) + "data: \n\n";
            context.out.output(post.link, Output::Bytes(event.into()));
        }
    }
}

impl Binding for StreamableHttp {
    fn serves(&self, path: &str) -> bool {
        matches!(path, "/mcp" | "/mcp/")
    }

    fn receive(&mut self, link: Link, event: Wire, context: &mut Context) -> Received {
        match event {
            Wire::Request { head, body } if is_redirected(&head, &body, context) => redirect(link, head, context),
            Wire::Request { head, body } => self.request(link, head, body, context),
            Wire::Closed => self.responses.closed(link, context),
            _ => Received::Nothing,
        }
    }

    fn acknowledge(&mut self, origin: Origin, context: &mut Context) {
        self.responses.send_empty(origin, 202, context);
    }

    fn hold(&mut self, origin: Origin, streamed: bool, context: &mut Context) {
        if streamed {
            self.open_stream(origin, context);
        }
    }

    fn channel(&self, inside: Option<Origin>, sessions: &Sessions) -> Option<Origin> {
        match inside {
            Some(post) => Some(self.resumption.follow(post)).filter(|stream| self.responses.is_open(stream.link)),
            None => Some(Origin { link: sessions[sessions.main].link?, session: sessions.main }),
        }
    }

    fn send(&mut self, channel: Origin, texts: &[String], context: &mut Context) {
        self.open_stream(channel, context);
        self.send_events(channel, texts, context);
    }

    fn respond(&mut self, origin: Origin, response: Response, context: &mut Context) {
        let to = self.resumption.follow(origin);
        let Some(text) = response.text else {
            self.resumption.forget(origin.link);
            return self.responses.send_raw(to, response, context);
        };
        let mut headers = if response.status == 200 { session_headers(to.session, context) } else { Headers::new() };
        headers.extend(response.headers);
        if self.responses.is_unanswered(to.link) && !response.streamed {
            self.responses.send_json(to, response.status, headers, text, context);
        } else if self.responses.is_open(to.link) {
            self.responses.begin_stream(to, headers, context);
            self.send_events(to, &[text], context);
            if !context.options.setup.has(Habit::OpenStreams) {
                self.responses.end_stream(to.link, context);
            }
        } else {
            return self.resumption.keep_response(origin.link, text);
        }
        self.resumption.forget(origin.link);
    }

    fn disconnect(&mut self, channel: Origin, end: End, context: &mut Context) -> bool {
        if end == End::Orderly {
            self.open_stream(channel, context);
        }
        self.responses.cut_short(channel, end, context);
        self.resumption.can_resume(channel.link)
    }

    fn answer_gets_with(&mut self, status: u16) {
        self.status_of_get = Some(status);
    }
}
