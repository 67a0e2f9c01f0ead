//! Faults around the application's callbacks.

use super::prelude::*;

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "drops-system-prompt",
            "jsonrpc/request-reaches-callback",
            "callbacks/sampling-parameters",
            Hears(|heard, _| heard.remove("/params", "systemPrompt")),
        ),
        fault(
            "drops-false-answers",
            "jsonrpc/answer-as-given",
            "callbacks/form-answers",
            Answers(ELICITATION, |result, _, _| {
                if let Some(content) = result.get_mut("content").and_then(Value::as_object_mut) {
                    content.retain(|_, answer| *answer != false && *answer != 0 && *answer != "");
                }
            }),
        ),
        fault(
            "runs-callbacks-in-reader",
            "jsonrpc/works-during-callback",
            "callbacks/ping",
            Lapses(ReadsNothingDuringCallback),
        ),
        fault(
            "ignores-cancellations",
            "cancellation/reaches-callback",
            "callbacks/server-cancels",
            Hears(|heard, _| {
                if heard.message["method"] == CANCELLED {
                    heard.ignore();
                }
            }),
        ),
        // Between two rounds no request is open, so the cancellation finds nothing to stop.
        fault(
            "cancels-only-open-requests",
            "cancellation/ends-round-trip",
            "callbacks/cancel-in-round-trip",
            Hears(|heard, memory| {
                memory.notes["is_between_rounds"] = input_requests(&heard.message).next().is_some().into()
            }),
        )
        .and(Obeys(|command, memory| {
            if command["op"] == "cancel" && memory.notes["is_between_rounds"] == true {
                command["request"] = Value::Null;
            }
        })),
    ]
}
