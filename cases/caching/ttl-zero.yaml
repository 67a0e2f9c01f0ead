title: A result with a ttlMs of zero is fetched again
since: 2
revisions: 2026-07-28..
server:
  results: { resources/read: { ttlMs: 0 } }
steps:
  - do: { request: { method: resources/read } }
  - do: { request: { method: resources/read } }
    as: again
    rule: caching/refetch-when-stale
  - reply: { result: { contents: [{ uri: "proctor://notes", text: Changed }] } }
  - await: again
    returns: { ok: { contents: [{ text: Changed }] } }
    rule: caching/refetch-when-stale
