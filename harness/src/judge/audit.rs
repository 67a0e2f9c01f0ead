//! The roots audit: how each list differs from the one before.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    outcome::{Change, Exposure},
    protocol::uri::Union,
    rules::facts::{Listed, Listing},
    transcript::Seq,
};

#[derive(Default)]
pub struct Audit {
    /// Each client's latest list.
    latest: BTreeMap<usize, BTreeSet<String>>,
}

impl Audit {
    pub fn changes(&mut self, client: usize, seq: Seq, ms: Option<u64>, listing: &Listing) -> Vec<Exposure> {
        let now: BTreeSet<_> = listing.roots.iter().map(|root| root.text.clone()).collect();
        let before = self.latest.get(&client);
        if before == Some(&now) {
            return Vec::new();
        }
        let union = Union::new(listing.roots.iter().filter_map(|root| root.uri.location.as_ref()));
        let by_place: BTreeMap<_, _> =
            listing.roots.iter().map(|root| (root.uri.location.as_ref(), &root.text)).collect();
        let note = |root: &Listed| {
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
        self.latest.insert(client, now);
        changes
    }
}
