//! Links into the specification. A rule names its page as the newest revision that has the clause does.

use crate::protocol::Revision::{self, *};

/// Where a page, or a part of one, stood up to and including a revision. The first that fits counts.
const EARLIER: &[(&str, Revision, &str)] = &[
    ("schema#DiscoverResult", V2025_11_25, "schema#InitializeResult"),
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
    (
        "basic/authorization#authorization-code-protection",
        V2025_03_26,
        "basic/authorization#implementation-requirements",
    ),
    (
        "basic/authorization#authorization-server-metadata-discovery",
        V2025_06_18,
        "basic/authorization#server-metadata-discovery",
    ),
    ("basic/authorization#communication-security", V2025_03_26, "basic/authorization#security-considerations"),
    ("basic/authorization#open-redirection", V2025_03_26, "basic/authorization#security-considerations"),
    ("basic/authorization#token-theft", V2025_03_26, "basic/authorization#security-considerations"),
    ("basic/authorization#refresh-tokens", V2025_03_26, "basic/authorization#overview"),
    ("basic/authorization#refresh-tokens", V2025_11_25, "basic/authorization#token-theft"),
    (
        "basic/authorization#protected-resource-metadata-discovery-requirements",
        V2025_06_18,
        "basic/authorization#authorization-server-location",
    ),
    ("basic/authorization#advertising-cimd-support", V2025_11_25, "basic/authorization#discovery"),
    ("basic/authorization#pre-registration", V2025_11_25, "basic/authorization#preregistration"),
];
const SENDING: &str = "basic/transports#sending-messages-to-the-server";
const COMPATIBILITY: &str = "basic/transports#backwards-compatibility";

/// Types that the schema's page leaves out.
const ONLY_IN_SOURCE: [&str; 3] = ["schema#Request", "schema#ClientRequest", "schema#ClientNotification"];

pub fn to(page: &str, revision: Revision) -> String {
    // An extension has one text for all revisions.
    if page.starts_with("https://") {
        return page.to_owned();
    }
    // Authorization was one page up to 2025-11-25.
    if page.starts_with("basic/authorization/") && revision <= V2025_11_25 {
        let anchor = page.find('#').map_or("", |start| &page[start..]);
        return to(&format!("basic/authorization{anchor}"), revision);
    }
    // The site has a page for the schema from 2025-06-18.
    if page.starts_with("schema#") && (revision < V2025_06_18 || ONLY_IN_SOURCE.contains(&page)) {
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
    use crate::rules::rule::Level;

    #[rstest]
    #[case("basic/index#responses", V2024_11_05, "2024-11-05/basic/messages#responses")]
    #[case("basic/index#responses", V2025_06_18, "2025-06-18/basic#responses")]
    #[case("basic/transports/stdio#shutdown", V2025_11_25, "2025-11-25/basic/lifecycle#stdio")]
    #[case("schema#Root", V2026_07_28, "2026-07-28/schema#root")]
    #[case("schema#Root", V2025_03_26, "schema/2025-03-26/schema.ts")]
    #[case("schema#ClientRequest", V2026_07_28, "schema/2026-07-28/schema.ts")]
    fn pages_follow_the_revision(#[case] page: &str, #[case] revision: Revision, #[case] ending: &str) {
        assert!(to(page, revision).ends_with(ending), "{}", to(page, revision));
    }

    /// The anchor that the site gives to a heading.
    fn anchor_of(heading: &str) -> String {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|c| c.is_alphanumeric() || matches!(c, '-' | '_')).collect()
    }

    /// The text under the heading that `target` leads to, with its subsections, or the whole page if it has no anchor.
    fn section(target: &str) -> Option<String> {
        let repository = std::env::var_os("MCP_PROCTOR_SPEC").expect("MCP_PROCTOR_SPEC");
        let docs = std::path::Path::new(&repository).join("docs/specification");
        let (page, anchor) = target.split_once('#').unwrap_or((target, ""));
        let files = [format!("{page}.mdx"), format!("{page}/index.mdx")];
        let text = files.iter().find_map(|file| std::fs::read_to_string(docs.join(file)).ok())?;
        if anchor.is_empty() {
            return Some(text);
        }
        let depth = |line: &str| line.chars().take_while(|c| *c == '#').count();
        let mut lines = text.lines().skip_while(|line| depth(line) == 0 || anchor_of(line) != anchor);
        let own_depth = depth(lines.next()?);
        Some(lines.take_while(|line| !(2..=own_depth).contains(&depth(line))).collect())
    }

    #[test]
    #[ignore = "needs a checkout of the specification's repository in MCP_PROCTOR_SPEC"]
    fn every_link_leads_to_a_section_that_has_the_keyword() {
        let mut wrong = std::collections::BTreeSet::new();
        for clause in crate::rules::all().iter().flat_map(|rule| &rule.clauses) {
            for link in clause.revisions.iter().map(|revision| clause.link(revision)) {
                let Some(target) = link.strip_prefix("https://modelcontextprotocol.io/specification/") else {
                    continue;
                };
                let keywords = match clause.level {
                    // The schema binds by its types, and has few keywords.
                    _ if target.contains("/schema#") || target.ends_with("#schema") => [""; 2],
                    Level::Must | Level::DoubtfulMust => ["MUST", "REQUIRED"],
                    Level::Should => ["SHOULD", "RECOMMENDED"],
                    Level::Interoperability(_) | Level::Advice => [""; 2],
                };
                if !section(target).is_some_and(|text| keywords.iter().any(|keyword| text.contains(keyword))) {
                    wrong.insert(format!("{} {}: {target}", clause.keyword(), clause.id));
                }
            }
        }
        assert!(wrong.is_empty(), "{wrong:#?}");
    }
}
