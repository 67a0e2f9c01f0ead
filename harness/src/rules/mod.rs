//! The rules, by area of the specification. `judge` shows them the conversation.
//!
//! An area is a module with a function `area`, which gives its rules and declares its state. To add one, declare the
//! module and name it in [`AREAS`].

mod auth;
mod caching;
mod callbacks;
mod cancellation;
mod capabilities;
pub mod check;
mod completion;
pub mod coverage;
mod elicitation;
mod extensions;
mod host;
mod http;
mod icons;
mod interoperability;
mod jsonrpc;
mod lifecycle;
mod link;
mod listed_tools;
mod logging;
mod meta;
mod mrtr;
mod options;
mod pagination;
mod ping;
mod progress;
mod prompts;
mod proxy;
mod recovery;
mod resources;
mod roots;
pub mod rule;
mod sampling;
pub mod shared;
mod shutdown;
mod sse;
pub mod state;
mod stdio;
mod subscriptions;
mod tasks;
#[cfg(test)]
mod tests;
mod tools;
mod versioning;

use std::sync::LazyLock;

pub use self::{
    lifecycle::{BASE_PROTOCOL, STAYS_USABLE},
    rule::{Clause, Rule},
};
use self::{rule::Area, state::StateKind};
use crate::text;

/// Where only one breach is reported for a message, the earlier area wins. So `jsonrpc`, the most general, is last.
const AREAS: &[fn() -> Area] = &[
    roots::area,
    mrtr::area,
    tasks::area,
    extensions::area,
    capabilities::area,
    sampling::area,
    elicitation::area,
    ping::area,
    cancellation::area,
    progress::area,
    tools::area,
    pagination::area,
    resources::area,
    prompts::area,
    completion::area,
    logging::area,
    subscriptions::area,
    caching::area,
    icons::area,
    lifecycle::area,
    versioning::area,
    meta::area,
    shutdown::area,
    stdio::area,
    http::area,
    sse::area,
    recovery::area,
    options::area,
    callbacks::area,
    interoperability::area,
    auth::area,
    host::area,
    proxy::area,
    jsonrpc::area,
];

/// What every file of rules uses.
mod prelude {
    pub use serde_json::Value;

    pub use super::{
        check::{
            Breach,
            Check::*,
            Place,
            RuleOutcome::{self, *},
            Validated, breach, kept_if, require,
        },
        rule::{Area, Rule, advice, base_protocol, doubtful_must, interoperability, must, should},
        shared,
        state::{Context, Remarks, Scope, State},
    };
    pub use crate::{
        conversation::{
            Answer, Application, ClientFrame, EndpointRequest, Fact, Pairing, Recorded, Retry, Returned, RoundTrip,
            ServerRequest, View,
        },
        outcome::HttpPart,
        protocol::{
            Kind, Message,
            Revision::{self, *},
            Revisions, Side, Transport,
            id::{Id, IdSet},
            json::{self, Unreadable, brief},
            message::*,
        },
        transcript::Event,
    };

    pub const ALL: Revisions = Revisions::ALL;
    pub const LEGACY: Revisions = Revisions::LEGACY;
    pub const MODERN: Revisions = Revisions::MODERN;

    /// From `first` to the last revision with a handshake.
    pub const fn legacy_since(first: Revision) -> Revisions {
        Revisions(first, Revision::LATEST_LEGACY)
    }
}

static ALL_AREAS: LazyLock<Area> = LazyLock::new(|| {
    let mut all = Area::new([]);
    for area in AREAS.iter().map(|area| area()) {
        all.rules.extend(area.rules);
        all.states.extend(area.states);
    }
    for (index, rule) in all.rules.iter_mut().enumerate() {
        rule.index = index;
    }
    all
});

/// Every rule, in the order of [`AREAS`].
pub fn all() -> &'static [Rule] {
    &ALL_AREAS.rules
}

fn state_kinds() -> &'static [StateKind] {
    &ALL_AREAS.states
}

/// Whether `id` is a rule of the case's own: it is named after the case's folder, and that is none of the
/// built-in areas.
pub fn is_own(id: &str, case: &str) -> bool {
    let folder = case.split('/').next();
    id.split_once('/').is_some_and(|(area, name)| Some(area) == folder && !name.is_empty())
        && all().iter().all(|rule| Some(rule.clauses[0].area()) != folder)
}

/// The rule with this id or alias.
pub fn find(id: &str) -> Result<&'static Rule, String> {
    get(id).ok_or_else(|| format!("there is no rule `{id}`{}", text::suggestion(id, all().iter().flat_map(Rule::ids))))
}

/// As [`find`], where an unknown id is no mistake. That spares the search for a similar one.
pub fn get(id: &str) -> Option<&'static Rule> {
    all().iter().find(|rule| rule.ids().any(|known| known.eq_ignore_ascii_case(id.trim())))
}
