//! Progress: the tokens that a client hands out, and the progress that it reports.

use std::{
    collections::{BTreeSet, HashMap},
    rc::Rc,
};

use super::prelude::*;
use crate::conversation::ServerResponse;

const FLOW: &str = "basic/patterns/progress#progress-flow";
const REPORTED: &str = "/params/progressToken";

pub fn area() -> Area {
    let rules = [
        must("progress/token-type", ALL, FLOW)
            .says("Each `progressToken` from the client is a string or an integer.")
            .check(Shape {
                covers: |place| place.under("/params/_meta/progressToken") || place.under(REPORTED),
                is_present: |message| message.has_meta("progressToken") || message.method == PROGRESS,
            }),
        must("progress/token-unique", ALL, FLOW)
            .says("The client gives each of its open requests a different `progressToken`.")
            .check(OnRequest(token_unique))
            .check(OnServerResponse(token_was_not_shared)),
        must("progress/value-increases", LEGACY, "basic/utilities/progress#progress-flow")
            .says(
                "In the client's `notifications/progress` for one token, each `progress` is greater than the one \
                 before.",
            )
            .check(OnNotification(value_increases)),
        must("progress/only-known-tokens", LEGACY, "basic/utilities/progress#behavior-requirements")
            .says(
                "The client sends `notifications/progress` only with a `progressToken` from one of the server's \
                 requests.",
            )
            .check(OnNotification(only_known_tokens)),
        must("progress/stops-on-completion", LEGACY, "basic/utilities/progress#implementation-notes")
            .says("The client sends no `notifications/progress` for a request that it has already answered.")
            .check(OnNotification(stops_on_completion)),
        must("progress/client-sends-none", MODERN, "schema#ClientNotification")
            .says(
                "From 2026-07-28, the client does not send `notifications/progress`, since the server makes no \
                 requests.",
            )
            .check(OnNotification(sends_none))
            .check(OnEnd(|context| kept_if(context.session.revision.is_some()))),
    ];
    Area::new(rules).state::<Tokens>(Scope::Session)
}

#[derive(Default)]
struct Tokens {
    /// For each token, the ids of the client's requests that have it and are neither answered nor cancelled.
    handed_out: HashMap<Id, BTreeSet<Id>>,
    /// Over HTTP, by the id of such a request: a later one with its token, which may have overtaken its cancellation.
    reused_by: HashMap<Id, Rc<Recorded>>,
    /// The token of each open request of the server's, with the last value that the client reported for it.
    open: HashMap<Id, Option<f64>>,
    /// Those of requests that the client has answered.
    finished: IdSet,
    /// Those of requests whose end is not followed: they were let go unanswered, or became tasks.
    dropped: IdSet,
}

impl Tokens {
    fn take_back(&mut self, request: &Recorded) {
        let Some(token) = token_of(request) else { return };
        let Some(holders) = self.handed_out.get_mut(&token) else { return };
        holders.remove(&request.id());
        if holders.is_empty() {
            self.handed_out.remove(&token);
        }
    }
}

impl State for Tokens {
    fn after_checks(&mut self, fact: &Fact<'_>, view: &View<'_>, _: &mut Remarks) {
        match *fact {
            Fact::Request(request) => {
                let Some(token) = token_of(request) else { return };
                let holders = self.handed_out.entry(token).or_default();
                if let Some(earlier) = holders.last()
                    && !view.is_ordered()
                {
                    self.reused_by.insert(earlier.clone(), request.clone());
                }
                holders.insert(request.id());
            }
            Fact::RequestClosed { from: Side::Client, request, was_answered } => {
                self.take_back(request);
                if !was_answered {
                    self.reused_by.remove(&request.id());
                }
            }
            Fact::ServerResponse(exchange) => drop(self.reused_by.remove(&exchange.request.id())),
            Fact::Notification(message) if message.method() == CANCELLED => {
                let id = Id::of(&message.params()["requestId"]);
                self.reused_by.remove(&id);
                if let Some(request) = view.session.client_requests.open.get(&id) {
                    self.take_back(&request.message);
                }
            }
            Fact::Response(response, Pairing::Answers { request, .. }) if response["result"]["task"].is_object() => {
                let Some(token) = token_of(&request.message) else { return };
                self.dropped.insert(token);
            }
            Fact::ServerMessage(request) if request.kind() == Kind::Request => {
                let Some(token) = token_of(request) else { return };
                self.open.insert(token, None);
            }
            Fact::RequestClosed { from: Side::Server, request, was_answered } => {
                let Some(token) = token_of(request) else { return };
                self.open.remove(&token);
                if was_answered { self.finished.insert(token) } else { self.dropped.insert(token) }
            }
            Fact::Notification(message) => {
                if let Some(last) = reported_token(message).and_then(|token| self.open.get_mut(&token)) {
                    *last = message.params()["progress"].as_f64().or(*last);
                }
            }
            _ => {}
        }
    }
}

fn token_unique(request: &Value, context: &Context) -> RuleOutcome {
    let Some(token) = token_of(request) else { return NotTriggered };
    let handed_out = &context.state::<Tokens>().handed_out;
    if handed_out.is_empty() || !context.sees_both_sides() {
        return NotTriggered;
    }
    if !handed_out.contains_key(&token) {
        return Kept;
    }
    if context.is_ordered() { Broken(shares_token(request)) } else { NotTriggered }
}

/// Over HTTP, it is certain that a request was still open only when it is answered without having been cancelled.
fn token_was_not_shared(exchange: &ServerResponse, context: &Context) -> RuleOutcome {
    match context.state::<Tokens>().reused_by.get(&exchange.request.id()) {
        Some(later) => Broken(shares_token(later).about(later)),
        None => NotTriggered,
    }
}

fn shares_token(request: &Value) -> Breach {
    let shown = brief(&request.meta()["progressToken"]);
    breach(format!("another open request has the progress token {shown}")).at("/params/_meta/progressToken")
}

fn value_increases(message: &Value, context: &Context) -> RuleOutcome {
    let Some(token) = reported_token(message) else { return NotTriggered };
    let Some(&Some(last)) = context.state::<Tokens>().open.get(&token) else { return NotTriggered };
    let Some(now) = message.params()["progress"].as_f64() else { return NotTriggered };
    // Two POSTs can overtake each other, but cannot make a value repeat.
    if now < last && !context.is_ordered() {
        return NotTriggered;
    }
    require(now > last, || breach(format!("it reported progress {now} after {last}")).at("/params/progress"))
}

fn only_known_tokens(message: &Value, context: &Context) -> RuleOutcome {
    let Some(token) = reported_token(message) else { return NotTriggered };
    let Tokens { open, finished, dropped, .. } = context.state();
    if open.contains_key(&token) || finished.contains(&token) || dropped.contains(&token) {
        return Kept;
    }
    if !context.sees_everything() || !finished.is_complete() || !dropped.is_complete() {
        return NotTriggered;
    }
    Broken(breach("it reported progress under a token that the server never gave").at(REPORTED))
}

fn stops_on_completion(message: &Value, context: &Context) -> RuleOutcome {
    let Some(token) = reported_token(message) else { return NotTriggered };
    let tokens = context.state::<Tokens>();
    if !context.is_ordered() {
        return NotTriggered;
    }
    if tokens.open.contains_key(&token) {
        return Kept;
    }
    if !tokens.finished.contains(&token) || tokens.dropped.contains(&token) {
        return NotTriggered;
    }
    Broken(breach("it reported progress after it had answered the request").at(REPORTED))
}

fn sends_none(message: &Value, _: &Context) -> RuleOutcome {
    if message.method() == PROGRESS { Broken(breach("it reported progress").at("/method")) } else { NotTriggered }
}

/// The token under which a request asks for progress.
fn token_of(request: &Value) -> Option<Id> {
    request.meta().get("progressToken").map(Id::of).filter(Id::is_exact)
}

/// The token of a progress notification.
fn reported_token(message: &Value) -> Option<Id> {
    if message.method() != PROGRESS {
        return None;
    }
    message.params().get("progressToken").map(Id::of).filter(Id::is_exact)
}
