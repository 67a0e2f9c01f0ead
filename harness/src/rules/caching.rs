//! Using a result again, as its `ttlMs` and `cacheScope` allow. A client need not have a cache.

use super::{
    coverage::{Unjudged, unjudged},
    prelude::*,
};

const KEY: &str = "server/utilities/caching#cache-key";
const TTL: &str = "server/utilities/caching#time-to-live-ttl-field";
const FRESHNESS: &str = "server/utilities/caching#freshness-calculation";
const PAGES: &str = "server/utilities/caching#interaction-with-pagination";

pub const UNJUDGED: [Unjudged; 1] =
    [unjudged("caching/snapshot-from-start", MODERN, "Only the application knows whether it needs a consistent list.")];

pub fn area() -> Area {
    let rules = [
        must("caching/key-is-method-and-params", MODERN, KEY)
            .says("A cached result is used again only for the same method and parameters.")
            .check(ByStep),
        must("caching/never-mrtr-results", MODERN, KEY)
            .says("The result of a request that carried `inputResponses` or `requestState` is not cached.")
            .check(ByStep),
        must("caching/private-not-shared", MODERN, "server/utilities/caching#cache-scope-field")
            .says("A private result is not used again under other credentials.")
            .check(ByStep),
        should("caching/refetch-when-stale", MODERN, FRESHNESS)
            .also(should("caching/zero-ttl-is-stale", MODERN, TTL))
            .says("A result whose `ttlMs` is zero or has passed is fetched again when it is next needed.")
            .check(ByStep),
        should("caching/absent-ttl-is-zero", MODERN, TTL)
            .says("A result without `ttlMs` is taken as one with a `ttlMs` of zero, and is not refused.")
            .check(ByStep),
        should("caching/negative-ttl-is-zero", MODERN, TTL)
            .says("A result with a negative `ttlMs` is neither refused nor used again.")
            .check(ByStep),
        advice("caching/positive-ttl-is-fresh", MODERN, TTL)
            .says("A result is not fetched again within its `ttlMs`. That is a hint, which a client may pass over.")
            .check(ByStep),
        should("caching/ttl-is-not-a-poll-timer", MODERN, FRESHNESS)
            .says("A result that has expired is not fetched again until it is needed.")
            .check(ByStep),
        should("caching/notification-invalidates", MODERN, "server/utilities/caching#interaction-with-notifications")
            .says("A notification of a change makes the cached result stale, however long its `ttlMs`.")
            .check(ByStep),
        should("caching/expired-page-by-cursor", MODERN, PAGES)
            .says("Each page of a list has its own `ttlMs`, and one that has expired is fetched again.")
            .check(ByStep),
        should("caching/bad-cursor-restarts", MODERN, PAGES)
            .says("Once the server has refused a cursor, the cached pages before it are not used again.")
            .check(ByStep),
    ];
    Area::new(rules.map(|rule| rule.since(2)))
}
