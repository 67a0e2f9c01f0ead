//! Elicitation. What the user enters is the application's, so rules look at what the client does around it.

use super::{prelude::*, sampling::served_undeclared};

const EVER: Revisions = Revisions::since(V2025_06_18);
const WITH_MODES: Revisions = Revisions::since(V2025_11_25);
const CAPABILITIES: &str = "client/elicitation#capabilities";

pub fn rules() -> Vec<Rule> {
    vec![
        must("elicitation/declare-at-initialize", legacy_since(V2025_06_18), CAPABILITIES)
            .says("A client that serves elicitation declares `elicitation` among its capabilities in `initialize`.")
            .check(OnAnswer(ELICITATION, accepted_undeclared)),
        must("elicitation/declare-per-request", MODERN, CAPABILITIES)
            .says(
                "A request that supplies an elicitation result declares `elicitation` among the capabilities in its \
                 own `_meta`.",
            )
            .check(OnAnswer(ELICITATION, accepted_undeclared)),
        must("elicitation/at-least-one-mode", WITH_MODES, CAPABILITIES)
            .says(
                "A client that declares elicitation serves the modes that it declares. An empty object declares forms.",
            )
            .general()
            .check(OnAnswer(ELICITATION, |answer, _| {
                (answer.code()? == -32601 && declares_mode(answer)?).then(|| {
                    breach(format!("it declared {} mode, then answered -32601", mode(answer))).at("/error/code")
                })
            })),
        must("elicitation/missing-mode-is-form", WITH_MODES, "client/elicitation#elicitation-requests")
            .says("A request without a `mode` is served as a form."),
        must("elicitation/undeclared-mode-is-32602", Revisions::only(V2025_11_25), "client/elicitation#error-handling")
            .says("A request in a mode that the client did not declare draws -32602.")
            .check(OnAnswer(ELICITATION, |answer, _| {
                (!declares_mode(answer)? && answer.code() != Some(-32602)).then(|| {
                    let (got, at) = answer.outcome();
                    breach(format!(
                        "it did not declare {} mode, and answered with {got} instead of -32602",
                        mode(answer)
                    ))
                    .at(at)
                })
            })),
        must("elicitation/result-shape", EVER, "schema#ElicitResult")
            .says("An elicitation result has an `action` of accept, decline or cancel, and any `content` is flat.")
            .check(Shape(|place| place.answers(ELICITATION) && place.pointer != "/_meta")),
        should("elicitation/content-only-on-accept", EVER, "schema#ElicitResult")
            .says("`content` is present only when a form was accepted.")
            .check(OnAnswer(ELICITATION, |answer, _| {
                let result = answer.result()?;
                result["content"].as_object().filter(|content| !content.is_empty())?;
                (matches!(result["action"].as_str()?, "decline" | "cancel") || mode(answer) == "url")
                    .then(|| breach("the result has content, although no form was accepted").at(answer.at("/content")))
            })),
        should("elicitation/validates-content", EVER, "client/elicitation#form-mode-security")
            .says("Submitted content fits the `requestedSchema`.")
            .check(OnAnswer(ELICITATION, |answer, context| {
                let content = answer.result().filter(|result| result["action"] == "accept")?["content"].as_object()?;
                let entered = context.application.setup.as_ref().and_then(|setup| setup.elicitation.as_ref());
                let fields = &answer.params()["requestedSchema"]["properties"];
                let (name, value) = content.iter().find(|(name, value)| {
                    let as_entered = entered
                        .and_then(|entered| entered.content.get(*name))
                        .is_some_and(|own| json::same(own, value));
                    !as_entered && !fits(&fields[name], value)
                })?;
                let at = answer.at(&format!("/content{}", json::pointer_step(name)));
                Some(
                    breach(format!(
                        "{} does not fit the field {name:?}, which is {}",
                        brief(value),
                        brief(&fields[name])
                    ))
                    .at(at),
                )
            })),
        should("elicitation/prefills-defaults", WITH_MODES, "client/elicitation#requested-schema")
            .says("A client that supports defaults fills each untouched field with its default."),
        must(
            "elicitation/ignores-unknown-completion",
            Revisions::only(V2025_11_25),
            "client/elicitation#completion-notifications-for-url-mode-elicitation",
        )
        .says("A completion notice for an unknown or finished elicitation has no effect."),
        must("elicitation/no-url-prefetch", WITH_MODES, "client/elicitation#safe-url-handling")
            .also(must("elicitation/url-needs-consent", WITH_MODES, "client/elicitation#safe-url-handling"))
            .says("The URL of an elicitation is not fetched or opened unless the user has agreed."),
    ]
}

/// Declining what it never declared is a way of refusing, and gives the server nothing.
fn accepted_undeclared(answer: &Answer, context: &Context) -> Option<Breach> {
    let found = served_undeclared(answer, context)?;
    Some(if answer.result()?["action"] == "accept" { found } else { found.note() })
}

fn mode(answer: &Answer) -> &str {
    answer.params()["mode"].as_str().unwrap_or("form")
}

/// `None` if elicitation is not declared at all.
fn declares_mode(answer: &Answer) -> Option<bool> {
    let modes = answer.capability()??.as_object()?;
    Some(modes.contains_key(mode(answer)) || mode(answer) == "form" && !modes.contains_key("url"))
}

/// Whether `value` has the type of a form's field, and is one of its choices. A value that is not flat is the schema's to refuse.
fn fits(field: &Value, value: &Value) -> bool {
    let typed = match field["type"].as_str() {
        _ if value.is_null() || value.is_object() => return true,
        Some("string") => value.is_string(),
        Some("number") => value.is_number(),
        Some("integer") => json::is_integer(value),
        Some("boolean") => value.is_boolean(),
        Some("array") => value.is_array(),
        _ => true,
    };
    typed && field["enum"].as_array().is_none_or(|choices| choices.contains(value))
}
