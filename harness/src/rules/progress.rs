//! Progress: the tokens that a client hands out, and the progress that it reports.

use super::prelude::*;

const FLOW: &str = "basic/patterns/progress#progress-flow";
const REPORTED: &str = "/params/progressToken";

pub fn rules() -> Vec<Rule> {
    vec![
        must("progress/token-type", ALL, FLOW)
            .says("A `progressToken` is a string or an integer.")
            .check(Shape(|place| place.under("/params/_meta/progressToken") || place.under(REPORTED))),
        must("progress/token-unique", ALL, FLOW)
            .says("No two of a client's open requests share a `progressToken`.")
            .check(OnRequest(|request, context| {
                let token = request.meta().get("progressToken").filter(|token| Id::of(token).is_exact())?;
                let shared =
                    context.session.calls.values().any(|call| json::same(&call.said.meta()["progressToken"], token));
                (shared && context.sees_both_sides()).then(|| {
                    breach(format!("another open request has the progress token {}", brief(token)))
                        .at("/params/_meta/progressToken")
                })
            })),
        must("progress/value-increases", LEGACY, "basic/utilities/progress#progress-flow")
            .says("Each progress value for a token is greater than the one before.")
            .check(OnNotification(|message, context| {
                let (last, now) =
                    (*context.session.progress.get(&token(message)?)?, message.params()["progress"].as_f64()?);
                // Two POSTs can overtake each other, but cannot make a value repeat.
                (now == last || now < last && context.is_ordered())
                    .then(|| breach(format!("it reported progress {now} after {last}")).at("/params/progress"))
            })),
        must("progress/only-known-tokens", LEGACY, "basic/utilities/progress#behavior-requirements")
            .says("A client reports progress only under a token from one of the server's requests.")
            .check(OnNotification(|message, context| {
                let (token, session) = (token(message)?, context.session);
                (context.sees_everything()
                    && !session.progress.contains_key(&token)
                    && !session.finished_tokens.contains(&token))
                .then(|| breach("it reported progress under a token that the server never gave").at(REPORTED))
            })),
        must("progress/stops-on-completion", LEGACY, "basic/utilities/progress#implementation-notes")
            .says("A client reports no progress for a request that it has answered.")
            .check(OnNotification(|message, context| {
                let (token, session) = (token(message)?, context.session);
                (context.is_ordered()
                    && !session.progress.contains_key(&token)
                    && session.finished_tokens.contains(&token))
                .then(|| breach("it reported progress after it had answered the request").at(REPORTED))
            })),
        must("progress/client-sends-none", MODERN, "schema#ClientNotification")
            .says("A client does not send `notifications/progress`, since the server makes no requests.")
            .check(OnNotification(|message, _| {
                (message.method() == PROGRESS).then(|| breach("it reported progress").at("/method"))
            })),
    ]
}

fn token(message: &Value) -> Option<Id> {
    message.params().get("progressToken").filter(|_| message.method() == PROGRESS).map(Id::of).filter(Id::is_exact)
}
