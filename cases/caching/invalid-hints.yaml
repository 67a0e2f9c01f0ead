title: Requests end although their `ttlMs` and `cacheScope` are missing or invalid
since: 3
revisions: 2026-07-28..
transports: http
breaks: its results do not fit the schema
client: { errors: true }
steps:
  - { do: { request: { method: resources/read } }, as: read-missing }
  - reply: { result: { ttlMs: $absent, cacheScope: $absent } }
  - await: read-missing
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: &rule jsonrpc/invalid-message-hangs-nothing
  - { do: { request: { method: resources/read } }, as: read-negative }
  - reply: { result: { ttlMs: -1, cacheScope: public } }
  - { await: read-negative, returns: *ends, rule: *rule }
  - { do: { request: { method: resources/read } }, as: read-fraction }
  - reply: { result: { ttlMs: 0.5, cacheScope: shared } }
  - { await: read-fraction, returns: *ends, rule: *rule }
  - offer: { results: { resources/templates/list: { ttlMs: $absent, cacheScope: $absent } } }
  - { do: { request: { method: resources/templates/list } }, as: templates-missing }
  - { await: templates-missing, returns: *ends, rule: *rule }
  - offer: { results: { resources/templates/list: { ttlMs: -1, cacheScope: public } } }
  - { do: { request: { method: resources/templates/list } }, as: templates-negative }
  - { await: templates-negative, returns: *ends, rule: *rule }
  - offer: { results: { resources/templates/list: { ttlMs: 0.5, cacheScope: shared } } }
  - { do: { request: { method: resources/templates/list } }, as: templates-fraction }
  - { await: templates-fraction, returns: *ends, rule: *rule }
  - offer: { results: { resources/list: { ttlMs: $absent, cacheScope: $absent } } }
  - { do: { request: { method: resources/list } }, as: resources-missing }
  - { await: resources-missing, returns: *ends, rule: *rule }
  - offer: { results: { resources/list: { ttlMs: -1, cacheScope: public } } }
  - { do: { request: { method: resources/list } }, as: resources-negative }
  - { await: resources-negative, returns: *ends, rule: *rule }
  - offer: { results: { resources/list: { ttlMs: 0.5, cacheScope: shared } } }
  - { do: { request: { method: resources/list } }, as: resources-fraction }
  - { await: resources-fraction, returns: *ends, rule: *rule }
  - offer: { results: { prompts/list: { ttlMs: $absent, cacheScope: $absent } } }
  - { do: { request: { method: prompts/list } }, as: prompts-missing }
  - { await: prompts-missing, returns: *ends, rule: *rule }
  - offer: { results: { prompts/list: { ttlMs: -1, cacheScope: public } } }
  - { do: { request: { method: prompts/list } }, as: prompts-negative }
  - { await: prompts-negative, returns: *ends, rule: *rule }
  - offer: { results: { prompts/list: { ttlMs: 0.5, cacheScope: shared } } }
  - { do: { request: { method: prompts/list } }, as: prompts-fraction }
  - { await: prompts-fraction, returns: *ends, rule: *rule }
  - offer: { results: { tools/list: { ttlMs: $absent, cacheScope: $absent } } }
  - { do: { request: { method: tools/list } }, as: tools-missing }
  - { await: tools-missing, returns: *ends, rule: *rule }
  - offer: { results: { tools/list: { ttlMs: -1, cacheScope: public } } }
  - { do: { request: { method: tools/list } }, as: tools-negative }
  - { await: tools-negative, returns: *ends, rule: *rule }
  - offer: { results: { tools/list: { ttlMs: 0.5, cacheScope: shared } } }
  - { do: { request: { method: tools/list } }, as: tools-fraction }
  - { await: tools-fraction, returns: *ends, rule: *rule }
  - offer: { results: { tools/list: {} } }
