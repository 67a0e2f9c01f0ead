//! Detects a cancellation that was sent after the client had the response, in records without an adapter.

use std::{collections::VecDeque, rc::Rc};

use super::{TARGET, target};
use crate::{conversation::Position, rules::prelude::*, transcript::Peers};

const TOO_LATE: &str = "it cancelled a request that the server had already answered";

/// A cancellation that comes sooner than this after the answer has crossed with it.
const CROSSING_MS: u64 = 20;

/// A client has read an answer after this long, however busy it is.
const READING_MS: u64 = 1000;

/// A request that is answered within this time cannot have been cancelled by a user or a timeout.
const PROMPT_MS: u64 = 100;

/// Answered requests that are remembered.
const RECENT_ANSWERS: usize = 64;

/// The client's latest requests that the server has answered.
#[derive(Default)]
pub struct Answered {
    recent: VecDeque<AnsweredRequest>,
    /// One of them has been cancelled too late to have crossed with its answer.
    has_late_cancellation: bool,
}

struct AnsweredRequest {
    id: Id,
    answer: Position,
    was_prompt: bool,
}

impl Answered {
    /// The request that `message` cancels, and how long ago it was answered, unless the two may have crossed.
    fn cancelled_late(&self, message: &Value, view: &View<'_>) -> Option<(&AnsweredRequest, u64)> {
        let target = target(message)?;
        if view.session.client_requests.open.contains(&target) {
            return None;
        }
        let request = self.recent.iter().rfind(|request| request.id == target)?;
        let ms = view.ms_since(request.answer)?;
        if ms < CROSSING_MS { None } else { Some((request, ms)) }
    }
}

impl State for Answered {
    fn after_checks(&mut self, fact: &Fact<'_>, view: &View<'_>, _: &mut Remarks) {
        match fact {
            // A call goes on after `input_required` and after a task is made, so the client may think it is in progress.
            Fact::ServerResponse(exchange) if is_final(&exchange.response["result"]) => {
                if self.recent.len() == RECENT_ANSWERS {
                    self.recent.pop_front();
                }
                let was_prompt = view.ms_since(exchange.request.position).is_some_and(|ms| ms <= PROMPT_MS);
                self.recent.push_back(AnsweredRequest { id: exchange.request.id(), answer: view.position, was_prompt });
            }
            Fact::Notification(message) if self.cancelled_late(message, view).is_some() => {
                self.has_late_cancellation = true;
                self.recent.retain(|request| Some(&request.id) != target(message).as_ref());
            }
            _ => {}
        }
    }
}

fn is_final(result: &Value) -> bool {
    result.get("task").is_none() && result.get("resultType").is_none_or(|kind| kind == "complete")
}

/// Without an adapter or a model, only the time shows that the client had the answer. Someone else's log has no exact times.
pub fn only_in_flight(message: &Value, context: &Context) -> RuleOutcome {
    let Some(target) = target(message) else { return NotTriggered };
    if context.record.shows_application || context.record.may_be_partial {
        return NotTriggered;
    }
    // A probe that was slow to start may be given up, and `initialize` has a rule of its own.
    let is_initialize = context.session.handshake.request.as_ref().is_some_and(|request| request.id() == target);
    if is_initialize || context.session.revision.is_none() {
        return NotTriggered;
    }
    if context.session.client_requests.open.contains(&target) {
        return Kept;
    }
    let found = breach(TOO_LATE).at(TARGET);
    let host = context.state::<Host>();
    if host.has_model {
        let is_used = host.call.as_ref().is_some_and(|call| call.id == target && call.has_reached_model);
        return if is_used { Broken(found) } else { NotTriggered };
    }
    let answered = context.state::<Answered>();
    let Some((request, ms)) = answered.cancelled_late(message, context) else { return NotTriggered };
    if ms >= READING_MS || answered.has_late_cancellation {
        return Broken(found);
    }
    Broken(if request.was_prompt { found.warning() } else { found.note() })
}

/// What a host's model has been given. That shows, without the clock, that the host had an answer.
#[derive(Default)]
pub struct Host {
    has_model: bool,
    /// The latest call that was answered with a text.
    call: Option<AnsweredCall>,
}

struct AnsweredCall {
    peers: Peers,
    id: Id,
    text: String,
    has_reached_model: bool,
    cancellation: Option<Rc<Recorded>>,
}

impl AnsweredCall {
    fn is_given_in(&self, event: &Event) -> bool {
        let Event::Model(request) = event else { return false };
        request.result.as_ref().is_some_and(|result| result.has_text(&self.text))
    }
}

impl State for Host {
    fn after_checks(&mut self, fact: &Fact<'_>, view: &View<'_>, _: &mut Remarks) {
        let peers = view.connection.peers;
        self.has_model |= matches!(fact, Fact::Event(Event::Model(_)));
        match (fact, &mut self.call) {
            (Fact::ServerResponse(exchange), _) if self.has_model => {
                if let Some(text) = exchange.response["result"]["content"][0]["text"].as_str() {
                    let (id, text) = (exchange.request.id(), text.to_owned());
                    self.call = Some(AnsweredCall { peers, id, text, has_reached_model: false, cancellation: None });
                }
            }
            (Fact::Event(event), Some(call)) => call.has_reached_model |= call.is_given_in(event),
            (Fact::Notification(message), Some(call))
                if call.peers == peers && target(message).as_ref() == Some(&call.id) =>
            {
                call.cancellation = Some(Rc::clone(message));
            }
            _ => {}
        }
    }
}

/// If the host gives its model the result of a call that it cancelled, it had that result when it cancelled.
pub fn result_of_cancelled_call(event: &Event, context: &Context) -> RuleOutcome {
    let Some(call) = &context.state::<Host>().call else { return NotTriggered };
    match &call.cancellation {
        Some(cancellation) if call.is_given_in(event) => Broken(breach(TOO_LATE).about(cancellation).at(TARGET)),
        _ => NotTriggered,
    }
}
