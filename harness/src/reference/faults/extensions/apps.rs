//! Faults in Apps.

use crate::reference::{apps::EXTENSION, faults::prelude::*};

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "declares-apps-without-types",
            "apps/declares-mime-types",
            "apps/split-tools",
            Sends(|out, _| {
                if let Some(settings) = out.capabilities().and_then(|all| all.get_mut("extensions")?.get_mut(EXTENSION))
                {
                    *settings = json!({});
                }
            }),
        ),
        fault(
            "ignores-visibility",
            "apps/page-only-tool-is-hidden",
            "apps/hidden-from-model",
            Hears(|heard, _| {
                for ui in heard.items("tools").filter_map(|tool| tool.pointer_mut("/_meta/ui")?.as_object_mut()) {
                    ui.shift_remove("visibility");
                }
            }),
        ),
        fault(
            "hides-every-tool-for-pages",
            "apps/page-only-tool-is-hidden",
            "apps/split-tools",
            Hears(|heard, _| {
                for viewers in heard.items("tools").filter_map(|tool| tool.pointer_mut("/_meta/ui/visibility")) {
                    if viewers.as_array().is_some_and(|viewers| viewers.contains(&"app".into())) {
                        *viewers = json!(["app"]);
                    }
                }
            }),
        ),
        fault(
            "drops-meta-of-contents",
            "apps/metadata-reaches-application",
            "apps/metadata",
            Hears(|heard, _| heard.remove("/result/contents/0", "_meta")),
        ),
        fault(
            "shows-no-page",
            "apps/page-is-read",
            "apps/page",
            Hears(|heard, _| heard.remove("/result/tools/1/_meta/ui", "resourceUri")),
        ),
    ]
}
