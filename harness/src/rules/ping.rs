//! Ping.

use super::prelude::*;

const BEHAVIOUR: &str = "basic/utilities/ping#behavior-requirements";

pub fn area() -> Area {
    Area::new([
        must("ping/answers-promptly", LEGACY, BEHAVIOUR)
            .says("A client answers `ping` with a result, whatever capabilities it declared.")
            .check(Silence(|request| request.method() == "ping"))
            .check(OnAnswer("ping", answers_with_result)),
        must("ping/result-is-empty", LEGACY, BEHAVIOUR)
            .says("The answer to `ping` is an empty result, apart from `_meta`.")
            .check(OnAnswer("ping", result_is_empty)),
        must("ping/request-shape", LEGACY, "schema#PingRequest")
            .says("The `params` of a client's `ping` are absent or an object.")
            .check(OnEnvelope(request_shape)),
        must("ping/removed", MODERN, "schema#ClientRequest")
            .says("`ping` no longer exists, and is not sent.")
            .check(OnRequest(is_not_sent)),
    ])
}

fn answers_with_result(answer: &Answer, context: &Context) -> Outcome {
    let Some(code) = answer.error_code() else { return Kept };
    if !context.session.handshake.initialized {
        return NotMet;
    }
    Broken(breach(format!("it answered ping with error {code}")).at("/error/code"))
}

fn result_is_empty(answer: &Answer, _: &Context) -> Outcome {
    let Some(result) = answer.result().and_then(Value::as_object) else { return NotMet };
    // `resultType` is how later revisions spell an empty result, and no object is closed.
    match result.keys().find(|key| !matches!(key.as_str(), "_meta" | "resultType")) {
        Some(extra) => Broken(breach(format!("the answer to ping holds {extra:?}")).at("/result")),
        None => Kept,
    }
}

fn request_shape(message: &Value, _: &Context) -> Outcome {
    if message.method() != "ping" {
        return NotMet;
    }
    let Some(params) = message.get("params") else { return Kept };
    kept_unless(!params.is_object(), || breach(format!("the ping has {} as its params", brief(params))).at("/params"))
}

/// Any other request shows that the client had a connection to ping on.
fn is_not_sent(request: &Value, context: &Context) -> Outcome {
    if request.method() != "ping" {
        return Kept;
    }
    if context.is_commanded {
        return NotMet;
    }
    Broken(breach(format!("it sent a request that {} removed", context.revision)).at("/method"))
}
