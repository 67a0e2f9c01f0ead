title: A result that expires is not fetched until it is needed
since: 2
revisions: 2026-07-28..
slow: true
server:
  results: { resources/read: { ttlMs: 200 } }
steps:
  - do: { request: { method: resources/read } }
    as: reading
  - forbid: { method: resources/read }
    rule: caching/ttl-is-not-a-poll-timer
  - reply: {}
  - await: reading
    returns: { ok: $present }
  - pause: 1500ms
