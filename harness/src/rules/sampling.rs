//! Sampling. What the model says is the application's, so rules look at what the client does around it.

use super::prelude::*;
use crate::transcript::adapter::SamplingAnswer;

const ERRORS: &str = "client/sampling#error-handling";
const WITH_TOOLS: Revisions = Revisions::since(V2025_11_25);
const TOOLS_WITH_ERRORS: Revisions = Revisions::only(V2025_11_25);

pub fn area() -> Area {
    Area::new([
        must("sampling/declare-at-initialize", LEGACY, "client/sampling#capabilities")
            .says("A client that answers `sampling/createMessage` declares the `sampling` capability in `initialize`.")
            .check(OnAnswer(SAMPLING, shared::served_is_declared)),
        must("sampling/declare-per-request", MODERN, "client/sampling#capabilities")
            .says(
                "When the client sends a sampling result in `inputResponses`, that request declares the `sampling` \
                 capability in its `_meta`.",
            )
            .check(OnAnswer(SAMPLING, shared::served_is_declared)),
        base_protocol("sampling/declared-is-served", LEGACY)
            .says(
                "A client that declared the `sampling` capability does not answer `sampling/createMessage` with error \
                 -32601.",
            )
            .check(OnAnswer(SAMPLING, declared_is_served)),
        must("sampling/declare-tools", WITH_TOOLS, "client/sampling#tools-in-sampling")
            .says("The client sends `tool_use` content in a sampling result only if it declared `sampling.tools`.")
            .check(OnAnswer(SAMPLING, declares_tools)),
        must("sampling/undeclared-tools-is-error", TOOLS_WITH_ERRORS, "schema#CreateMessageRequestParams")
            .also(must("sampling/undeclared-tools-is-error-modern", MODERN, "schema#CreateMessageRequestParams"))
            .says(
                "A client that did not declare `sampling.tools` refuses a `sampling/createMessage` that has `tools` \
                 or `toolChoice`.",
            )
            .check(OnAnswer(SAMPLING, undeclared_tools_is_error)),
        must("sampling/result-shape", ALL, "schema#CreateMessageResult")
            .says(
                "The client's sampling result has a `role`, a `model`, and `content` of a type that the revision \
                 allows.",
            )
            .check(Shape {
                covers: |place| place.answers(SAMPLING) && place.pointer != "/_meta",
                is_present: |result| result.answers(SAMPLING),
            }),
        must("sampling/tool-choice-none", WITH_TOOLS, "client/sampling#tool-choice-modes")
            .says("When the `toolChoice` mode is `none`, the client's sampling result has no `tool_use` content.")
            .check(OnAnswer(SAMPLING, |answer, context| {
                if_final(answer, || follows_tool_choice(answer, context, "none", false))
            })),
        must("sampling/tool-choice-required", WITH_TOOLS, "client/sampling#tool-choice-modes")
            .says(
                "When the `toolChoice` mode is `required`, the client's sampling result uses a tool before it ends \
                 the turn.",
            )
            .check(OnAnswer(SAMPLING, |answer, context| if_final(answer, || tool_choice_required(answer, context)))),
        should("sampling/failure-is-error", Revisions(V2024_11_05, V2025_06_18), ERRORS)
            .says("The client answers `sampling/createMessage` with an error when the user refuses or the model fails.")
            .check(OnAnswer(SAMPLING, |answer, context| if_final(answer, || failure_is_error(answer, context)))),
        should("sampling/rejection-is-minus-one", TOOLS_WITH_ERRORS, ERRORS)
            .says("The client answers `sampling/createMessage` with error -1 when the user refuses.")
            .check(OnAnswer(SAMPLING, |answer, context| if_final(answer, || rejection_is_minus_one(answer, context)))),
        should("sampling/missing-tool-result-is-32602", TOOLS_WITH_ERRORS, ERRORS)
            .says(
                "The client answers `sampling/createMessage` with error -32602 if a `tool_use` in its messages has no \
                 `tool_result`.",
            )
            .check(ByStep),
        should("sampling/mixed-tool-result-is-32602", TOOLS_WITH_ERRORS, ERRORS)
            .says(
                "The client answers `sampling/createMessage` with error -32602 if a message mixes `tool_result` with \
                 other content.",
            )
            .check(ByStep),
        should("sampling/validates-content", ALL, "client/sampling#security-considerations")
            .says(
                "The client refuses a `sampling/createMessage` with invalid content, such as a text block without \
                 `text`.",
            )
            .check(OnAnswer(SAMPLING, validates_content)),
    ])
}

fn declared_is_served(answer: &Answer, context: &Context) -> RuleOutcome {
    let is_accepted = shared::planned_sampling(context.application).is_none_or(|plan| plan == SamplingAnswer::Accept);
    if !answer.is_declared() || !answer.request.is_valid || has_undeclared_tools(answer) || !is_accepted {
        return NotTriggered;
    }
    require(answer.error_code() != Some(-32601), || {
        breach("it declared sampling, then answered -32601").at("/error/code")
    })
}

fn declares_tools(answer: &Answer, _: &Context) -> RuleOutcome {
    let Some(sampling) = answer.capability() else { return NotTriggered };
    if !answer.result().is_some_and(uses_a_tool) {
        return NotTriggered;
    }
    require(sampling.get("tools").is_some(), || {
        breach("the result uses a tool, but sampling.tools is not declared").at(answer.at("/content"))
    })
}

fn undeclared_tools_is_error(answer: &Answer, _: &Context) -> RuleOutcome {
    if !answer.is_declared() || !has_undeclared_tools(answer) {
        return NotTriggered;
    }
    let Some(result) = answer.result() else { return Kept };
    // `sampling/declare-tools` reports this.
    if uses_a_tool(result) {
        return NotTriggered;
    }
    Broken(breach("it served a request with tools, without having declared sampling.tools").at(answer.at("")))
}

fn tool_choice_required(answer: &Answer, context: &Context) -> RuleOutcome {
    let Some(result) = answer.result() else { return NotTriggered };
    let was_cut_short = result["stopReason"].as_str().is_some_and(|why| !matches!(why, "endTurn" | "toolUse"));
    if was_cut_short || history(answer).any(uses_a_tool) {
        return NotTriggered;
    }
    follows_tool_choice(answer, context, "required", true)
}

/// Under the tool choice `mode`, a result uses a tool exactly if it `must_use` one. The client is not to blame where
/// the application's own result goes against that.
fn follows_tool_choice(answer: &Answer, context: &Context, mode: &str, must_use: bool) -> RuleOutcome {
    let Some(result) = answer.result() else { return NotTriggered };
    let has_tools = answer.capability().is_some_and(|sampling| sampling.get("tools").is_some());
    if !has_tools || answer.params()["toolChoice"]["mode"] != mode {
        return NotTriggered;
    }
    if uses_a_tool(result) == must_use {
        return Kept;
    }
    let supplied = context.application.setup.as_ref().and_then(|setup| setup.sampling.as_ref());
    if supplied.is_some_and(|supplied| uses_a_tool(&supplied.result) != must_use) {
        return NotTriggered;
    }
    let what = if must_use { "no tool" } else { "a tool" };
    Broken(breach(format!("the result uses {what}, although toolChoice was {mode:?}")).at(answer.at("/content")))
}

fn failure_is_error(answer: &Answer, context: &Context) -> RuleOutcome {
    if shared::planned_sampling(context.application).is_none_or(|plan| plan == SamplingAnswer::Accept) {
        return NotTriggered;
    }
    require(answer.result().is_none(), || {
        breach("the application gave no result, but the client answered with one").at("/result")
    })
}

/// An answer that only names a task does not show yet what the model or the user makes of the request.
fn if_final(answer: &Answer, test: impl FnOnce() -> RuleOutcome) -> RuleOutcome {
    let is_task = answer.params().get("task").is_some() && answer.result().is_some_and(|it| it.get("task").is_some());
    if is_task { NotTriggered } else { test() }
}

fn rejection_is_minus_one(answer: &Answer, context: &Context) -> RuleOutcome {
    if shared::planned_sampling(context.application) != Some(SamplingAnswer::Reject) || !answer.is_declared() {
        return NotTriggered;
    }
    if answer.error_code() == Some(-1) {
        return Kept;
    }
    let (got, at) = answer.describe();
    Broken(breach(format!("the user refused, and it answered with {got} instead of -1")).at(at))
}

fn validates_content(answer: &Answer, _: &Context) -> RuleOutcome {
    let lacks_text = |block: &Value| block["type"] == "text" && !block["text"].is_string();
    if !history(answer).flat_map(blocks).any(lacks_text) {
        return NotTriggered;
    }
    require(answer.result().is_none(), || {
        breach("it served a request whose text content has no text").at(answer.at(""))
    })
}

fn has_undeclared_tools(answer: &Answer) -> bool {
    shared::uses_undeclared_tools(&answer.request.message, answer.capabilities())
}

fn history(answer: &Answer) -> impl Iterator<Item = &Value> {
    answer.params()["messages"].as_array().into_iter().flatten()
}

fn blocks(message: &Value) -> &[Value] {
    message["content"].as_array().map_or(std::slice::from_ref(&message["content"]), Vec::as_slice)
}

fn uses_a_tool(message: &Value) -> bool {
    blocks(message).iter().any(|block| block["type"] == "tool_use")
}
