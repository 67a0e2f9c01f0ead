//! Links into the specification. A rule names its page as the newest revision that has the clause does.

use crate::protocol::Revision::{self, *};

/// Where a page, or a part of one, stood up to and including a revision. The first that fits counts.
const EARLIER: [(&str, Revision, &str); 13] = [
    ("basic/index#messages", V2024_11_05, "basic/messages"),
    ("basic/index#re", V2024_11_05, "basic/messages#re"),
    ("basic/index#notifications", V2024_11_05, "basic/messages#notifications"),
    ("basic/patterns/cancellation#timeouts", V2024_11_05, "basic/lifecycle#error-handling"),
    ("basic/patterns/cancellation#timeouts", V2025_11_25, "basic/lifecycle#timeouts"),
    ("basic/patterns/", V2025_11_25, "basic/utilities/"),
    ("basic/transports/index#messages", V2025_11_25, "basic/transports"),
    ("basic/transports/stdio#shutdown", V2025_11_25, "basic/lifecycle#stdio"),
    ("basic/transports/stdio", V2025_11_25, "basic/transports#stdio"),
    ("basic/transports/streamable-http#sending-messages", V2025_11_25, SENDING),
    ("basic/transports/streamable-http#receiving-messages", V2025_11_25, SENDING),
    ("basic/transports/streamable-http#httpsse-transport-2024-11-05", V2025_11_25, COMPATIBILITY),
    ("client/elicitation#form-mode-security", V2025_06_18, "client/elicitation#security-considerations"),
];
const SENDING: &str = "basic/transports#sending-messages-to-the-server";
const COMPATIBILITY: &str = "basic/transports#backwards-compatibility";

pub fn to(page: &str, revision: Revision) -> String {
    // An extension has one text for all revisions.
    if page.starts_with("https://") {
        return page.to_owned();
    }
    // The site has a page for the schema from 2025-06-18.
    if page.starts_with("schema#") && revision < V2025_06_18 {
        return format!(
            "https://github.com/modelcontextprotocol/modelcontextprotocol/blob/main/schema/{revision}/schema.ts"
        );
    }
    let moved = EARLIER.iter().find(|(prefix, until, _)| revision <= *until && page.starts_with(prefix));
    let page = moved.map_or_else(|| page.to_owned(), |(prefix, _, earlier)| page.replacen(prefix, earlier, 1));
    format!("https://modelcontextprotocol.io/specification/{revision}/{}", page.replace("/index", "").to_lowercase())
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("basic/index#responses", V2024_11_05, "2024-11-05/basic/messages#responses")]
    #[case("basic/index#responses", V2025_06_18, "2025-06-18/basic#responses")]
    #[case("basic/transports/stdio#shutdown", V2025_11_25, "2025-11-25/basic/lifecycle#stdio")]
    #[case("schema#Root", V2026_07_28, "2026-07-28/schema#root")]
    #[case("schema#Root", V2025_03_26, "schema/2025-03-26/schema.ts")]
    fn pages_follow_the_revision(#[case] page: &str, #[case] revision: Revision, #[case] ending: &str) {
        assert!(to(page, revision).ends_with(ending), "{}", to(page, revision));
    }
}
