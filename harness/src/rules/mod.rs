//! Transcript in, findings out. Each area of the specification has a file of rules, and `judge` shows them the traffic.

mod cancellation;
pub mod coverage;
mod elicitation;
pub mod facts;
mod http;
mod http_headers;
mod jsonrpc;
pub mod lifecycle;
mod link;
mod meta;
pub mod mrtr;
mod ping;
mod progress;
mod roots;
mod roots_listing;
pub mod rule;
mod sampling;
mod sse;
mod stdio;
mod versioning;

use std::sync::LazyLock;

pub use self::{
    lifecycle::BASE_PROTOCOL,
    rule::{Clause, Rule},
};
use crate::text;

/// What every file of rules uses.
mod prelude {
    pub use serde_json::Value;

    pub use super::{
        facts::*,
        rule::{Breach, Check::*, Rule, advice, breach, must, should},
    };
    pub use crate::protocol::{
        Kind, Message,
        Revision::{self, *},
        Revisions,
        id::Id,
        json::{self, brief},
        message::*,
    };

    pub const ALL: Revisions = Revisions::ALL;
    pub const LEGACY: Revisions = Revisions::LEGACY;
    pub const MODERN: Revisions = Revisions::MODERN;

    /// From `first` to the last revision with a handshake.
    pub const fn legacy_since(first: Revision) -> Revisions {
        Revisions(first, Revision::LATEST_LEGACY)
    }
}

/// Every rule. Where only one may speak about a message, the earlier one does.
pub fn all() -> &'static [Rule] {
    static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
        let areas = [
            roots::rules,
            roots_listing::rules,
            mrtr::rules,
            sampling::rules,
            elicitation::rules,
            ping::rules,
            cancellation::rules,
            progress::rules,
            lifecycle::rules,
            versioning::rules,
            meta::rules,
            stdio::rules,
            http::rules,
            http_headers::rules,
            sse::rules,
            jsonrpc::rules,
        ];
        areas.into_iter().flat_map(|area| area()).collect()
    });
    &RULES
}

/// Whether `id` is a rule of the case's own: it is named after the case's folder, and that is none of the built-in areas.
pub fn is_own(id: &str, case: &str) -> bool {
    let folder = case.split('/').next();
    id.split_once('/').is_some_and(|(area, name)| Some(area) == folder && !name.is_empty())
        && all().iter().all(|rule| Some(rule.clauses[0].area()) != folder)
}

/// The rule with this id or alias.
pub fn find(id: &str) -> Result<&'static Rule, String> {
    let found = all().iter().find(|rule| rule.ids().any(|known| known.eq_ignore_ascii_case(id.trim())));
    found.ok_or_else(|| format!("there is no rule `{id}`{}", text::suggestion(id, all().iter().flat_map(Rule::ids))))
}
