//! Faults in logging.

use super::prelude::*;

const MESSAGE: &str = "notifications/message";

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "log-data-must-be-text",
            "logging/accepts-any-data",
            "logging/any-data",
            Hears(|heard, _| {
                heard.gives_up = heard.message["method"] == MESSAGE && !heard.message["params"]["data"].is_string()
            }),
        ),
        fault(
            "loses-log-level",
            "logging/reaches-application",
            "logging/set-level",
            Hears(|heard, _| {
                if heard.message["method"] == MESSAGE {
                    heard.message["params"]["level"] = "info".into();
                }
            }),
        ),
        fault(
            "sets-level-on-modern",
            "logging/set-level-removed",
            "logging/per-request",
            Sends(|out, memory| {
                if out.is(CALL) && memory.is_modern() {
                    let setting = out.sibling("logging/setLevel", json!({"level": "debug"}));
                    out.before.push(setting);
                }
            }),
        ),
    ]
}
