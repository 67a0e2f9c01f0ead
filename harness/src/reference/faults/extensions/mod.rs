//! Faults in Skills, Events and Apps.

mod apps;
mod events;
mod skills;

use super::prelude::*;

pub fn faults() -> Vec<Fault> {
    let assumes =
        fault("assumes-extensions", "skills/only-if-declared", "skills/undeclared", Lapses(AssumesExtensions))
            .also_breaks("assumes-events", "events/only-if-declared", "events/undeclared");
    [vec![assumes], skills::faults(), events::faults(), apps::faults()].into_iter().flatten().collect()
}
