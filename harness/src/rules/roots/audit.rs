//! The roots audit: how each list of a client's differs from the one before.

use std::collections::{BTreeMap, BTreeSet};

use super::state::{ListedRoot, Listing};
use crate::{
    conversation::{Position, View},
    outcome::{Change, Exposure},
    protocol::uri::Union,
};

/// Entries in the audit of one run.
const ENTRIES: usize = 50_000;

/// The same with an adapter, whose roots are only the harness's own test directories.
const ENTRIES_WITH_ADAPTER: usize = 50;

#[derive(Default)]
pub struct Audit {
    latest: Option<BTreeSet<String>>,
}

impl Audit {
    /// Adds what has changed to a run's `entries`.
    pub fn record(&mut self, listing: &Listing, view: &View<'_>, entries: &mut Vec<Exposure>) {
        let most = if view.record.shows_application { ENTRIES_WITH_ADAPTER } else { ENTRIES };
        entries.extend(self.changes(listing, view.position));
        if entries.len() > most {
            entries.truncate(most);
            entries[most - 1].note = Some(format!("the audit of one run ends after {most} entries"));
        }
    }

    fn changes(&mut self, listing: &Listing, Position { seq, ms, .. }: Position) -> Vec<Exposure> {
        let now: BTreeSet<_> = listing.roots.iter().map(|root| root.text.clone()).collect();
        let before = self.latest.as_ref();
        if before == Some(&now) {
            return Vec::new();
        }
        let union = Union::new(listing.roots.iter().filter_map(|root| root.uri.location.as_ref()));
        let by_place: BTreeMap<_, _> =
            listing.roots.iter().map(|root| (root.uri.location.as_ref(), &root.text)).collect();
        let note = |root: &ListedRoot| {
            let place = root.uri.location.as_ref()?;
            let outer = union.covering(place).filter(|outer| *outer != place);
            let overlap = outer.map(|outer| format!("overlaps {}", by_place[&Some(outer)]));
            place.breadth().map(|what| format!("very broad: {what}")).or(overlap)
        };
        let entry = |change, uri: &String, note| Exposure { seq, ms, change, uri: uri.clone(), note };
        let gone = before.into_iter().flatten().filter(|uri| !now.contains(*uri));
        let mut changes: Vec<_> = gone.map(|uri| entry(Change::Removed, uri, None)).collect();
        let change = if before.is_some() { Change::Added } else { Change::Granted };
        let new = listing.roots.iter().filter(|root| before.is_none_or(|before| !before.contains(&root.text)));
        changes.extend(new.map(|root| entry(change, &root.text, note(root))));
        self.latest = Some(now);
        changes
    }
}
