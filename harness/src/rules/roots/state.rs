//! What a client was granted, and what it has listed.

use super::audit::Audit;
use crate::{
    protocol::uri::{Location, RootUri},
    rules::prelude::*,
    transcript::{
        Seq,
        adapter::{self, Root},
    },
};

#[derive(Default)]
pub struct Roots {
    /// Each set of roots that the application has handed over, oldest first.
    pub grants: Vec<Grant>,
    /// The list in the answer that is being checked, if it has one.
    pub listing: Option<Listing>,
    /// How many changes the client has announced, up to the number that were made.
    announced: usize,
    audit: Audit,
}

pub struct Grant {
    pub directories: Vec<(String, Location)>,
    /// URIs that the client should not pass on.
    pub bad: Vec<RootUri>,
    /// The command that made it.
    command: u64,
    /// The entry in which the client acknowledged or announced it. From then on, no earlier grant may be listed.
    in_force_from: Option<Seq>,
}

/// The roots in an answer.
pub struct Listing {
    pub roots: Vec<ListedRoot>,
    /// Some entry has no readable URI.
    pub is_incomplete: bool,
}

pub struct ListedRoot {
    pub index: usize,
    pub text: String,
    pub uri: RootUri,
}

impl Roots {
    /// The grants that an answer to `request` may show: the one in force when it was sent, and any newer.
    pub fn grants_for(&self, request: &ServerRequest) -> &[Grant] {
        let asked = request.message.position.seq;
        let in_force = self.grants.iter().rposition(|grant| grant.in_force_from.is_some_and(|seq| seq < asked));
        &self.grants[in_force.unwrap_or(0)..]
    }

    pub fn have_changed(&self) -> bool {
        self.grants.len() > 1
    }

    fn put_in_force(&mut self, index: usize, seq: Seq) {
        self.grants[index].in_force_from.get_or_insert(seq);
    }
}

impl State for Roots {
    fn before_checks(&mut self, fact: &Fact<'_>, _: &View<'_>) {
        if let Fact::Answer(answer) = fact
            && answer.method() == ROOTS
        {
            self.listing = Listing::of(answer);
        }
    }

    fn after_checks(&mut self, fact: &Fact<'_>, view: &View<'_>, remarks: &mut Remarks) {
        match fact {
            Fact::Notification(message)
                if message.method() == LIST_CHANGED && self.announced + 1 < self.grants.len() =>
            {
                self.announced += 1;
                self.put_in_force(self.announced, view.position.seq);
            }
            Fact::Answer(_) => {
                if let Some(listing) = self.listing.take() {
                    self.audit.record(&listing, view, &mut remarks.audit);
                }
            }
            Fact::Event(Event::Command { id, command }) => {
                if let Some(roots) = shared::roots_in(command) {
                    self.grants.push(Grant::new(*id, roots));
                }
            }
            Fact::Event(Event::Reply { id, outcome: adapter::Outcome::Ok(_) }) => {
                if let Some(index) = self.grants.iter().position(|grant| grant.command == *id) {
                    self.put_in_force(index, view.position.seq);
                }
            }
            _ => {}
        }
    }
}

impl Grant {
    fn new(command: u64, roots: &[Root]) -> Grant {
        let mut grant = Grant { directories: Vec::new(), bad: Vec::new(), command, in_force_from: None };
        for root in roots {
            match &root.path {
                Some(path) => grant.directories.push((root.uri.clone(), Location::of_path(path))),
                None => grant.bad.push(RootUri::parse(&root.uri)),
            }
        }
        grant
    }
}

impl Listing {
    fn of(answer: &Answer) -> Option<Listing> {
        let entries = answer.result()?["roots"].as_array()?;
        let read = |(index, entry): (usize, &Value)| {
            let text = entry["uri"].as_str()?;
            Some(ListedRoot { index, text: text.to_owned(), uri: RootUri::parse(text) })
        };
        let roots: Vec<_> = entries.iter().enumerate().filter_map(read).collect();
        Some(Listing { is_incomplete: roots.len() < entries.len(), roots })
    }
}
