//! Faults in completion.

use super::prelude::*;

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "drops-completion-context",
            "completion/sends-earlier-arguments",
            "completion/context",
            Sends(|out, _| {
                if out.is("completion/complete") {
                    out.remove(&["params", "context"]);
                }
            }),
        ),
        fault(
            "needs-a-completion",
            "completion/copes-with-partial-results",
            "completion/none",
            Hears(|heard, _| {
                if heard.message["result"]["completion"]["values"] == json!([]) {
                    heard.refuse();
                }
            }),
        ),
        fault(
            "needs-every-completion",
            "completion/copes-with-partial-results",
            "completion/partial",
            Hears(|heard, _| {
                if heard.message["result"]["completion"]["hasMore"] == true {
                    heard.refuse();
                }
            }),
        ),
    ]
}
