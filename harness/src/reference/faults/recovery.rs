//! Faults in what a client does when a call fails, a stream ends or the application closes it.

use super::prelude::*;

const MESSAGE: &str = "jsonrpc/error-message-reaches-application";
const CODE_AND_DATA: &str = "jsonrpc/error-code-and-data-reach-application";

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "ignores-end-of-stream",
            "lifecycle/lost-call-ends",
            "recovery/server-leaves",
            Lapses(IgnoresEndOfStream),
        ),
        fault(
            "reads-no-error-body",
            MESSAGE,
            "recovery/error-with-status",
            Receives(|response, memory| memory.notes["has_failed"] = (response.status >= 400).into()),
        )
        .and(Reads(|chunk, memory| {
            if chunk.source == Source::JsonBody && memory.notes["has_failed"] == true {
                chunk.bytes.clear();
            }
        })),
        fault(
            "drops-error-data",
            CODE_AND_DATA,
            "recovery/error-details",
            Hears(|heard, _| heard.remove("/error", "data")),
        ),
        fault(
            "flattens-error-codes",
            CODE_AND_DATA,
            "recovery/error-details",
            Hears(|heard, _| {
                if let Some(code) = heard.message.pointer_mut("/error/code") {
                    *code = (-32603).into();
                }
            }),
        ),
        fault(
            "fails-every-call-with-one",
            "jsonrpc/failure-spares-other-calls",
            "recovery/http-error-beside-call",
            Lapses(FailsEveryCallWithOne),
        ),
        fault(
            "drops-invalid-results",
            "jsonrpc/invalid-message-hangs-nothing",
            "recovery/invalid-results",
            Hears(|heard, _| {
                if heard.message["result"].get("content").is_some_and(|content| !content.is_array()) {
                    heard.ignore();
                }
            }),
        ),
        fault(
            "refused-get-is-fatal",
            "http/stream-end-spares-calls",
            "recovery/get-stream-refused",
            Receives(|response, _| response.gives_up = response.to == "GET" && response.status >= 500),
        ),
        fault(
            "never-counts-reconnections",
            "http/reconnections-end",
            "recovery/get-stream-refused",
            Lapses(NeverCountsReconnections),
        ),
        fault(
            "takes-get-404-for-no-stream",
            "http/reinitialize-after-404",
            "recovery/get-draws-404",
            Receives(|response, _| {
                if response.to == "GET" && response.status == 404 {
                    response.status = 405;
                }
            }),
        ),
        fault(
            "resumes-from-first-event",
            "http/resume-with-last-event-id",
            "recovery/resume-twice",
            Lapses(ResumesFromFirstEvent),
        ),
        fault(
            "resumes-after-response",
            "http/no-needless-resumption",
            "recovery/nothing-to-resume",
            Lapses(ResumesAfterResponse),
        ),
        fault(
            "leaves-streams-open",
            "http/silent-after-close",
            "recovery/close-ends-get-stream",
            Closes(|steps| steps.retain(|step| *step != Shutdown::CloseStreams)),
        ),
        fault(
            "reconnects-after-close",
            "http/silent-after-close",
            "recovery/close-before-reconnecting",
            Lapses(ReconnectsAfterClose),
        ),
    ]
}
