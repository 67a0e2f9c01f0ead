//! Roots: declaring, refusing and announcing them. `roots_listing` judges the list itself.

use super::prelude::*;

pub fn rules() -> Vec<Rule> {
    vec![
        must("roots/declare-at-initialize", LEGACY, "client/roots#capabilities")
            .says("A client that lists roots declares `roots` among its capabilities in `initialize`.")
            .check(OnAnswer(ROOTS, |answer, _| {
                (answer.is_undeclared() && !is_empty_list(answer) && answer.result().is_some())
                    .then(|| breach("it listed roots without having declared the capability").at(answer.at("/roots")))
            })),
        must("roots/declare-per-request", MODERN, "client/roots#capabilities")
            .says("A request that supplies roots declares `roots` among the capabilities in its own `_meta`.")
            .check(OnAnswer(ROOTS, |answer, _| {
                let what = if is_empty_list(answer) { "an empty list of roots" } else { "roots" };
                let found = breach(format!("the retry supplies {what} but does not declare the capability"));
                let found = found.at(format!("/params/_meta{}", json::pointer_step(CAPABILITIES_KEY)));
                answer.is_undeclared().then(|| if is_empty_list(answer) { found.warning() } else { found })
            })),
        must("roots/capability-shape", LEGACY, "schema#ClientCapabilities")
            .also(must("roots/capability-shape-modern", MODERN, "schema#ClientCapabilities"))
            .says("The `roots` capability is an object, and its `listChanged`, if any, is a boolean.")
            .check(Shape(|place| {
                place.under("/params/capabilities/roots") || place.under_meta("clientCapabilities/roots")
            })),
        must("roots/declared-is-served", LEGACY, "client/roots#listing-roots")
            .says("A client that declared roots answers `roots/list` with a list, from the end of the handshake on.")
            .general()
            .check(OnAnswer(ROOTS, |answer, context| {
                let (code, application) = (answer.code().filter(|_| answer.is_declared())?, context.application);
                let found =
                    breach(format!("it declared roots, then answered roots/list with error {code}")).at("/error/code");
                match code {
                    -32601 => Some(found),
                    _ if answer.declines_as_standalone() => {
                        Some(breach("it declines roots/list outside a call with -32602, as SEP-2260 suggests").note())
                    }
                    // Params that no revision defines may be refused.
                    _ if answer.params().as_object().is_some_and(|params| params.keys().any(|key| key != "_meta")) => {
                        None
                    }
                    _ if application.roots_broken || application.has_bad_roots() => None,
                    // Only an adapter can say that nothing failed inside the client.
                    -32603 if application.setup.is_none() => Some(found.note()),
                    _ => Some(found.warning()),
                }
            })),
        must("roots/list-params-optional", ALL, "schema#ListRootsRequest")
            .says("`roots/list` is served whether its `params` are absent, empty or only `_meta`."),
        should("roots/unsupported-is-32601", LEGACY, "client/roots#error-handling")
            .says("A client without roots answers `roots/list` with error -32601.")
            .check(OnAnswer(ROOTS, |answer, _| match answer.code() {
                _ if !answer.is_undeclared() || answer.declines_as_standalone() => None,
                Some(-32601) => None,
                Some(code) => Some(
                    breach(format!("it has no roots, and refused with {code} instead of -32601")).at("/error/code"),
                ),
                None => is_empty_list(answer).then(|| {
                    breach("it has no roots, and answered with an empty list instead of -32601").at("/result")
                }),
            })),
        should("roots/internal-failure-is-32603", LEGACY, "client/roots#error-handling")
            .says("When producing the list fails inside the client, the answer is error -32603.")
            .check(OnAnswer(ROOTS, |answer, context| match answer.code() {
                _ if !context.application.roots_broken || !answer.is_declared() || answer.declines_as_standalone() => {
                    None
                }
                Some(-32603 | -32601) => None,
                Some(code) => Some(
                    breach(format!("its roots callback failed, and it answered {code} instead of -32603"))
                        .at("/error/code"),
                ),
                None => is_empty_list(answer).then(|| {
                    breach("its roots callback failed, and it answered with an empty list instead of -32603")
                        .at("/result")
                }),
            })),
        must("roots/notify-on-change", LEGACY, "client/roots#root-list-changes").says(
            "A client that declared `listChanged: true` sends `notifications/roots/list_changed` when its roots \
             change.",
        ),
        must("roots/list-changed-shape", LEGACY, "schema#RootsListChangedNotification")
            .says("The `params` of `notifications/roots/list_changed` are absent or an object.")
            .check(OnEnvelope(|message, _| {
                let params =
                    message.get("params").filter(|params| message.method() == LIST_CHANGED && !params.is_object())?;
                Some(breach(format!("the change notification has {} as its params", brief(params))).at("/params"))
            })),
        must("roots/list-changed-needs-flag", legacy_since(V2025_06_18), "basic/lifecycle#operation")
            .also(should(
                "roots/list-changed-needs-flag-should",
                Revisions(V2024_11_05, V2025_03_26),
                "basic/lifecycle#operation",
            ))
            .says("Only a client that declared `roots.listChanged: true` sends `notifications/roots/list_changed`.")
            .check(OnNotification(|message, context| {
                let request =
                    context.session.handshake.request.as_ref().filter(|_| message.method() == LIST_CHANGED)?;
                let roots = request.capabilities()?.get("roots");
                let declared = roots.map_or("no roots".to_owned(), |roots| format!("roots as {}", brief(roots)));
                // A capability of the wrong type has a finding already.
                let unflagged =
                    |roots: &Value| roots.is_object() && roots.get("listChanged").is_none_or(|flag| *flag == false);
                roots
                    .is_none_or(unflagged)
                    .then(|| breach(format!("it announced a change, having declared {declared}")).at("/method"))
            })),
        must("roots/no-list-changed-modern", MODERN, "schema#ClientNotification")
            .says("`notifications/roots/list_changed` no longer exists, and is not sent.")
            .check(OnNotification(|message, context| {
                (message.method() == LIST_CHANGED)
                    .then(|| breach(format!("it sent a notification that {} removed", context.revision)).at("/method"))
            })),
        must("roots/mrtr-answer-is-bare-result", MODERN, "client/roots#listing-roots")
            .says("In `inputResponses`, the answer to `roots/list` is the bare result, with no envelope around it.")
            .check(OnRetry(|retry, _| {
                let (key, ..) = super::mrtr::answers(retry)
                    .find(|(_, asked, answer)| asked.said.method() == ROOTS && super::mrtr::is_wrapped(answer))?;
                Some(breach("the roots are wrapped in a `result`").at(super::mrtr::answer_at(key)))
            })),
        advice("roots/deprecated", MODERN, "client/roots")
            .says(
                "Roots is deprecated. Pass directories as tool arguments, resource URIs or server configuration \
                 instead.",
            )
            .check(OnRequest(|request, context| {
                request.capabilities()?.get("roots").filter(|_| request.method() != DISCOVER)?;
                let message = format!(
                    "it declares roots, which {} deprecates in favour of tool arguments, resource URIs and server \
                     configuration",
                    context.revision
                );
                Some(breach(message).at(format!("/params/_meta{}/roots", json::pointer_step(CAPABILITIES_KEY))))
            })),
    ]
}

fn is_empty_list(answer: &Answer) -> bool {
    answer.result().and_then(|result| result["roots"].as_array()).is_some_and(Vec::is_empty)
}
