//! Roots: declaring, refusing and announcing them. `listing` judges the list itself.

mod audit;
mod listing;
mod state;

use self::state::Roots;
use super::prelude::*;

pub fn area() -> Area {
    Area::new(rules().into_iter().chain(listing::rules())).state::<Roots>(Scope::Client)
}

fn rules() -> Vec<Rule> {
    vec![
        must("roots/declare-at-initialize", LEGACY, "client/roots#capabilities")
            .says("A client that lists roots declares `roots` among its capabilities in `initialize`.")
            .check(OnAnswer(ROOTS, declared_at_initialize)),
        must("roots/declare-per-request", MODERN, "client/roots#capabilities")
            .says("A request that supplies roots declares `roots` among the capabilities in its own `_meta`.")
            .check(OnAnswer(ROOTS, declared_per_request)),
        must("roots/capability-shape", LEGACY, "schema#ClientCapabilities")
            .also(must("roots/capability-shape-modern", MODERN, "schema#ClientCapabilities"))
            .says("The `roots` capability is an object, and its `listChanged`, if any, is a boolean.")
            .check(Shape {
                covers: |place| {
                    place.under("/params/capabilities/roots") || place.under_meta("clientCapabilities/roots")
                },
                is_present: |message| !message.is_answer && declares_roots(message.value),
            }),
        must("roots/declared-is-served", LEGACY, "client/roots#listing-roots")
            .says("A client that declared roots answers `roots/list` with a list, from the end of the handshake on.")
            .general()
            .check(OnAnswer(ROOTS, declared_is_served)),
        must("roots/list-params-optional", ALL, "schema#ListRootsRequest")
            .says("`roots/list` is served whether its `params` are absent, empty or only `_meta`.")
            .check(ByStep),
        should("roots/unsupported-is-32601", LEGACY, "client/roots#error-handling")
            .says("A client without roots answers `roots/list` with error -32601.")
            .check(OnAnswer(ROOTS, unsupported_is_32601)),
        should("roots/internal-failure-is-32603", LEGACY, "client/roots#error-handling")
            .says("When producing the list fails inside the client, the answer is error -32603.")
            .check(OnAnswer(ROOTS, internal_failure_is_32603)),
        must("roots/notify-on-change", LEGACY, "client/roots#root-list-changes")
            .says(
                "A client that declared `listChanged: true` sends `notifications/roots/list_changed` when its roots \
             change.",
            )
            .check(ByStep),
        must("roots/list-changed-shape", LEGACY, "schema#RootsListChangedNotification")
            .says("The `params` of `notifications/roots/list_changed` are absent or an object.")
            .check(OnEnvelope(list_changed_shape)),
        must("roots/list-changed-needs-flag", legacy_since(V2025_06_18), "basic/lifecycle#operation")
            .also(should(
                "roots/list-changed-needs-flag-should",
                Revisions(V2024_11_05, V2025_03_26),
                "basic/lifecycle#operation",
            ))
            .says("Only a client that declared `roots.listChanged: true` sends `notifications/roots/list_changed`.")
            .check(OnNotification(list_changed_needs_flag)),
        must("roots/no-list-changed-modern", MODERN, "schema#ClientNotification")
            .says("`notifications/roots/list_changed` no longer exists, and is not sent.")
            .check(OnNotification(no_list_changed))
            .check(OnEnd(|context| kept_if(context.state::<Roots>().have_changed()))),
        must("roots/mrtr-answer-is-bare-result", MODERN, "client/roots#listing-roots")
            .says("In `inputResponses`, the answer to `roots/list` is the bare result, with no envelope around it.")
            .check(OnRetry(answer_is_bare_result)),
        advice("roots/deprecated", MODERN, "client/roots")
            .says(
                "Roots is deprecated. Pass directories as tool arguments, resource URIs or server configuration \
                 instead.",
            )
            .check(OnRequest(is_not_declared)),
    ]
}

fn declared_at_initialize(answer: &Answer, _: &Context) -> Outcome {
    if answer.result().is_none() {
        return NotMet;
    }
    if answer.is_undeclared() && !is_empty_list(answer) {
        return Broken(breach("it listed roots without having declared the capability").at(answer.at("/roots")));
    }
    kept_if(answer.is_declared())
}

fn declared_per_request(answer: &Answer, _: &Context) -> Outcome {
    if !answer.is_undeclared() {
        return kept_if(answer.is_declared());
    }
    let supplies = |what: &str| {
        breach(format!("the retry supplies {what} but does not declare the capability")).at(shared::capabilities_at(""))
    };
    Broken(if is_empty_list(answer) { supplies("an empty list of roots").warning() } else { supplies("roots") })
}

fn declared_is_served(answer: &Answer, context: &Context) -> Outcome {
    if !answer.is_declared() {
        return NotMet;
    }
    let Some(code) = answer.error_code() else { return kept_if(answer.result().is_some()) };
    let found = breach(format!("it declared roots, then answered roots/list with error {code}")).at("/error/code");
    if code == -32601 {
        return Broken(found);
    }
    if declines_as_standalone(answer) {
        return Broken(breach("it declines roots/list outside a call with -32602, as SEP-2260 suggests").note());
    }
    // Params that no revision defines may be refused.
    let has_unknown_params = answer.params().as_object().is_some_and(|params| params.keys().any(|key| key != "_meta"));
    let application = context.application;
    if has_unknown_params || shared::roots_callback_fails(application) || shared::has_bad_roots(application) {
        return NotMet;
    }
    // Only an adapter can say that nothing failed inside the client.
    if code == -32603 && application.setup.is_none() { Broken(found.note()) } else { Broken(found.warning()) }
}

fn unsupported_is_32601(answer: &Answer, _: &Context) -> Outcome {
    if !answer.is_undeclared() || declines_as_standalone(answer) {
        return NotMet;
    }
    match answer.error_code() {
        Some(-32601) => Kept,
        Some(code) => {
            Broken(breach(format!("it has no roots, and refused with {code} instead of -32601")).at("/error/code"))
        }
        None if is_empty_list(answer) => {
            Broken(breach("it has no roots, and answered with an empty list instead of -32601").at("/result"))
        }
        None => NotMet,
    }
}

fn internal_failure_is_32603(answer: &Answer, context: &Context) -> Outcome {
    if !shared::roots_callback_fails(context.application) || !answer.is_declared() || declines_as_standalone(answer) {
        return NotMet;
    }
    let answered = |what: &str| breach(format!("its roots callback failed, and it answered {what} instead of -32603"));
    match answer.error_code() {
        Some(-32603) => Kept,
        // That says that it has no roots at all, which breaks another rule.
        Some(-32601) => NotMet,
        Some(code) => Broken(answered(&code.to_string()).at("/error/code")),
        None if is_empty_list(answer) => Broken(answered("with an empty list").at("/result")),
        None => NotMet,
    }
}

fn list_changed_shape(message: &Value, _: &Context) -> Outcome {
    if message.method() != LIST_CHANGED {
        return NotMet;
    }
    let Some(params) = message.get("params") else { return Kept };
    kept_unless(!params.is_object(), || {
        breach(format!("the change notification has {} as its params", brief(params))).at("/params")
    })
}

fn list_changed_needs_flag(message: &Value, context: &Context) -> Outcome {
    if message.method() != LIST_CHANGED {
        return NotMet;
    }
    let initialize = context.session.handshake.request.as_ref();
    let Some(capabilities) = initialize.and_then(|request| request.capabilities()) else { return NotMet };
    let announced = |declared: &str| breach(format!("it announced a change, having declared {declared}")).at("/method");
    let Some(roots) = capabilities.get("roots") else { return Broken(announced("no roots")) };
    match roots.get("listChanged") {
        Some(Value::Bool(true)) => Kept,
        None | Some(Value::Bool(false)) if roots.is_object() => {
            Broken(announced(&format!("roots as {}", brief(roots))))
        }
        // A capability of the wrong type has a finding already.
        _ => NotMet,
    }
}

fn no_list_changed(message: &Value, context: &Context) -> Outcome {
    if message.method() != LIST_CHANGED {
        return NotMet;
    }
    Broken(breach(format!("it sent a notification that {} removed", context.revision)).at("/method"))
}

fn answer_is_bare_result(retry: &Retry, _: &Context) -> Outcome {
    let mut outcome = NotMet;
    for (key, _, answer) in shared::input_responses(retry).filter(|(_, request, _)| request.method() == ROOTS) {
        if answer.get("roots").is_some() {
            outcome = Kept;
        } else if answer.get("result").is_some() {
            return Broken(breach("the roots are wrapped in a `result`").at(shared::input_response_at(key)));
        }
    }
    outcome
}

fn is_not_declared(request: &Value, context: &Context) -> Outcome {
    if request.method() == DISCOVER || request.capabilities().is_none() {
        return NotMet;
    }
    if !declares_roots(request) {
        return Kept;
    }
    let message = format!(
        "it declares roots, which {} deprecates in favour of tool arguments, resource URIs and server configuration",
        context.revision
    );
    Broken(breach(message).at(shared::capabilities_at("/roots")))
}

fn declares_roots(message: &Value) -> bool {
    message.capabilities().is_some_and(|capabilities| capabilities.get("roots").is_some())
}

/// Whether it is the refusal that SEP-2260 suggests for a request outside any call.
fn declines_as_standalone(answer: &Answer) -> bool {
    !answer.request.is_inside_call && answer.error_code() == Some(-32602)
}

fn is_empty_list(answer: &Answer) -> bool {
    answer.result().and_then(|result| result["roots"].as_array()).is_some_and(Vec::is_empty)
}
