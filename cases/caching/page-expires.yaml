title: A page that has expired is fetched again, although the one before it is fresh
since: 2
revisions: 2026-07-28..
after: [pages]
server:
  prompts: [{ name: old }]
  pages: [{ items: 2, next: second }]
  results: { prompts/list: { ttlMs: 60000 } }
  hold: [prompts/list, prompts/list]
steps:
  - do: { request: { method: prompts/list } }
    as: listing
  - expect: { method: prompts/list }
    as: first-page
  - reply: {}
    to: first-page
  - expect: { method: prompts/list, params: { cursor: second } }
    as: last-page
    until: listing
    optional: true
  - reply: { result: { ttlMs: 0 } }
    to: last-page
  - await: listing
    returns: { ok: $present }
  - offer: { prompts: [{ name: new }] }
  - do: { request: { method: prompts/list } }
    as: again
  - await: again
    returns: { ok: { prompts: { $contains: { name: new } } } }
    rule: caching/expired-page-by-cursor
