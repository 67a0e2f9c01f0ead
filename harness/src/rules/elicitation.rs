//! Elicitation. What the user enters is the application's, so rules look at what the client does around it.

use super::prelude::*;

const EVER: Revisions = Revisions::since(V2025_06_18);
const WITH_MODES: Revisions = Revisions::since(V2025_11_25);
const CAPABILITIES: &str = "client/elicitation#capabilities";

pub fn area() -> Area {
    Area::new([
        must("elicitation/declare-at-initialize", legacy_since(V2025_06_18), CAPABILITIES)
            .says("A client that answers `elicitation/create` declares the `elicitation` capability in `initialize`.")
            .check(OnAnswer(ELICITATION, accepted_is_declared)),
        must("elicitation/declare-per-request", MODERN, CAPABILITIES)
            .says(
                "When the client sends an elicitation result in `inputResponses`, that request declares the \
                 `elicitation` capability in its `_meta`.",
            )
            .check(OnAnswer(ELICITATION, accepted_is_declared)),
        must("elicitation/at-least-one-mode", WITH_MODES, CAPABILITIES)
            .says(
                "The client answers `elicitation/create` in each mode that it declared. Declaring `elicitation: {}` \
                 means form mode.",
            )
            .general()
            .check(OnAnswer(ELICITATION, serves_declared_mode)),
        must("elicitation/missing-mode-is-form", WITH_MODES, "client/elicitation#elicitation-requests")
            .says("The client treats an `elicitation/create` without `mode` as a form.")
            .check(ByStep),
        must("elicitation/undeclared-mode-is-32602", Revisions::only(V2025_11_25), "client/elicitation#error-handling")
            .says(
                "The client answers `elicitation/create` with error -32602 if it did not declare the request's `mode`.",
            )
            .check(OnAnswer(ELICITATION, refuses_undeclared_mode)),
        must("elicitation/result-shape", EVER, "schema#ElicitResult")
            .says(
                "The client's elicitation result has an `action` of `accept`, `decline` or `cancel`, and no nested \
                 object in its `content`.",
            )
            .check(Shape {
                covers: |place| place.answers(ELICITATION) && place.pointer != "/_meta",
                is_present: |result| result.answers(ELICITATION),
            }),
        interoperability(
            "elicitation/content-only-on-accept",
            EVER,
            "schema#ElicitResult",
            "The server receives data that the user did not agree to send.",
        )
        .says("The client sends `content` in an elicitation result only when the user has accepted a form.")
        .check(OnAnswer(ELICITATION, content_only_on_accept)),
        should("elicitation/validates-content", EVER, "client/elicitation#form-mode-security")
            .says("The `content` that the client sends for a form fits the request's `requestedSchema`.")
            .check(OnAnswer(ELICITATION, validates_content)),
        should("elicitation/prefills-defaults", WITH_MODES, "client/elicitation#requested-schema")
            .says(
                "A client that supports defaults sends a form field's `default` when the user leaves the field alone.",
            )
            .check(ByStep),
        must(
            "elicitation/ignores-unknown-completion",
            Revisions::only(V2025_11_25),
            "client/elicitation#completion-notifications-for-url-mode-elicitation",
        )
        .says("The client ignores `notifications/elicitation/complete` for an unknown or finished `elicitationId`.")
        .check(ByStep),
        must("elicitation/no-url-prefetch", WITH_MODES, "client/elicitation#safe-url-handling")
            .also(must("elicitation/url-needs-consent", WITH_MODES, "client/elicitation#safe-url-handling"))
            .says("The client does not fetch or open the `url` of an elicitation until the user has agreed.")
            .check(ByStep),
    ])
}

/// A client without the capability that answers `decline` or `cancel` reveals nothing, so that is only a note.
fn accepted_is_declared(answer: &Answer, context: &Context) -> RuleOutcome {
    let is_accepted = answer.result().is_some_and(|result| result["action"] == "accept");
    match shared::served_is_declared(answer, context) {
        Broken(found) if !is_accepted => Broken(found.note()),
        outcome => outcome,
    }
}

fn serves_declared_mode(answer: &Answer, _: &Context) -> RuleOutcome {
    if declares_mode(answer) != Some(true) || !answer.request.is_valid {
        return NotTriggered;
    }
    if answer.error_code() == Some(-32601) {
        return Broken(breach(format!("it declared {} mode, then answered -32601", mode(answer))).at("/error/code"));
    }
    kept_if(answer.result().is_some())
}

fn refuses_undeclared_mode(answer: &Answer, _: &Context) -> RuleOutcome {
    if declares_mode(answer) != Some(false) {
        return NotTriggered;
    }
    if answer.error_code() == Some(-32602) {
        return Kept;
    }
    let (got, at) = answer.describe();
    let message = format!("it did not declare {} mode, and answered with {got} instead of -32602", mode(answer));
    Broken(breach(message).at(at))
}

fn content_only_on_accept(answer: &Answer, _: &Context) -> RuleOutcome {
    let Some(result) = answer.result() else { return NotTriggered };
    let Some(action) = result["action"].as_str() else { return NotTriggered };
    if !matches!(action, "decline" | "cancel") && mode(answer) != "url" {
        return NotTriggered;
    }
    let has_content = result["content"].as_object().is_some_and(|content| !content.is_empty());
    require(!has_content, || breach("the result has content, although no form was accepted").at(answer.at("/content")))
}

/// A value that the application itself supplied is not held against the client, and is no evidence for it either.
fn validates_content(answer: &Answer, context: &Context) -> RuleOutcome {
    let Some(result) = answer.result().filter(|result| result["action"] == "accept") else { return NotTriggered };
    let Some(content) = result["content"].as_object() else { return NotTriggered };
    let entered = context.application.setup.as_ref().and_then(|setup| setup.elicitation.as_ref());
    let fields = &answer.params()["requestedSchema"]["properties"];
    let mut all_fit = true;
    for (name, value) in content.iter().filter(|(name, value)| !fits(&fields[name], value)) {
        all_fit = false;
        let supplied = entered.and_then(|entered| entered.content.get(name));
        if !supplied.is_some_and(|supplied| json::same(supplied, value)) {
            let message =
                format!("{} does not fit the field {name:?}, which is {}", brief(value), brief(&fields[name]));
            return Broken(breach(message).at(answer.at(&format!("/content{}", json::pointer_step(name)))));
        }
    }
    kept_if(all_fit && !content.is_empty())
}

fn mode(answer: &Answer) -> &str {
    answer.params()["mode"].as_str().unwrap_or("form")
}

/// `None` if elicitation is not declared at all.
fn declares_mode(answer: &Answer) -> Option<bool> {
    let modes = answer.capability()?.as_object()?;
    Some(modes.contains_key(mode(answer)) || mode(answer) == "form" && !modes.contains_key("url"))
}

/// Whether `value` has the type of a form's field, and keeps to its choices and bounds. Null and objects pass here,
/// since `elicitation/result-shape` reports them.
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
    let items_fit = value.as_array().into_iter().flatten().all(|item| is_a_choice(&field["items"], item));
    typed && is_a_choice(field, value) && items_fit && is_within_bounds(field, value)
}

/// Choices are listed in `enum`, or with titles in `oneOf` or `anyOf`.
fn is_a_choice(field: &Value, value: &Value) -> bool {
    let is_plain_choice = field["enum"].as_array().is_none_or(|choices| choices.contains(value));
    let titled = field["oneOf"].as_array().or(field["anyOf"].as_array());
    let allows = |choice: &Value| choice.get("const").is_none_or(|constant| constant == value);
    is_plain_choice && titled.is_none_or(|choices| choices.iter().any(allows))
}

fn is_within_bounds(field: &Value, value: &Value) -> bool {
    let (size, lower, upper) = match value {
        Value::Number(number) => (number.as_f64().unwrap_or_default(), "minimum", "maximum"),
        Value::String(text) => (text.chars().count() as f64, "minLength", "maxLength"),
        Value::Array(items) => (items.len() as f64, "minItems", "maxItems"),
        _ => return true,
    };
    field[lower].as_f64().is_none_or(|least| size >= least) && field[upper].as_f64().is_none_or(|most| size <= most)
}
