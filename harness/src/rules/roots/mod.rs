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
            .says("A client that lists roots declares the `roots` capability in `initialize`.")
            .check(OnAnswer(ROOTS, declared_at_initialize)),
        must("roots/declare-per-request", MODERN, "client/roots#capabilities")
            .says(
                "When the client sends roots in `inputResponses`, that request declares the `roots` capability in its \
                 `_meta`.",
            )
            .check(OnAnswer(ROOTS, declared_per_request)),
        must("roots/capability-shape", LEGACY, "schema#ClientCapabilities")
            .also(must("roots/capability-shape-modern", MODERN, "schema#ClientCapabilities"))
            .says("The client declares the `roots` capability as an object, whose `listChanged`, if any, is a boolean.")
            .check(Shape {
                covers: |place| {
                    place.under("/params/capabilities/roots") || place.under_meta("clientCapabilities/roots")
                },
                is_present: |message| !message.is_answer && declares_roots(message.value),
            }),
        base_protocol("roots/declared-is-served", LEGACY)
            .says(
                "A client that declared the `roots` capability answers `roots/list` with a list, at any time after \
                 the handshake.",
            )
            .general()
            .check(OnAnswer(ROOTS, declared_is_served)),
        interoperability(
            "roots/list-params-optional",
            ALL,
            "schema#ListRootsRequest",
            "Servers spell the request in all of these ways, and some then get no roots.",
        )
        .since(3)
        .says("The client answers `roots/list` whether its `params` are absent, empty or only `_meta`.")
        .check(ByStep),
        should("roots/unsupported-is-32601", LEGACY, "client/roots#error-handling")
            .says("A client without roots answers `roots/list` with error -32601.")
            .check(OnAnswer(ROOTS, unsupported_is_32601)),
        should("roots/internal-failure-is-32603", LEGACY, "client/roots#error-handling")
            .says("When the client fails to produce its roots, it answers `roots/list` with error -32603.")
            .check(OnAnswer(ROOTS, internal_failure_is_32603)),
        must("roots/notify-on-change", LEGACY, "client/roots#root-list-changes")
            .says(
                "A client that declared `roots.listChanged: true` sends `notifications/roots/list_changed` when its \
                 roots change.",
            )
            .check(ByStep),
        must("roots/list-changed-shape", LEGACY, "schema#RootsListChangedNotification")
            .instance_of("jsonrpc/params-is-object")
            .says(
                "The client sends `notifications/roots/list_changed` with an object as `params`, or with no `params`.",
            )
            .check(OnEnvelope(list_changed_shape)),
        must("roots/list-changed-needs-flag", legacy_since(V2025_06_18), "basic/lifecycle#operation")
            .also(should(
                "roots/list-changed-needs-flag-should",
                Revisions(V2024_11_05, V2025_03_26),
                "basic/lifecycle#operation",
            ))
            .instance_of("lifecycle/negotiated-capabilities-only")
            .says("The client sends `notifications/roots/list_changed` only if it declared `roots.listChanged: true`.")
            .check(OnNotification(list_changed_needs_flag)),
        must("roots/no-list-changed-modern", MODERN, "schema#ClientNotification")
            .says("The client does not send `notifications/roots/list_changed`, which 2026-07-28 removed.")
            .check(OnNotification(no_list_changed))
            .check(OnEnd(|context| kept_if(context.state::<Roots>().have_changed()))),
        must("roots/mrtr-answer-is-bare-result", MODERN, "schema#InputResponses")
            .instance_of("mrtr/response-type-matches")
            .says(
                "In `inputResponses`, the client answers `roots/list` with `{\"roots\":[…]}`, and no `result` around it.",
            )
            .check(OnRetry(answer_is_bare_result)),
        advice("roots/deprecated", MODERN, "client/roots")
            .says(
                "The client does not declare `roots`, which 2026-07-28 deprecates. Tool arguments, resource URIs or \
                 the server's configuration can name directories.",
            )
            .check(OnRequest(is_not_declared)),
    ]
}

fn declared_at_initialize(answer: &Answer, _: &Context) -> RuleOutcome {
    if answer.result().is_none() {
        return NotTriggered;
    }
    if answer.is_undeclared() && !is_empty_list(answer) {
        return Broken(breach("it listed roots without having declared the capability").at(answer.at("/roots")));
    }
    kept_if(answer.is_declared())
}

fn declared_per_request(answer: &Answer, _: &Context) -> RuleOutcome {
    if !answer.is_undeclared() {
        return kept_if(answer.is_declared());
    }
    let supplies = |what: &str| {
        breach(format!("the retry supplies {what} but does not declare the capability")).at(shared::capabilities_at(""))
    };
    Broken(if is_empty_list(answer) { supplies("an empty list of roots").warning() } else { supplies("roots") })
}

fn declared_is_served(answer: &Answer, context: &Context) -> RuleOutcome {
    if !answer.is_declared() {
        return NotTriggered;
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
        return NotTriggered;
    }
    // Only an adapter can say that nothing failed inside the client.
    if code == -32603 && application.setup.is_none() { Broken(found.note()) } else { Broken(found.warning()) }
}

fn unsupported_is_32601(answer: &Answer, _: &Context) -> RuleOutcome {
    if !answer.is_undeclared() || declines_as_standalone(answer) {
        return NotTriggered;
    }
    match answer.error_code() {
        Some(-32601) => Kept,
        Some(code) => {
            Broken(breach(format!("it has no roots, and refused with {code} instead of -32601")).at("/error/code"))
        }
        None if is_empty_list(answer) => {
            Broken(breach("it has no roots, and answered with an empty list instead of -32601").at("/result"))
        }
        None => NotTriggered,
    }
}

fn internal_failure_is_32603(answer: &Answer, context: &Context) -> RuleOutcome {
    if !shared::roots_callback_fails(context.application) || !answer.is_declared() || declines_as_standalone(answer) {
        return NotTriggered;
    }
    let answered = |what: &str| breach(format!("its roots callback failed, and it answered {what} instead of -32603"));
    match answer.error_code() {
        Some(-32603) => Kept,
        // `roots/declared-is-served` reports this.
        Some(-32601) => NotTriggered,
        Some(code) => Broken(answered(&code.to_string()).at("/error/code")),
        None if is_empty_list(answer) => Broken(answered("with an empty list").at("/result")),
        None => NotTriggered,
    }
}

fn list_changed_shape(message: &Value, _: &Context) -> RuleOutcome {
    if message.method() != LIST_CHANGED {
        return NotTriggered;
    }
    let Some(params) = message.get("params") else { return Kept };
    require(params.is_object(), || {
        breach(format!("the change notification has {} as its params", brief(params))).at("/params")
    })
}

fn list_changed_needs_flag(message: &Value, context: &Context) -> RuleOutcome {
    if message.method() != LIST_CHANGED {
        return NotTriggered;
    }
    let initialize = context.session.handshake.request.as_ref();
    let Some(capabilities) = initialize.and_then(|request| request.capabilities()) else { return NotTriggered };
    let announced = |declared: &str| breach(format!("it announced a change, having declared {declared}")).at("/method");
    let Some(roots) = capabilities.get("roots") else { return Broken(announced("no roots")) };
    match roots.get("listChanged") {
        Some(Value::Bool(true)) => Kept,
        None | Some(Value::Bool(false)) if roots.is_object() => {
            Broken(announced(&format!("roots as {}", brief(roots))))
        }
        // A capability of the wrong type has a finding already.
        _ => NotTriggered,
    }
}

fn no_list_changed(message: &Value, context: &Context) -> RuleOutcome {
    if message.method() != LIST_CHANGED {
        return NotTriggered;
    }
    shared::sent_removed_method(message, context)
}

fn answer_is_bare_result(retry: &Retry, _: &Context) -> RuleOutcome {
    let mut outcome = NotTriggered;
    for (key, _, answer) in shared::input_responses(retry).filter(|(_, request, _)| request.method() == ROOTS) {
        if answer.get("roots").is_some() {
            outcome = Kept;
        } else if answer.get("result").is_some() {
            return Broken(breach("the roots are wrapped in a `result`").at(shared::input_response_at(key)));
        }
    }
    outcome
}

fn is_not_declared(request: &Value, context: &Context) -> RuleOutcome {
    if request.method() == DISCOVER || request.capabilities().is_none() {
        return NotTriggered;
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
