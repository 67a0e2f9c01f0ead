//! Sampling. What the model says is the application's, so rules look at what the client does around it.

use super::prelude::*;
use crate::transcript::adapter::SamplingAnswer;

const ERRORS: &str = "client/sampling#error-handling";
const WITH_TOOLS: Revisions = Revisions::since(V2025_11_25);
const TOOLS_WITH_ERRORS: Revisions = Revisions::only(V2025_11_25);

pub fn rules() -> Vec<Rule> {
    vec![
        must("sampling/declare-at-initialize", LEGACY, "client/sampling#capabilities")
            .says("A client that serves sampling declares `sampling` among its capabilities in `initialize`.")
            .check(OnAnswer(SAMPLING, served_undeclared)),
        must("sampling/declare-per-request", MODERN, "client/sampling#capabilities")
            .says(
                "A request that supplies a sampling result declares `sampling` among the capabilities in its own \
                 `_meta`.",
            )
            .check(OnAnswer(SAMPLING, served_undeclared)),
        must("sampling/declared-is-served", LEGACY, "client/sampling#capabilities")
            .says("A client that declared sampling does not answer `sampling/createMessage` with -32601.")
            .check(OnAnswer(SAMPLING, |answer, context| {
                let plain = !uses_undeclared_tools(&answer.asked.said, answer.declaration.as_ref()?.capabilities());
                (answer.code()? == -32601
                    && answer.is_declared()
                    && answer.asked.valid
                    && plain
                    && planned(context).is_none_or(|plan| plan == SamplingAnswer::Accept))
                .then(|| breach("it declared sampling, then answered -32601").at("/error/code"))
            })),
        must("sampling/declare-tools", WITH_TOOLS, "client/sampling#tools-in-sampling")
            .says("A client whose model uses tools in sampling declares `sampling.tools`.")
            .check(OnAnswer(SAMPLING, |answer, _| {
                (uses_a_tool(answer.result()?) && answer.capability()??.get("tools").is_none()).then(|| {
                    breach("the result uses a tool, but sampling.tools is not declared").at(answer.at("/content"))
                })
            })),
        must("sampling/undeclared-tools-is-error", TOOLS_WITH_ERRORS, "schema#CreateMessageRequestParams")
            .also(must("sampling/undeclared-tools-is-error-modern", MODERN, "schema#CreateMessageRequestParams"))
            .says(
                "A client that did not declare `sampling.tools` treats a request with `tools` or `toolChoice` as an \
                 error.",
            )
            .check(OnAnswer(SAMPLING, |answer, _| {
                let undeclared = uses_undeclared_tools(&answer.asked.said, answer.declaration.as_ref()?.capabilities());
                (answer.is_declared() && undeclared && !uses_a_tool(answer.result()?)).then(|| {
                    breach("it served a request with tools, without having declared sampling.tools").at(answer.at(""))
                })
            })),
        must("sampling/result-shape", ALL, "schema#CreateMessageResult")
            .says("A sampling result has a `role`, a `model` and `content` of a form that the revision allows.")
            .check(Shape(|place| place.answers(SAMPLING) && place.pointer != "/_meta")),
        must("sampling/tool-choice-none", WITH_TOOLS, "client/sampling#tool-choice-modes")
            .says("Under `toolChoice` `none`, the result uses no tool.")
            .check(OnAnswer(SAMPLING, |answer, context| against_tool_choice(answer, context, "none", true))),
        must("sampling/tool-choice-required", WITH_TOOLS, "client/sampling#tool-choice-modes")
            .says("Under `toolChoice` `required`, a result that ends its turn uses a tool.")
            .check(OnAnswer(SAMPLING, |answer, context| {
                let cut_short =
                    answer.result()?["stopReason"].as_str().is_some_and(|why| !matches!(why, "endTurn" | "toolUse"));
                let used_before = history(answer).any(uses_a_tool);
                against_tool_choice(answer, context, "required", false).filter(|_| !cut_short && !used_before)
            })),
        should("sampling/failure-is-error", Revisions(V2024_11_05, V2025_06_18), ERRORS)
            .says("A sampling request that is refused or fails is answered with an error.")
            .check(OnAnswer(SAMPLING, |answer, context| {
                (planned(context)? != SamplingAnswer::Accept && answer.result().is_some())
                    .then(|| breach("the application gave no result, but the client answered with one").at("/result"))
            })),
        should("sampling/rejection-is-minus-one", TOOLS_WITH_ERRORS, ERRORS)
            .says("The user's refusal of a sampling request is reported as error -1.")
            .check(OnAnswer(SAMPLING, |answer, context| {
                (planned(context)? == SamplingAnswer::Reject && answer.is_declared() && answer.code() != Some(-1)).then(
                    || {
                        let (got, at) = answer.outcome();
                        breach(format!("the user refused, and it answered with {got} instead of -1")).at(at)
                    },
                )
            })),
        should("sampling/missing-tool-result-is-32602", TOOLS_WITH_ERRORS, ERRORS)
            .says("A request whose history has a tool use without a result draws -32602."),
        should("sampling/mixed-tool-result-is-32602", TOOLS_WITH_ERRORS, ERRORS)
            .says("A request with a message that mixes tool results and other content draws -32602."),
        should("sampling/validates-content", ALL, "client/sampling#security-considerations")
            .says("A sampling request with invalid message content is not served.")
            .check(OnAnswer(SAMPLING, |answer, _| {
                let broken =
                    history(answer).flat_map(blocks).any(|block| block["type"] == "text" && !block["text"].is_string());
                (broken && answer.result().is_some())
                    .then(|| breach("it served a request whose text content has no text").at(answer.at("")))
            })),
    ]
}

/// For any feature: a result from a client that did not declare it.
pub fn served_undeclared(answer: &Answer, _: &Context) -> Option<Breach> {
    (answer.is_undeclared() && answer.result().is_some()).then(|| {
        breach(format!("it served {} without having declared the capability", answer.method())).at(answer.at(""))
    })
}

pub fn uses_undeclared_tools(request: &Value, capabilities: Option<&Value>) -> bool {
    let uses = ["tools", "toolChoice"].iter().any(|key| request.params().get(key).is_some());
    uses && capabilities.is_some_and(|declared| declared["sampling"].get("tools").is_none())
}

fn planned(context: &Context) -> Option<SamplingAnswer> {
    Some(context.application.setup.as_ref()?.sampling.as_ref()?.answer)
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

/// A result that goes against the tool choice `mode` by `using` a tool or not, unless the application's own result did.
fn against_tool_choice(answer: &Answer, context: &Context, mode: &str, using: bool) -> Option<Breach> {
    let supplied = context.application.setup.as_ref().and_then(|setup| setup.sampling.as_ref());
    answer.capability()??.get("tools").filter(|_| answer.params()["toolChoice"]["mode"] == mode)?;
    (uses_a_tool(answer.result()?) == using && supplied.is_none_or(|supplied| uses_a_tool(&supplied.result) != using))
        .then(|| {
            let what = if using { "a tool" } else { "no tool" };
            breach(format!("the result uses {what}, although toolChoice was {mode:?}")).at(answer.at("/content"))
        })
}
