//! Round trips: an `input_required` result, and the retry that answers it.

use super::prelude::*;
use crate::transcript::adapter::{Outcome, SamplingAnswer};

const REQUIREMENTS: &str = "basic/patterns/mrtr#client-requirements-basic-workflow";
const STATE: &str = "/params/requestState";

pub fn rules() -> Vec<Rule> {
    vec![
        must("mrtr/no-leak-to-other-requests", MODERN, REQUIREMENTS)
            .says("One request's `inputResponses` and `requestState` never appear in another request.")
            .check(OnRetry(|retry, context| {
                let state = retry.said.params().get("requestState");
                let own = retry.round.as_ref().is_some_and(|round| round.state.as_ref() == state);
                let others =
                    |round: &&std::rc::Rc<Round>| !same_call(&round.call, &retry.said) && round.state.as_ref() == state;
                let is_new_call = retry.round.is_none() && context.commanded;
                let same_call = retry.round.as_ref().is_none_or(|round| same_call(&round.call, &retry.said));
                let borrowed = state.is_some()
                    && !own
                    && same_call
                    && context.session.recent_rounds.iter().any(|round| others(&round));
                (borrowed || is_new_call).then(|| match state {
                    Some(_) => breach("it carries the requestState of another call").at(STATE),
                    None => breach("it carries the inputResponses of another call").at("/params/inputResponses"),
                })
            })),
        must("mrtr/fields-in-params", MODERN, "schema#InputResponseRequestParams")
            .says("`inputResponses` and `requestState` are direct members of the retry's `params`.")
            .check(OnRetry(|retry, _| {
                let round = retry.round.as_ref()?;
                let places = ["/params/_meta", "/params/arguments", ""].into_iter();
                let pointers =
                    places.flat_map(|place| ["inputResponses", "requestState"].map(|key| format!("{place}/{key}")));
                let mut moved =
                    pointers.filter(|at| retry.said.pointer(at).is_some_and(|new| round.call.pointer(at) != Some(new)));
                moved.next().map(|at| breach(format!("the retry has {}", json::path(&at))).at(at))
            })),
        must("mrtr/retry-has-new-id", MODERN, REQUIREMENTS)
            .says("A retry has a different id from the request that it repeats.")
            .check(OnRetry(|retry, _| {
                let id = Id::of(&retry.said["id"]);
                (id.is_exact() && id == Id::of(&retry.round.as_ref()?.call["id"]))
                    .then(|| breach("the retry has the id of the request that it repeats").at("/id"))
            })),
        must("mrtr/retry-repeats-request", MODERN, "basic/patterns/mrtr#multi-round-trip-requests")
            .says("A retry has the method, target and arguments of the first attempt.")
            .check(OnRetry(|retry, _| {
                let first = &retry.round.as_ref().filter(|round| !same_call(&round.call, &retry.said))?.call;
                let (target, arguments) = (brief(first.target()), brief(&first.params()["arguments"]));
                let message = format!(
                    "the retry differs from the first attempt, {} of {target} with {arguments}",
                    first.method()
                );
                Some(breach(message).at("/params/arguments"))
            })),
        must("mrtr/echo-request-state", MODERN, REQUIREMENTS)
            .says(
                "A retry returns the `requestState` that it was just given, exactly, even if that is the empty string.",
            )
            .check(OnRetry(|retry, _| {
                let given = retry.round.as_ref()?.state.as_ref()?;
                let echoed = retry.said.params().get("requestState");
                let shown = echoed.map_or("none".to_owned(), brief);
                (echoed != Some(given))
                    .then(|| breach(format!("it was given the state {} and returned {shown}", brief(given))).at(STATE))
            })),
        must("mrtr/no-state-unless-given", MODERN, REQUIREMENTS)
            .says("When the latest `input_required` result had no `requestState`, the retry has none.")
            .check(OnRetry(|retry, _| {
                retry.round.as_ref().filter(|round| round.state.is_none())?;
                let state = retry.said.params().get("requestState").filter(|state| state.is_string())?;
                Some(breach(format!("it was given no state, but returned {}", brief(state))).at(STATE))
            })),
        must("mrtr/response-keys-match", MODERN, "basic/patterns/mrtr#inputresponses")
            .says("Each answer stands in `inputResponses` under the key of the request that it answers.")
            .check(OnRetry(|retry, _| {
                let (round, (key, _)) = (retry.round.as_ref()?, unanswered(retry)?);
                let mut given = retry.said.params()["inputResponses"].as_object()?.keys();
                let stranger = given.find(|given| round.asked.iter().all(|(asked, _)| asked != *given))?;
                Some(
                    breach(format!("it was asked under the key {key:?} and answered under {stranger:?}"))
                        .at(answer_at(stranger)),
                )
            })),
        must("mrtr/inputs-before-retry", MODERN, REQUIREMENTS)
            .says("A client that retries has first produced every input that `inputRequests` asked for.")
            .check(OnRetry(|retry, _| {
                let (key, asked) = unanswered(retry)?;
                Some(
                    breach(format!("the retry has no answer to {} under {key:?}", asked.said.method()))
                        .at(answer_at(key)),
                )
            })),
        must("mrtr/response-type-matches", MODERN, "schema#InputResponses")
            .says("Each answer is the result type of the method asked under its key, never an error or an envelope.")
            .check(OnRetry(|retry, _| {
                let (key, asked, _) = answers(retry).find(|(_, asked, answer)| is_foreign(asked, answer))?;
                Some(
                    breach(format!("the answer under {key:?} is not a result of {}", asked.said.method()))
                        .at(answer_at(key)),
                )
            })),
        must("mrtr/interim-is-not-final", MODERN, "basic/index#resulttype")
            .says(
                "An `input_required` result is retried or reported, never handed to the application as the finished \
                 result.",
            )
            .check(OnReturn(|returned, context| {
                let round = returned.round.as_ref()?;
                let marked = |result: &Value| {
                    result["resultType"] == "input_required"
                        || result["isError"] == true
                        || !result["inputRequests"].is_null()
                        || !result["requestState"].is_null()
                };
                match &returned.outcome {
                    Outcome::Ok(result) if !marked(result) => Some(
                        breach("the application got an input_required result as if the call were complete").at("/ok"),
                    ),
                    _ if had_cause_to_stop(round, context.application) => None,
                    _ => Some(
                        breach("it does not retry after input_required, which it may, so its answers were not seen")
                            .note(),
                    ),
                }
            })),
    ]
}

pub fn answer_at(key: &str) -> String {
    format!("/params/inputResponses{}", json::pointer_step(key))
}

/// Each key that was asked and answered.
pub fn answers(retry: &Retry) -> impl Iterator<Item = (&str, &Asked, &Value)> {
    let asked = retry.round.iter().flat_map(|round| &round.asked);
    asked.filter_map(|(key, asked)| Some((key.as_str(), asked, retry.said.params()["inputResponses"].get(key)?)))
}

fn is_declared(asked: &Asked, call: &Value) -> bool {
    capability_for(asked.said.method())
        .zip(call.capabilities())
        .is_some_and(|(name, declared)| declared.get(name).is_some())
}

/// The first input that is missing, of those that the server had a right to ask for.
fn unanswered(retry: &Retry) -> Option<&(String, Asked)> {
    let round = retry.round.as_ref()?;
    let missing = |key: &str| retry.said.params()["inputResponses"].get(key).is_none();
    round.asked.iter().find(|(key, asked)| missing(key) && is_declared(asked, &round.call))
}

pub fn is_wrapped(answer: &Value) -> bool {
    answer.get("result").is_some() && answer.get("roots").is_none()
}

/// Whether `answer` is something other than the result that was asked for, as opposed to a flawed one.
pub fn is_foreign(asked: &Asked, answer: &Value) -> bool {
    let marks = [(ROOTS, "roots"), (SAMPLING, "model"), (ELICITATION, "action")];
    let is = |own: bool| {
        marks.iter().any(|(method, mark)| (*method == asked.said.method()) == own && answer.get(mark).is_some())
    };
    !answer.is_object() || !is(true) && (is(false) || answer.get("result").is_some() || answer.get("error").is_some())
}

/// Whether the case left the client nothing to answer with.
fn had_cause_to_stop(round: &Round, application: &Application) -> bool {
    let sampling = application.setup.as_ref().and_then(|setup| setup.sampling.as_ref());
    application.roots_broken
        || application.has_bad_roots()
        || sampling.is_some_and(|sampling| sampling.answer != SamplingAnswer::Accept)
        || round.asked.iter().any(|(_, asked)| {
            !asked.valid
                || !is_declared(asked, &round.call)
                || super::sampling::uses_undeclared_tools(&asked.said, round.call.capabilities())
        })
}
