//! Which requirements are judged, and why the others are not.

use std::collections::BTreeMap;

use super::{Rule, prelude::*};

/// A requirement that shows on the wire or at the API, but that no rule can judge fairly.
pub struct Unjudged {
    pub id: &'static str,
    pub revisions: Revisions,
    pub reason: &'static str,
}

pub(super) const fn unjudged(id: &'static str, revisions: Revisions, reason: &'static str) -> Unjudged {
    Unjudged { id, revisions, reason }
}

pub const UNJUDGED: [Unjudged; 13] = [
    unjudged(
        "jsonrpc/accepts-old-not-found-code",
        MODERN,
        "How a library classes an error for the application differs between libraries, and none is wrong.",
    ),
    unjudged(
        "lifecycle/timeout-has-ceiling",
        Revisions::since(V2025_03_26),
        "The specification names no ceiling, so no wait can show that there is none.",
    ),
    unjudged(
        "versioning/retry-with-shared-version",
        MODERN,
        "It takes two revisions without a handshake, and there is only one.",
    ),
    unjudged(
        "versioning/extension-one-sided",
        MODERN,
        "Either outcome is allowed, and what each looks like depends on the extension.",
    ),
    unjudged(
        "versioning/stdio-modern-only-probes",
        MODERN,
        "The same page says that such a client does not need to probe.",
    ),
    unjudged("stdio/supported", LEGACY, "It binds only where stdio is possible, which the client alone knows."),
    unjudged("stdio/shutdown-waits", ALL, "The specification names no time, so any limit would be ours."),
    unjudged("ping/sent-periodically", LEGACY, "Ping is optional, and the specification names no interval."),
    unjudged("ping/not-excessive", LEGACY, "The specification names no rate, so any limit would be ours."),
    unjudged("ping/timeout-is-failure", LEGACY, "The same page leaves what to do about a missed ping to the sender."),
    unjudged(
        "cancellation/receiver-stops-work",
        LEGACY,
        "The work is the application's callback, which the adapter supplies.",
    ),
    unjudged(
        "cancellation/receiver-sends-no-response",
        LEGACY,
        "A receiver may ignore a cancellation for a request that cannot be cancelled.",
    ),
    unjudged("sampling/max-tokens", MODERN, "Tokens are counted by a model that the application supplies."),
];

/// One requirement, with the rule that judges it or the reason why none does.
pub struct Row {
    pub id: &'static str,
    pub revisions: Revisions,
    pub judged_by: Result<&'static Rule, &'static str>,
}

/// Every requirement in the catalogue, by area.
pub fn by_area() -> BTreeMap<&'static str, Vec<Row>> {
    let judged = super::all().iter().flat_map(|rule| {
        rule.clauses.iter().map(move |clause| Row { id: clause.id, revisions: clause.revisions, judged_by: Ok(rule) })
    });
    let unjudged = UNJUDGED
        .iter()
        .chain(&super::tools::UNJUDGED)
        .chain(&super::caching::UNJUDGED)
        .chain(&super::tasks::UNJUDGED)
        .chain(&super::auth::coverage::UNJUDGED)
        .map(|row| Row { id: row.id, revisions: row.revisions, judged_by: Err(row.reason) });
    let mut areas = BTreeMap::<_, Vec<_>>::new();
    for row in judged.chain(unjudged) {
        areas.entry(row.id.split('/').next().unwrap_or_default()).or_default().push(row);
    }
    areas
}
