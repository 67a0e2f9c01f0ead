//! Which of the specification's requirements the built-in cases exercise, and why the others are left out.
//!
//! A rule counts as one requirement, however many aliases it has, on each revision that states it with a MUST or a
//! SHOULD. It is exercised there if the correct reference client keeps it in a run of a built-in case.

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

pub const UNJUDGED: [Unjudged; 12] = [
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

/// The rules that judge any traffic in which their situation arises, with the revisions on which no built-in case
/// brings that situation about. A test holds this list against the simulation.
pub const UNEXERCISED: &[(&str, Revisions)] = &[
    ("auth/redirect-uri-named-if-several", Revisions(V2025_03_26, V2026_07_28)),
    ("cancellation/survives-races", MODERN),
    ("jsonrpc/no-reply-to-notification", MODERN),
    ("meta/icons-shape", Revisions(V2025_11_25, V2026_07_28)),
    ("pagination/cursor-not-persisted", Revisions::only(V2024_11_05)),
    ("progress/only-known-tokens", LEGACY),
    ("progress/stops-on-completion", LEGACY),
    ("progress/value-increases", LEGACY),
    ("roots/root-meta-is-object", Revisions(V2025_06_18, V2026_07_28)),
    ("sampling/undeclared-tools-is-error", MODERN),
    ("sampling/validates-content", MODERN),
    ("tasks/receiver-progress-token", Revisions::only(V2025_11_25)),
    ("tasks/undeclared-runs-normally", Revisions::only(V2025_11_25)),
    ("versioning/disconnect-on-unsupported", Revisions(V2024_11_05, V2025_06_18)),
    ("versioning/offers-supported-version", Revisions(V2024_11_05, V2025_06_18)),
];

/// One of the specification's requirements on clients.
pub struct Requirement {
    pub id: &'static str,
    /// The revisions that state it.
    pub stated_in: Vec<Revision>,
    /// Those of them on which a built-in case exercises it.
    pub exercised_in: Vec<Revision>,
    /// Why no rule judges it, if none does.
    pub why_unjudged: Option<&'static str>,
}

impl Requirement {
    fn of_rule(rule: &Rule) -> Requirement {
        let is_stated = |revision: &Revision| {
            rule.clauses.iter().any(|clause| clause.is_requirement() && clause.revisions.contains(*revision))
        };
        let is_exercised = |revision: &Revision| {
            !UNEXERCISED.iter().any(|(id, revisions)| *id == rule.id() && revisions.contains(*revision))
        };
        let stated_in: Vec<_> = Revision::ALL.into_iter().filter(is_stated).collect();
        let exercised_in = stated_in.iter().copied().filter(is_exercised).collect();
        Requirement { id: rule.id(), stated_in, exercised_in, why_unjudged: None }
    }

    fn of_unjudged(row: &Unjudged) -> Requirement {
        let stated_in = row.revisions.iter().collect();
        Requirement { id: row.id, stated_in, exercised_in: Vec::new(), why_unjudged: Some(row.reason) }
    }
}

/// Every requirement in the catalogue, sorted by id.
pub fn requirements() -> Vec<Requirement> {
    let judged = super::all().iter().map(Requirement::of_rule).filter(|row| !row.stated_in.is_empty());
    let unjudged = UNJUDGED
        .iter()
        .chain(&super::tools::UNJUDGED)
        .chain(&super::caching::UNJUDGED)
        .chain(&super::tasks::UNJUDGED)
        .chain(&super::auth::coverage::UNJUDGED)
        .chain(super::extensions::unjudged())
        .map(Requirement::of_unjudged);
    let mut all: Vec<_> = judged.chain(unjudged).collect();
    all.sort_by_key(|row| row.id);
    all
}
