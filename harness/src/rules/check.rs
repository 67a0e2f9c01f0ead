//! When a rule looks at the conversation, and what it can conclude.

use std::rc::Rc;

use serde_json::{Map, Value};

use super::state::Context;
use crate::{
    conversation::{
        Answer, ClientFrame, EndpointRequest, Fact, Pairing, Position, Recorded, Retry, Returned, ServerRequest,
        ServerResponse,
    },
    outcome::{HttpPart, Severity},
    protocol::{Message, schema::Violation},
    transcript::Event,
};

/// What a check makes of one fact.
pub enum RuleOutcome {
    /// The rule's situation did not arise, or the record cannot show whether it was kept.
    NotTriggered,
    /// The client had the occasion to break the rule, and did not.
    Kept,
    Broken(Breach),
}

type Test<T> = fn(&T, &Context) -> RuleOutcome;

/// A way in which a rule is decided. A check sees the conversation and the areas' states as they were before its fact.
pub enum Check {
    /// The bytes of each frame of the client's. Only the first breach counts.
    OnFrame(Test<ClientFrame>),
    /// Each HTTP request for the MCP endpoint.
    OnHttp(fn(&EndpointRequest, &Context) -> RuleOutcome),
    /// Each message of the client's. Only the first breach counts, and then what the message holds is not judged.
    OnEnvelope(Test<Value>),
    OnRequest(Test<Value>),
    OnNotification(Test<Value>),
    /// Each call that follows an `input_required` result. Only the first breach counts.
    OnRetry(Test<Retry>),
    /// Each response of the client's, and how it pairs with the server's requests. Only the first breach counts.
    OnResponse(fn(&Value, &Pairing, &Context) -> RuleOutcome),
    /// Each answer to a legitimate request for this method, as a response or in `inputResponses`.
    OnAnswer(&'static str, Test<Answer>),
    /// Each answer to this method that has a result, whether or not the server had the right to ask.
    OnResult(&'static str, Test<Answer>),
    /// The `_meta` of each request, notification and result of the client's. A breach points from there.
    OnMeta(Test<Map<String, Value>>),
    /// Each response of the server's, with its request. A breach points into the request.
    OnServerResponse(Test<ServerResponse>),
    /// Each entry that is no frame: a command, a link's change, the head of a response, an exchange for another path.
    OnEvent(Test<Event>),
    /// The end of each command of the application's.
    OnReturn(fn(&Returned, &Context) -> RuleOutcome),
    /// The server's answer to `initialize`.
    OnHandshake(fn(&Context) -> RuleOutcome),
    /// The end of each session.
    OnEnd(fn(&Context) -> RuleOutcome),
    /// At each of these moments, what an area's own state has made of the fact.
    OnOwnFact(&'static [Hook], Box<dyn Fn(&Context) -> RuleOutcome + Send + Sync>),
    /// Broken by a schema violation at a place that it `covers`, unless an earlier rule covers that too. Kept by a
    /// value in which such a place `is_present` and valid.
    Shape {
        covers: fn(&Place) -> bool,
        is_present: fn(&Validated) -> bool,
    },
    /// Schema violations at these places are dropped, since other checks say better what is wrong.
    Exempt(fn(&Place) -> bool),
    /// Broken when such a request goes unanswered, unless an earlier rule covers it too. Kept when one is answered.
    Silence(fn(&ServerRequest) -> bool),
    /// Decided by the steps of the cases that name it.
    ByStep,
    /// Decided by the judge itself, from how a case went.
    ByJudge,
}

/// The moment at which a check runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hook {
    Frame,
    Http,
    Envelope,
    Request,
    Notification,
    Retry,
    Response,
    Answer,
    Result,
    Meta,
    ServerResponse,
    Event,
    Return,
    Handshake,
    End,
    Shape,
    Silence,
    /// This one is the last.
    Never,
}

impl Hook {
    pub const COUNT: usize = Hook::Never as usize + 1;

    /// Whether one fault would break several of its rules, so that only the first is reported.
    pub fn stops_at_first_breach(self) -> bool {
        matches!(self, Hook::Frame | Hook::Envelope | Hook::Retry | Hook::Response)
    }
}

impl Check {
    pub fn hooks(&self) -> &'static [Hook] {
        match self {
            Check::OnFrame(_) => &[Hook::Frame],
            Check::OnHttp(_) => &[Hook::Http],
            Check::OnEnvelope(_) => &[Hook::Envelope],
            Check::OnRequest(_) => &[Hook::Request],
            Check::OnNotification(_) => &[Hook::Notification],
            Check::OnRetry(_) => &[Hook::Retry],
            Check::OnResponse(_) => &[Hook::Response],
            Check::OnAnswer(..) => &[Hook::Answer],
            Check::OnResult(..) => &[Hook::Result],
            Check::OnMeta(_) => &[Hook::Meta],
            Check::OnServerResponse(_) => &[Hook::ServerResponse],
            Check::OnEvent(_) => &[Hook::Event],
            Check::OnReturn(_) => &[Hook::Return],
            Check::OnHandshake(_) => &[Hook::Handshake],
            Check::OnEnd(_) => &[Hook::End],
            Check::OnOwnFact(hooks, _) => hooks,
            Check::Shape { .. } | Check::Exempt(_) => &[Hook::Shape],
            Check::Silence(_) => &[Hook::Silence],
            Check::ByStep | Check::ByJudge => &[Hook::Never],
        }
    }

    pub fn run(&self, fact: &Fact<'_>, context: &Context<'_>) -> RuleOutcome {
        match (self, fact) {
            (Check::OnFrame(test), Fact::ClientFrame(frame)) => test(frame, context),
            (Check::OnHttp(test), Fact::Http(request)) => test(request, context),
            (Check::OnEnvelope(test), Fact::ClientMessage(message))
            | (Check::OnRequest(test), Fact::Request(message))
            | (Check::OnNotification(test), Fact::Notification(message)) => test(message, context),
            (Check::OnRetry(test), Fact::Retry(retry)) => test(retry, context),
            (Check::OnResponse(test), Fact::Response(response, pairing)) => test(response, pairing, context),
            (Check::OnAnswer(method, test) | Check::OnResult(method, test), Fact::Answer(answer))
                if *method == answer.method() =>
            {
                test(answer, context)
            }
            (Check::OnServerResponse(test), Fact::ServerResponse(response)) => test(response, context),
            (Check::OnEvent(test), Fact::Event(event)) => test(event, context),
            (Check::OnReturn(test), Fact::Return(returned)) => test(returned, context),
            (Check::OnHandshake(test), Fact::Handshake) | (Check::OnEnd(test), Fact::SessionEnd) => test(context),
            (Check::OnOwnFact(_, test), _) => test(context),
            _ => RuleOutcome::NotTriggered,
        }
    }
}

/// A request, a notification or the result of an answer that was held to its schema.
pub struct Validated<'a> {
    pub method: &'a str,
    pub is_answer: bool,
    pub value: &'a Value,
}

impl Validated<'_> {
    /// Whether it is the result of an answer to `method`.
    pub fn answers(&self, method: &str) -> bool {
        self.is_answer && self.method == method
    }

    /// Whether it is a message of the client's own with this key in its `_meta`.
    pub fn has_meta(&self, key: &str) -> bool {
        !self.is_answer && self.value.meta().get(key).is_some()
    }
}

/// Where a schema was violated.
pub struct Place<'a> {
    pub method: &'a str,
    /// The pointer starts at the result of an answer, not at a message of the client's own.
    pub in_answer: bool,
    pub pointer: &'a str,
    /// The value is a string, as it should be, and only its `format` is wrong.
    pub is_format: bool,
}

impl<'a> Place<'a> {
    pub fn of(validated: &Validated<'a>, violation: &'a Violation) -> Place<'a> {
        Place {
            method: validated.method,
            in_answer: validated.is_answer,
            pointer: &violation.pointer,
            is_format: violation.format,
        }
    }

    /// Whether it lies in the answer to `method`.
    pub fn answers(&self, method: &str) -> bool {
        self.in_answer && self.method == method
    }

    /// Whether it lies at or below `pointer` in a message of the client's own.
    pub fn under(&self, pointer: &str) -> bool {
        !self.in_answer
            && self.pointer.strip_prefix(pointer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }

    /// Whether it lies at or below this `_meta` key of the specification's, and perhaps a pointer after it.
    pub fn under_meta(&self, name: &str) -> bool {
        self.under(&format!("/params/_meta/io.modelcontextprotocol~1{name}"))
    }
}

/// How a rule was broken.
pub struct Breach {
    pub message: String,
    /// The offending value, from the root of the message.
    pub pointer: String,
    /// It weighs no more than this, whatever the rule's level.
    pub at_most: Severity,
    /// The offending message, if it is not the one that the check was shown.
    pub about: Option<Rc<Recorded>>,
    /// The offending part of the HTTP exchange, if it is not the message.
    pub http: Option<HttpPart>,
}

pub fn breach(message: impl Into<String>) -> Breach {
    Breach { message: message.into(), pointer: String::new(), at_most: Severity::Fail, about: None, http: None }
}

/// For a rule whose situation has arisen: it is kept if the condition holds, and broken if not.
pub fn require(holds: bool, describe: impl FnOnce() -> Breach) -> RuleOutcome {
    if holds { RuleOutcome::Kept } else { RuleOutcome::Broken(describe()) }
}

/// For a check that only gathers evidence, where something else finds the breach.
pub fn kept_if(has_evidence: bool) -> RuleOutcome {
    if has_evidence { RuleOutcome::Kept } else { RuleOutcome::NotTriggered }
}

impl Breach {
    pub fn at(self, pointer: impl Into<String>) -> Breach {
        Breach { pointer: pointer.into(), ..self }
    }

    pub fn about(self, message: &Rc<Recorded>) -> Breach {
        Breach { about: Some(message.clone()), ..self }
    }

    pub fn in_http(self, part: HttpPart) -> Breach {
        Breach { http: Some(part), ..self }
    }

    /// It is about this header, which may be missing.
    pub fn in_header(self, name: &str) -> Breach {
        self.in_http(HttpPart::Header(name.to_ascii_lowercase()))
    }

    pub fn warning(self) -> Breach {
        Breach { at_most: self.at_most.min(Severity::Warn), ..self }
    }

    pub fn note(self) -> Breach {
        Breach { at_most: Severity::Note, ..self }
    }

    /// Where the offending message stands, or else `here`.
    pub fn position(&self, here: Position) -> Position {
        self.about.as_ref().map_or(here, |message| message.position)
    }
}
