title: A result with a negative ttlMs is accepted, and fetched again
since: 2
revisions: 2026-07-28..
breaks: its ttlMs is negative
server:
  results: { resources/read: { ttlMs: -60000 } }
steps:
  - do: { request: { method: resources/read } }
    rule: caching/negative-ttl-is-zero
  - do: { request: { method: resources/read } }
    as: again
    rule: caching/negative-ttl-is-zero
  - reply: { result: { contents: [{ uri: "proctor://notes", text: Changed }] } }
  - await: again
    returns: { ok: { contents: [{ text: Changed }] } }
    rule: caching/negative-ttl-is-zero
