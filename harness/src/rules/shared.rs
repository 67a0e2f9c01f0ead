//! Checks and helpers that several areas use.

use super::prelude::*;
use crate::transcript::adapter::{Command, Root, SamplingAnswer};

/// The roots that a command hands to the client, if it hands over any.
pub fn roots_in(command: &Command) -> Option<&[Root]> {
    match command {
        Command::Connect(connect) => connect.roots.as_deref(),
        Command::SetRoots { roots } => Some(roots),
        _ => None,
    }
}

/// Whether the application has handed over a root that the client should not pass on.
pub fn has_bad_roots(application: &Application) -> bool {
    application.settings.iter().filter_map(roots_in).flatten().any(|root| root.path.is_none())
}

/// Whether the application's roots callback has been told to fail.
pub fn roots_callback_fails(application: &Application) -> bool {
    application.settings.contains(&Command::BreakRoots)
}

/// What the application's sampling callback has been told to do.
pub fn planned_sampling(application: &Application) -> Option<SamplingAnswer> {
    Some(application.setup.as_ref()?.sampling.as_ref()?.answer)
}

/// Whether a sampling request has tools, although the capabilities are known and lack `sampling.tools`.
pub fn uses_undeclared_tools(request: &Value, capabilities: Option<&Value>) -> bool {
    let uses = ["tools", "toolChoice"].iter().any(|key| request.params().get(key).is_some());
    uses && capabilities.is_some_and(|declared| declared["sampling"].get("tools").is_none())
}

/// For any feature: a client that gives a result has declared the capability.
pub fn served_is_declared(answer: &Answer, _: &Context) -> RuleOutcome {
    if answer.result().is_none() {
        return NotTriggered;
    }
    if answer.is_undeclared() {
        let message = format!("it served {} without having declared the capability", answer.method());
        return Broken(breach(message).at(answer.at("")));
    }
    kept_if(answer.is_declared())
}

/// For a request or notification whose method the revision no longer has. A request that the application told the
/// client to send is not held against the client.
pub fn sent_removed_method(message: &Value, context: &Context) -> RuleOutcome {
    if message.kind() == Kind::Request && context.is_commanded {
        return NotTriggered;
    }
    Broken(breach(format!("it sent {}, which {} removed", message.method(), context.revision)).at("/method"))
}

/// The pointer to the answer under `key` in a retry.
pub fn input_response_at(key: &str) -> String {
    format!("/params/inputResponses{}", json::pointer_step(key))
}

/// Each key that was asked and that the retry answers, with the request and the answer.
pub fn input_responses(retry: &Retry) -> impl Iterator<Item = (&str, &ServerRequest, &Value)> {
    let given = &retry.message.params()["inputResponses"];
    let requests = retry.round_trip.iter().flat_map(|round_trip| &round_trip.requests);
    requests.filter_map(|(key, request)| Some((key.as_str(), request, given.get(key)?)))
}

/// The pointer to the capabilities in a request's `_meta`, followed by `rest`.
pub fn capabilities_at(rest: &str) -> String {
    format!("/params/_meta{}{rest}", json::pointer_step(CAPABILITIES_KEY))
}
