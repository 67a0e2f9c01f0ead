//! Streamable HTTP: each message is a POST, and its response is JSON or an event stream.

use super::{
    Binding, Context, End, Origin, Received, Response, client_frame, event_stream, holds_messages,
    responses::OpenResponses, resumption::Resumption,
};
use crate::{
    boundary::{Output, Wire},
    protocol::{Message, Revision, json, message::DISCOVER},
    services::mcp::{
        Habit,
        session::Sessions,
        wire::{EventForms, amended},
    },
    transcript::{Event, Exchange, Frame, Headers, HttpRequest, HttpResponse, Link},
};

#[derive(Default)]
pub struct StreamableHttp {
    responses: OpenResponses,
    resumption: Resumption,
    /// What every GET gets in place of a lasting stream.
    status_of_get: Option<u16>,
}

/// The status of the redirect that a request gets, if it gets one. The opening request is spared, so that a client which
/// stops at a redirect has been heard.
fn redirection(head: &HttpRequest, body: &[u8], context: &Context) -> Option<u16> {
    let statuses = [(Habit::Redirect, 307), (Habit::PermanentRedirect, 308)];
    let (_, status) = statuses.into_iter().find(|(habit, _)| context.options.setup.has(*habit))?;
    let is_opening =
        || json::read(body).is_ok_and(|document| matches!(document.value.method(), "initialize" | DISCOVER));
    (head.method == "POST" && !head.bare_path().ends_with('/') && !is_opening()).then_some(status)
}

/// The server does not read the body, so what it holds is not recorded as a message.
fn redirect(link: Link, request: HttpRequest, status: u16, context: &mut Context) -> Received {
    let location = |base_path: &str| Headers::from([("location".to_owned(), format!("{base_path}{}/", request.path))]);
    let headers = location(&context.options.base_path);
    let response = HttpResponse { status, headers: location(""), body: String::new() };
    context.record(Event::Exchange(Box::new(Exchange { link, request, body: String::new(), response })));
    context.out.output(link, Output::Respond { status, headers, body: Some(Vec::new()) });
    Received::Nothing
}

fn is_in_handshake(to: Origin, context: &Context) -> bool {
    let session = &context.sessions[to.session];
    session.has_handshake() && !session.initialized
}

impl StreamableHttp {
    fn request(&mut self, link: Link, head: HttpRequest, body: Vec<u8>, context: &mut Context) -> Received {
        let origin = Origin { link, session: context.session_of(&head, &body) };
        self.responses.open(origin, &head, &body, context);
        if holds_messages(&head, &body) {
            return Received::Frame(Frame { http: Some(head), ..client_frame(origin, body) });
        }
        let session = &context.sessions[origin.session];
        let has_sessions = session.revision.is_some_and(Revision::has_sessions);
        let refusal = context.refusal(&head, origin.session, true);
        let last_id = head.header("last-event-id").map(String::from);
        let resumes = last_id.is_some();
        // A server without sessions has no GET stream, so a request for one is wrong whenever it comes.
        let background = head.method == "GET" && !resumes && !context.options.watches_get && !session.is_modern();
        let method = head.method.clone();
        let received = context.record_request(origin, head, background);
        let setup = &context.options.setup;
        match method.as_str() {
            _ if let Some(refusal) = refusal => self.responses.send_raw(origin, refusal, context),
            "GET" if let Some(status) = self.status_of_get => self.turn_away(origin, status, context),
            "GET" if has_sessions && let Some(id) = last_id.filter(|id| !self.resumption.is_id_of_get_stream(id)) => {
                self.resume(origin, &id, context);
            }
            "GET" if has_sessions && !setup.has(Habit::NoGet) => {
                context.sessions[origin.session].link = Some(link);
                self.responses.begin_stream(origin, context.session_headers(origin.session), context);
                self.write_opening(origin, |forms| &forms.get_opening, context);
            }
            "GET" => self.responses.send_raw(origin, amended(405, &setup.answers.get).into(), context),
            "DELETE" => {
                let ends_session = has_sessions && !setup.has(Habit::NoDelete);
                context.sessions[origin.session].deleted |= ends_session;
                let response = amended(if ends_session { 200 } else { 405 }, &setup.answers.delete);
                self.responses.send_raw(origin, response.into(), context);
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
        self.responses.begin_stream(origin, context.session_headers(origin.session), context);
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
        self.responses.begin_stream(origin, context.session_headers(origin.session), context);
        self.responses.end_stream(origin.link, context);
    }

    /// Writes what the case has a stream begin with.
    fn write_opening(&mut self, to: Origin, form: fn(&EventForms) -> &String, context: &mut Context) {
        let Some(form) = context.options.setup.events.as_ref().map(form).filter(|form| !form.is_empty()) else {
            return;
        };
        let text = self.resumption.fill(form, to, context);
        context.out.output(to.link, Output::Bytes(text.into()));
    }

    fn send_events(&mut self, to: Origin, texts: &[String], context: &mut Context) {
        if let Some(forms) = &context.options.setup.events {
            let form = forms.handshake.as_ref().filter(|_| is_in_handshake(to, context)).unwrap_or(&forms.message);
            for text in texts {
                event_stream::send_in_form(to, text, &self.resumption.fill(form, to, context), context);
            }
            return;
        }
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

    fn begin_stream(&mut self, post: Origin, headers: Headers, context: &mut Context) {
        let has_own_form = context.options.setup.events.as_ref().is_some_and(|forms| forms.handshake.is_some());
        let needs_opening =
            self.responses.is_unanswered(post.link) && !(has_own_form && is_in_handshake(post, context));
        self.responses.begin_stream(post, headers, context);
        if needs_opening {
            self.write_opening(post, |forms| &forms.opening, context);
        }
    }

    /// Begins the event stream of a POST, unless its response has begun.
    fn open_stream(&mut self, post: Origin, context: &mut Context) {
        if !self.responses.is_unanswered(post.link) {
            return;
        }
        self.begin_stream(post, context.session_headers(post.session), context);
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
            Wire::Request { head, body } => match redirection(&head, &body, context) {
                Some(status) => redirect(link, head, status, context),
                None => self.request(link, head, body, context),
            },
            Wire::Closed => self.responses.closed(link, context),
            _ => Received::Nothing,
        }
    }

    fn acknowledge(&mut self, origin: Origin, context: &mut Context) {
        self.responses.acknowledge(origin, context);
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
        let mut headers = if response.status == 200 { context.session_headers(to.session) } else { Headers::new() };
        headers.extend(response.headers);
        if self.responses.is_unanswered(to.link) && !response.streamed {
            self.responses.send_json(to, response.status, headers, text, context);
        } else if self.responses.is_open(to.link) {
            self.begin_stream(to, headers, context);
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
