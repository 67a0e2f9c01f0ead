//! Faults in doing what was promised or declared.

use super::prelude::*;
use crate::reference::edit::Incoming;

/// Has the client connect as if the application had not set this up.
fn without(command: &mut Value, capability: &str) {
    if command["op"] == "connect" {
        command[capability] = Value::Null;
    }
}

/// Turns an `input_required` result into an error, if `is_refused` says so of one of its requests.
fn refuse_input(heard: &mut Incoming, is_refused: impl Fn(&Value) -> bool) {
    if input_requests(&heard.message).any(is_refused) {
        heard.message = json!({"id": heard.message["id"], "error": {"code": 0, "message": "input is required"}});
    }
}

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "ignores-roots-setup",
            "roots/promised-is-declared",
            "roots/served-is-declared",
            Obeys(|command, _| without(command, "roots")),
        ),
        fault(
            "ignores-sampling-setup",
            "sampling/promised-is-declared",
            "sampling/served-is-declared",
            Obeys(|command, _| without(command, "sampling")),
        ),
        fault(
            "ignores-elicitation-setup",
            "elicitation/promised-is-declared",
            "elicitation/served-is-declared",
            Obeys(|command, _| without(command, "elicitation")),
        ),
        fault(
            "never-retries",
            "roots/declared-is-supplied",
            "roots/list-one",
            Hears(|heard, _| refuse_input(heard, |_| true)),
        ),
        fault(
            "never-supplies-sampling",
            "sampling/declared-is-supplied",
            "sampling/basic",
            Hears(|heard, _| refuse_input(heard, |request| request["method"] == SAMPLING)),
        ),
        fault(
            "never-supplies-elicitation",
            "elicitation/declared-is-supplied",
            "elicitation/form",
            Hears(|heard, _| refuse_input(heard, |request| request["method"] == ELICITATION)),
        ),
    ]
}
