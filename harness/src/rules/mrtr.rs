//! Round trips: an `input_required` result, and the retry that answers it.

use super::prelude::*;
use crate::transcript::adapter::SamplingAnswer;

const REQUIREMENTS: &str = "basic/patterns/mrtr#client-requirements-basic-workflow";
const STATE: &str = "/params/requestState";

pub fn area() -> Area {
    Area::new([
        must("mrtr/no-leak-to-other-requests", MODERN, REQUIREMENTS)
            .says(
                "The client sends `inputResponses` and `requestState` only in the retry of the request that they \
                 belong to.",
            )
            .check(OnRetry(no_leak))
            .check(OnRequest(other_call_carries_nothing)),
        must("mrtr/fields-in-params", MODERN, "schema#InputResponseRequestParams")
            .says(
                "When the client retries after `input_required`, it puts `inputResponses` and `requestState` directly \
                 in `params`.",
            )
            .check(OnRetry(fields_in_params)),
        must("mrtr/retry-has-new-id", MODERN, REQUIREMENTS)
            .says("When the client retries after `input_required`, it gives the request a new `id`.")
            .check(OnRetry(has_new_id)),
        must("mrtr/retry-repeats-request", MODERN, REQUIREMENTS)
            .instance_of("mrtr/no-leak-to-other-requests")
            .says(
                "When the client retries after `input_required`, it keeps the method, the `name` or `uri`, and the \
                 `arguments`.",
            )
            .check(OnRetry(repeats_request)),
        must("mrtr/echo-request-state", MODERN, REQUIREMENTS)
            .says(
                "When the client retries after `input_required`, it returns that result's `requestState` exactly, \
                 even an empty string.",
            )
            .check(OnRetry(echoes_state)),
        must("mrtr/no-state-unless-given", MODERN, REQUIREMENTS)
            .says("When the latest `input_required` result has no `requestState`, the client's retry has none.")
            .check(OnRetry(no_state_unless_given)),
        must("mrtr/response-keys-match", MODERN, REQUIREMENTS)
            .instance_of("mrtr/inputs-before-retry")
            .says(
                "The client puts each answer in `inputResponses` under the key that its request has in \
                 `inputRequests`.",
            )
            .check(OnRetry(keys_match)),
        must("mrtr/inputs-before-retry", MODERN, REQUIREMENTS)
            .says("When the client retries after `input_required`, it answers every entry of `inputRequests`.")
            .check(OnRetry(has_every_input)),
        must("mrtr/response-type-matches", MODERN, "schema#InputResponses")
            .says(
                "Each of the client's `inputResponses` is the bare result of the method that was asked, and not an \
                 error or a JSON-RPC response.",
            )
            .check(OnRetry(types_match)),
        interoperability(
            "mrtr/accepts-result-meta",
            MODERN,
            "schema#InputRequiredResult",
            "Round trips fail with servers that put their name or a trace id in `_meta`.",
        )
        .says("The client retries after an `input_required` result whether or not that result has `_meta`.")
        .since(2)
        .check(ByStep),
        base_protocol("mrtr/interim-is-not-final", MODERN)
            .says("The client never gives the application an `input_required` result as if the call had finished.")
            .check(OnReturn(interim_is_not_final))
            .check(OnRetry(|retry, _| kept_if(retry.round_trip.is_some()))),
    ])
}

fn no_leak(retry: &Retry, context: &Context) -> RuleOutcome {
    let state = retry.message.params().get("requestState");
    let is_new_call = retry.round_trip.is_none() && context.is_commanded;
    if !is_new_call && !has_state_of_other_call(retry, context) {
        return NotTriggered;
    }
    Broken(match state {
        Some(_) => breach("it carries the requestState of another call").at(STATE),
        None => breach("it carries the inputResponses of another call").at("/params/inputResponses"),
    })
}

fn has_state_of_other_call(retry: &Retry, context: &Context) -> bool {
    let Some(state) = retry.message.params().get("requestState") else { return false };
    let gave_it = |round_trip: &RoundTrip| round_trip.state.as_ref() == Some(state);
    let is_other_call = |round_trip: &RoundTrip| !same_call(&round_trip.call, &retry.message);
    // `mrtr/retry-repeats-request` reports a retry that differs from its first attempt.
    if retry.round_trip.as_ref().is_some_and(|own| gave_it(own) || is_other_call(own)) {
        return false;
    }
    context.session.recent_round_trips.iter().any(|other| gave_it(other) && is_other_call(other))
}

/// A leak is possible only in a call that follows the round trip of a different call, so only that keeps the rule.
fn other_call_carries_nothing(request: &Value, context: &Context) -> RuleOutcome {
    let Some(latest) = context.session.recent_round_trips.back() else { return NotTriggered };
    kept_if(CALLS.contains(&request.method()) && !request.is_retry() && !same_call(&latest.call, request))
}

fn fields_in_params(retry: &Retry, _: &Context) -> RuleOutcome {
    let Some(round_trip) = &retry.round_trip else { return NotTriggered };
    for place in ["/params/_meta", "/params/arguments", ""] {
        for key in ["inputResponses", "requestState"] {
            let at = format!("{place}/{key}");
            if retry.message.pointer(&at).is_some_and(|new| round_trip.call.pointer(&at) != Some(new)) {
                return Broken(breach(format!("the retry has {}", json::path(&at))).at(at));
            }
        }
    }
    kept_if(retry.message.is_retry())
}

fn has_new_id(retry: &Retry, _: &Context) -> RuleOutcome {
    let Some(round_trip) = &retry.round_trip else { return NotTriggered };
    let id = retry.message.id();
    if !id.is_exact() {
        return NotTriggered;
    }
    require(id != round_trip.call.id(), || breach("the retry has the id of the request that it repeats").at("/id"))
}

fn repeats_request(retry: &Retry, _: &Context) -> RuleOutcome {
    let Some(round_trip) = &retry.round_trip else { return NotTriggered };
    let first = &round_trip.call;
    if same_call(first, &retry.message) {
        return Kept;
    }
    let target = brief(first.target());
    let arguments = brief(&first.params()["arguments"]);
    let message = format!("the retry differs from the first attempt, {} of {target} with {arguments}", first.method());
    Broken(breach(message).at("/params/arguments"))
}

fn echoes_state(retry: &Retry, _: &Context) -> RuleOutcome {
    let Some(given) = retry.round_trip.as_ref().and_then(|round_trip| round_trip.state.as_ref()) else {
        return NotTriggered;
    };
    let echoed = retry.message.params().get("requestState");
    require(echoed == Some(given), || {
        let shown = echoed.map_or("none".to_owned(), brief);
        breach(format!("it was given the state {} and returned {shown}", brief(given))).at(STATE)
    })
}

fn no_state_unless_given(retry: &Retry, _: &Context) -> RuleOutcome {
    if retry.round_trip.as_ref().is_none_or(|round_trip| round_trip.state.is_some()) {
        return NotTriggered;
    }
    match retry.message.params().get("requestState") {
        None => Kept,
        Some(state @ Value::String(_)) => {
            Broken(breach(format!("it was given no state, but returned {}", brief(state))).at(STATE))
        }
        // The schema refuses any other type.
        Some(_) => NotTriggered,
    }
}

fn keys_match(retry: &Retry, _: &Context) -> RuleOutcome {
    let Some(round_trip) = &retry.round_trip else { return NotTriggered };
    let Some(given) = retry.message.params()["inputResponses"].as_object() else { return NotTriggered };
    let was_asked = |key: &String| round_trip.requests.iter().any(|(asked, _)| asked == key);
    let Some(unknown) = given.keys().find(|key| !was_asked(key)) else { return kept_if(!given.is_empty()) };
    let Some((key, _)) = first_missing(retry, round_trip) else { return NotTriggered };
    let found = breach(format!("it was asked under the key {key:?} and answered under {unknown:?}"));
    Broken(found.at(shared::input_response_at(unknown)))
}

fn has_every_input(retry: &Retry, _: &Context) -> RuleOutcome {
    let Some(round_trip) = &retry.round_trip else { return NotTriggered };
    let Some((key, request)) = first_missing(retry, round_trip) else {
        return kept_if(shared::input_responses(retry).next().is_some());
    };
    let found = breach(format!("the retry has no answer to {} under {key:?}", request.method()));
    Broken(found.at(shared::input_response_at(key)))
}

fn types_match(retry: &Retry, _: &Context) -> RuleOutcome {
    let mut outcome = NotTriggered;
    for (key, request, answer) in shared::input_responses(retry) {
        if !is_meant_as_result(request.method(), answer) {
            let found = breach(format!("the answer under {key:?} is not a result of {}", request.method()));
            return Broken(found.at(shared::input_response_at(key)));
        }
        outcome = Kept;
    }
    outcome
}

fn interim_is_not_final(returned: &Returned, context: &Context) -> RuleOutcome {
    let Some(round_trip) = &returned.round_trip else { return NotTriggered };
    if returned.result().is_some_and(|result| !shows_it_is_unfinished(result)) {
        let found = breach("the application got an input_required result as if the call were complete");
        return Broken(found.at("/ok"));
    }
    if had_cause_to_stop(round_trip, context.application) {
        return Kept;
    }
    Broken(breach("it does not retry after input_required, which it may, so its answers were not seen").note())
}

fn shows_it_is_unfinished(result: &Value) -> bool {
    result["resultType"] == "input_required"
        || result["isError"] == true
        || !result["inputRequests"].is_null()
        || !result["requestState"].is_null()
}

fn is_declared(request: &ServerRequest, call: &Value) -> bool {
    let Some(name) = capability_for(request.method()) else { return false };
    call.capabilities().is_some_and(|declared| declared.get(name).is_some())
}

/// The first input that is missing, of those that the server had a right to ask for.
fn first_missing<'a>(retry: &Retry, round_trip: &'a RoundTrip) -> Option<&'a (String, ServerRequest)> {
    let given = &retry.message.params()["inputResponses"];
    round_trip.requests.iter().find(|(key, request)| given.get(key).is_none() && is_declared(request, &round_trip.call))
}

/// Whether the case left the client nothing to answer with.
fn had_cause_to_stop(round_trip: &RoundTrip, application: &Application) -> bool {
    let cannot_be_served = |request: &ServerRequest| {
        !request.is_valid
            || !is_declared(request, &round_trip.call)
            || shared::uses_undeclared_tools(&request.message, round_trip.call.capabilities())
    };
    shared::roots_callback_fails(application)
        || shared::has_bad_roots(application)
        || shared::planned_sampling(application).is_some_and(|plan| plan != SamplingAnswer::Accept)
        || round_trip.requests.iter().any(|(_, request)| cannot_be_served(request))
}
