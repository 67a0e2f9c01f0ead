# The snapshot shows which reads reach the server.
title: A resource is read anew while its results are stale at once, and may be reused once one is fresh
since: 3
revisions: 2026-07-28..
transports: http
client: { errors: true }
steps:
  - offer: { results: { resources/read: { ttlMs: 0, cacheScope: public } } }
  - do: &read { request: { method: resources/read } }
  - offer: { results: { resources/read: { ttlMs: 9000000000, cacheScope: public } } }
  - do: *read
    rule: caching/refetch-when-stale
  - do: { request: { method: resources/read, params: { uri: "proctor://other" } } }
    rule: caching/key-is-method-and-params
  - do: { request: { method: resources/read, params: { uri: "proctor://notes", _meta: { com.example/trace: a1 } } } }
    optional: true
  - do: *read
    optional: true
