//! Ping.

use super::prelude::*;

const BEHAVIOUR: &str = "basic/utilities/ping#behavior-requirements";

pub fn rules() -> Vec<Rule> {
    vec![
        must("ping/answers-promptly", LEGACY, BEHAVIOUR)
            .says("A client answers `ping` with a result, whatever capabilities it declared.")
            .check(Silence(|asked| asked.said.method() == "ping"))
            .check(OnAnswer("ping", |answer, context| {
                let code = answer.code().filter(|_| context.session.handshake.initialized)?;
                Some(breach(format!("it answered ping with error {code}")).at("/error/code"))
            })),
        must("ping/result-is-empty", LEGACY, BEHAVIOUR)
            .says("The answer to `ping` is an empty result, apart from `_meta`.")
            .check(OnAnswer("ping", |answer, _| {
                // `resultType` is how later revisions spell an empty result, and no object is closed.
                let extra =
                    answer.result()?.as_object()?.keys().find(|key| !matches!(key.as_str(), "_meta" | "resultType"))?;
                Some(breach(format!("the answer to ping holds {extra:?}")).at("/result"))
            })),
        must("ping/request-shape", LEGACY, "schema#PingRequest")
            .says("The `params` of a client's `ping` are absent or an object.")
            .check(OnEnvelope(|message, _| {
                let params =
                    message.get("params").filter(|params| message.method() == "ping" && !params.is_object())?;
                Some(breach(format!("the ping has {} as its params", brief(params))).at("/params"))
            })),
        must("ping/removed", MODERN, "schema#ClientRequest").says("`ping` no longer exists, and is not sent.").check(
            OnRequest(|request, context| {
                (request.method() == "ping" && !context.commanded)
                    .then(|| breach(format!("it sent a request that {} removed", context.revision)).at("/method"))
            }),
        ),
    ]
}
