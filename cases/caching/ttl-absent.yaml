title: A result without ttlMs is accepted
since: 2
revisions: 2026-07-28..
breaks: it leaves out ttlMs
server:
  results: { resources/read: { ttlMs: $absent } }
steps:
  - do: { request: { method: resources/read } }
    rule: caching/absent-ttl-is-zero
