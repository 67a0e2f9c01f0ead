title: A list that is still fresh need not be fetched again
since: 2
revisions: 2026-07-28..
server:
  results: { prompts/list: { ttlMs: 60000 } }
steps:
  - do: { request: { method: prompts/list } }
  - forbid: { method: prompts/list }
    rule: caching/positive-ttl-is-fresh
  - do: { request: { method: prompts/list } }
