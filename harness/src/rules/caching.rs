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
            .says("The client reuses a cached result only for a request with the same method and parameters.")
            .check(ByStep),
        must("caching/never-mrtr-results", MODERN, KEY)
            .says("The client does not cache the result of a request that carried `inputResponses` or `requestState`.")
            .check(ByStep),
        must("caching/private-not-shared", MODERN, "server/utilities/caching#cache-scope-field")
            .says("The client does not reuse a result with `cacheScope: \"private\"` under other credentials.")
            .check(ByStep),
        should("caching/refetch-when-stale", MODERN, FRESHNESS)
            .also(should("caching/zero-ttl-is-stale", MODERN, TTL))
            .says(
                "When a result's `ttlMs` is 0 or has run out, the client fetches it again the next time it is needed.",
            )
            .check(ByStep),
        should("caching/absent-ttl-is-zero", MODERN, TTL)
            .says("The client accepts a result without `ttlMs`, and treats it as stale at once.")
            .check(ByStep),
        should("caching/negative-ttl-is-zero", MODERN, TTL)
            .says("The client accepts a result with a negative `ttlMs`, and treats it as stale at once.")
            .check(ByStep),
        advice("caching/positive-ttl-is-fresh", MODERN, TTL)
            .says("The client reuses a result until its `ttlMs` has run out. A client need not have a cache.")
            .check(ByStep),
        should("caching/ttl-is-not-a-poll-timer", MODERN, FRESHNESS)
            .says("When a result's `ttlMs` runs out, the client waits until the result is needed to fetch it again.")
            .check(ByStep),
        interoperability(
            "caching/notification-invalidates",
            MODERN,
            "server/utilities/caching#interaction-with-notifications",
            "The application works with outdated data until the `ttlMs` runs out.",
        )
        .says(
            "When the server announces a change, the client drops what it has cached of that, whatever its `ttlMs`, and \
             does not cache a result that was still under way.",
        )
        .check(ByStep),
        should("caching/expired-page-by-cursor", MODERN, PAGES)
            .says("The client applies each page's own `ttlMs`, and fetches an expired page of a list again.")
            .check(ByStep),
        should("caching/bad-cursor-restarts", MODERN, PAGES)
            .says("When the server refuses a cursor, the client drops its cached pages of that list and starts again.")
            .check(ByStep),
    ];
    Area::new(rules.map(|rule| rule.since(2)))
}
