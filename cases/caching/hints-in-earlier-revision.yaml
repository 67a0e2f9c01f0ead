# The list changes unannounced, so the snapshot shows whether the answer came from a cache.
title: A `ttlMs` from a server of an earlier revision does no harm
since: 3
revisions: 2025-11-25
transports: http
client: { errors: true }
steps:
  - offer: { results: { prompts/list: { ttlMs: 60000, cacheScope: public, prompts: [{ name: old }] } } }
  - { do: { request: { method: prompts/list } }, as: old }
  - { await: old, returns: { ok: $present }, rule: &rule jsonrpc/ignores-unknown-members }
  - offer: { results: { prompts/list: { ttlMs: 60000, cacheScope: public, prompts: [{ name: new }] } } }
  - { do: { request: { method: prompts/list } }, as: new }
  - { await: new, returns: { ok: $present }, rule: *rule }
