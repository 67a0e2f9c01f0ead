//! Faults in icons.

use super::prelude::*;

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "icon-sizes-as-text",
            "meta/icons-shape",
            CONNECT,
            Sends(|out, _| {
                for place in ["/params/clientInfo", "/params/_meta/io.modelcontextprotocol~1clientInfo"] {
                    if let Some(info) = out.message.pointer_mut(place) {
                        info["icons"] = json!([{"src": "data:image/png;base64,AA==", "sizes": "48x48"}]);
                    }
                }
            }),
        ),
        fault(
            "icon-with-credentials",
            "meta/icons-no-credentials",
            "meta/icons",
            Hears(|heard, _| {
                let url = heard.items("tools").find_map(|tool| tool["icons"][0]["src"].as_str());
                heard.fetches = url.map(String::from);
            }),
        ),
    ]
}
