//! Ping.

use super::prelude::*;

const BEHAVIOUR: &str = "basic/utilities/ping#behavior-requirements";

pub fn area() -> Area {
    Area::new([
        must("ping/answers-promptly", LEGACY, BEHAVIOUR)
            .says("The client answers `ping` with a result, whatever capabilities it declared.")
            .check(Silence(|request| request.method() == "ping"))
            .check(OnAnswer("ping", answers_with_result)),
        must("ping/result-is-empty", LEGACY, BEHAVIOUR)
            .says("The client answers `ping` with an empty result, which may have `_meta`.")
            .check(OnAnswer("ping", result_is_empty)),
        must("ping/request-shape", LEGACY, "schema#PingRequest")
            .instance_of("jsonrpc/params-is-object")
            .says("The client sends `ping` with an object as `params`, or with no `params`.")
            .check(OnEnvelope(request_shape)),
        must("ping/removed", MODERN, "schema#ClientRequest")
            .says("The client does not send `ping`, which 2026-07-28 removed.")
            .check(OnRequest(is_not_sent)),
    ])
}

fn answers_with_result(answer: &Answer, context: &Context) -> RuleOutcome {
    let Some(code) = answer.error_code() else { return Kept };
    if !context.session.handshake.initialized {
        return NotTriggered;
    }
    Broken(breach(format!("it answered ping with error {code}")).at("/error/code"))
}

fn result_is_empty(answer: &Answer, _: &Context) -> RuleOutcome {
    let Some(result) = answer.result().and_then(Value::as_object) else { return NotTriggered };
    // `resultType` is how later revisions spell an empty result, and no object is closed.
    match result.keys().find(|key| !matches!(key.as_str(), "_meta" | "resultType")) {
        Some(extra) => Broken(breach(format!("the answer to ping holds {extra:?}")).at("/result")),
        None => Kept,
    }
}

fn request_shape(message: &Value, _: &Context) -> RuleOutcome {
    if message.method() != "ping" {
        return NotTriggered;
    }
    let Some(params) = message.get("params") else { return Kept };
    require(params.is_object(), || breach(format!("the ping has {} as its params", brief(params))).at("/params"))
}

/// Any other request shows that the client had a connection to ping on.
fn is_not_sent(request: &Value, context: &Context) -> RuleOutcome {
    if request.method() != "ping" {
        return Kept;
    }
    shared::sent_removed_method(request, context)
}
