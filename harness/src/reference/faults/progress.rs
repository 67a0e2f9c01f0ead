//! Faults in progress.

use super::prelude::*;

fn progress(token: &Value, value: u8) -> Value {
    with_params("notifications/progress", json!({"progressToken": token, "progress": value}))
}

/// The progress token of the request that `out` answers.
fn token(out: &Outgoing) -> Option<Value> {
    out.cause["params"]["_meta"].get("progressToken").cloned()
}

pub fn faults() -> Vec<Fault> {
    vec![
        fault("fractional-token", "progress/token-type", CONNECT, Sends(|out, _| put_meta(out, "progressToken", 0.5))),
        fault(
            "constant-token",
            "progress/token-unique",
            "progress/tokens",
            Sends(|out, _| put_meta(out, "progressToken", "progress")),
        ),
        fault(
            "progress-stands-still",
            "progress/value-increases",
            "progress/offered",
            Sends(|out, _| {
                if let Some(token) = token(out) {
                    out.before.extend([progress(&token, 1), progress(&token, 1)]);
                }
            }),
        ),
        fault(
            "own-progress-token",
            "progress/only-known-tokens",
            "progress/offered",
            Sends(|out, _| {
                if token(out).is_some() {
                    out.before.push(progress(&0.into(), 1));
                }
            }),
        ),
        fault(
            "progress-after-answer",
            "progress/stops-on-completion",
            "progress/offered",
            Sends(|out, _| {
                if let Some(token) = token(out) {
                    out.after.push(progress(&token, 1));
                }
            }),
        ),
        fault(
            "modern-progress",
            "progress/client-sends-none",
            "roots/list-one",
            Sends(|out, _| {
                if out.is_retry() {
                    out.before.push(progress(&"roots".into(), 1));
                }
            }),
        ),
    ]
}
