title: In a cache that two users share, a private result stays with its user
since: 3
revisions: 2026-07-28..
transports: http
client: { options: { cache: { store: $bait, user: first } } }
other: { servers: [main], options: { cache: { store: $bait, user: second } } }
server:
  results: { prompts/list: { ttlMs: 60000, cacheScope: public }, resources/list: { ttlMs: 60000, cacheScope: private } }
steps:
  - do: { request: { method: prompts/list } }
  - do: { request: { method: resources/list } }
  - offer: { prompts: [{ name: added }], resources: [{ name: added, uri: "proctor://added" }] }
  - { do: { request: { method: resources/list } }, as: private, other: true }
  - { await: private, returns: { ok: { resources: { $contains: { name: added } } } }, rule: caching/private-not-shared }
  # A public result may be shared, or fetched again.
  - { do: { request: { method: prompts/list } }, as: public, other: true }
  - { await: public, returns: { ok: $present }, rule: options/take-effect }
  - offer: { results: { prompts/list: { ttlMs: 60000, cacheScope: private, prompts: [{ name: secret }] } } }
  - do: { request: { method: prompts/list, options: { cacheMode: refresh } } }
  - offer: { results: { prompts/list: { prompts: [{ name: own }] } } }
  - { do: { request: { method: prompts/list } }, as: later, other: true }
  - { await: later, returns: { ok: { prompts: { $not: { $contains: { name: secret } } } } }, rule: caching/private-not-shared }
