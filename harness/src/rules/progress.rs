//! Progress: the tokens that a client hands out, and the progress that it reports.

use std::collections::HashMap;

use super::prelude::*;

const FLOW: &str = "basic/patterns/progress#progress-flow";
const REPORTED: &str = "/params/progressToken";

pub fn area() -> Area {
    let rules = [
        must("progress/token-type", ALL, FLOW).says("A `progressToken` is a string or an integer.").check(Shape {
            covers: |place| place.under("/params/_meta/progressToken") || place.under(REPORTED),
            is_present: |message| message.has_meta("progressToken") || message.method == PROGRESS,
        }),
        must("progress/token-unique", ALL, FLOW)
            .says("No two of a client's open requests share a `progressToken`.")
            .check(OnRequest(token_unique)),
        must("progress/value-increases", LEGACY, "basic/utilities/progress#progress-flow")
            .says("Each progress value for a token is greater than the one before.")
            .check(OnNotification(value_increases)),
        must("progress/only-known-tokens", LEGACY, "basic/utilities/progress#behavior-requirements")
            .says("A client reports progress only under a token from one of the server's requests.")
            .check(OnNotification(only_known_tokens)),
        must("progress/stops-on-completion", LEGACY, "basic/utilities/progress#implementation-notes")
            .says("A client reports no progress for a request that it has answered.")
            .check(OnNotification(stops_on_completion)),
        must("progress/client-sends-none", MODERN, "schema#ClientNotification")
            .says("A client does not send `notifications/progress`, since the server makes no requests.")
            .check(OnNotification(sends_none))
            .check(OnEnd(|context| kept_if(context.session.revision.is_some()))),
    ];
    Area::new(rules).state::<Tokens>(Scope::Session)
}

#[derive(Default)]
struct Tokens {
    /// How many of the client's open requests have each token.
    handed_out: HashMap<Id, usize>,
    /// The token of each open request of the server's, with the last value that the client reported for it.
    open: HashMap<Id, Option<f64>>,
    /// Those of requests that the client has answered.
    finished: IdSet,
    /// Those of requests that were let go unanswered, or that asked for a task.
    dropped: IdSet,
}

impl State for Tokens {
    fn after_checks(&mut self, fact: &Fact<'_>, _: &View<'_>, _: &mut Remarks) {
        match *fact {
            Fact::Request(request) => {
                let Some(token) = token_of(request) else { return };
                *self.handed_out.entry(token).or_default() += 1;
            }
            Fact::RequestClosed { from: Side::Client, request, .. } => {
                let Some(token) = token_of(request) else { return };
                match self.handed_out.get_mut(&token) {
                    Some(count) if *count > 1 => *count -= 1,
                    _ => drop(self.handed_out.remove(&token)),
                }
            }
            Fact::ServerMessage(request) if request.kind() == Kind::Request => {
                let Some(token) = token_of(request) else { return };
                self.open.insert(token, None);
            }
            Fact::RequestClosed { from: Side::Server, request, was_answered } => {
                let Some(token) = token_of(request) else { return };
                self.open.remove(&token);
                // A task goes on after its request has been answered.
                let is_finished = was_answered && request.params().get("task").is_none();
                if is_finished { self.finished.insert(token) } else { self.dropped.insert(token) }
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

fn token_unique(request: &Value, context: &Context) -> Outcome {
    let Some(token) = token_of(request) else { return NotMet };
    let handed_out = &context.state::<Tokens>().handed_out;
    if handed_out.is_empty() || !context.sees_both_sides() {
        return NotMet;
    }
    kept_unless(handed_out.contains_key(&token), || {
        let shown = brief(&request.meta()["progressToken"]);
        breach(format!("another open request has the progress token {shown}")).at("/params/_meta/progressToken")
    })
}

fn value_increases(message: &Value, context: &Context) -> Outcome {
    let Some(token) = reported_token(message) else { return NotMet };
    let Some(&Some(last)) = context.state::<Tokens>().open.get(&token) else { return NotMet };
    let Some(now) = message.params()["progress"].as_f64() else { return NotMet };
    // Two POSTs can overtake each other, but cannot make a value repeat.
    if now < last && !context.is_ordered() {
        return NotMet;
    }
    kept_unless(now <= last, || breach(format!("it reported progress {now} after {last}")).at("/params/progress"))
}

fn only_known_tokens(message: &Value, context: &Context) -> Outcome {
    let Some(token) = reported_token(message) else { return NotMet };
    let Tokens { open, finished, dropped, .. } = context.state();
    if open.contains_key(&token) || finished.contains(&token) || dropped.contains(&token) {
        return Kept;
    }
    if !context.sees_everything() || !finished.is_complete() || !dropped.is_complete() {
        return NotMet;
    }
    Broken(breach("it reported progress under a token that the server never gave").at(REPORTED))
}

fn stops_on_completion(message: &Value, context: &Context) -> Outcome {
    let Some(token) = reported_token(message) else { return NotMet };
    let tokens = context.state::<Tokens>();
    if !context.is_ordered() {
        return NotMet;
    }
    if tokens.open.contains_key(&token) {
        return Kept;
    }
    if !tokens.finished.contains(&token) || tokens.dropped.contains(&token) {
        return NotMet;
    }
    Broken(breach("it reported progress after it had answered the request").at(REPORTED))
}

fn sends_none(message: &Value, _: &Context) -> Outcome {
    if message.method() == PROGRESS { Broken(breach("it reported progress").at("/method")) } else { NotMet }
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
