title: After its cursor is refused, a fresh page is not used again
since: 2
revisions: 2026-07-28..
after: [pages]
server:
  prompts: [{ name: old }]
  pages: [{ items: 3, next: second }]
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
  - offer: { prompts: [{ name: new }, { name: old }] }
  - reply: { error: { code: -32602, message: Invalid cursor } }
    to: last-page
  - await: listing
  - do: { request: { method: prompts/list } }
    as: again
  - await: again
    returns: { ok: { prompts: { $contains: { name: new } } } }
    rule: caching/bad-cursor-restarts
