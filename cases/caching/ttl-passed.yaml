title: A result whose ttlMs has passed is fetched again
since: 2
revisions: 2026-07-28..
server:
  results: { resources/read: { ttlMs: 10 } }
steps:
  - do: { request: { method: resources/read } }
  - pause: 30ms
  - do: { request: { method: resources/read } }
    as: again
    rule: caching/refetch-when-stale
  - reply: { result: { contents: [{ uri: "proctor://notes", text: Changed }] } }
  - await: again
    returns: { ok: { contents: [{ text: Changed }] } }
    rule: caching/refetch-when-stale
