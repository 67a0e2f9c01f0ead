# The lists change unannounced, so the snapshot shows which answers came from a cache.
title: A public list that is still fresh is given again or fetched again, also with `_meta`
since: 3
revisions: 2026-07-28..
transports: http
client: { errors: true }
steps:
  - offer:
      results:
        resources/templates/list:
          ttlMs: 60000
          cacheScope: public
          resourceTemplates: [{ name: old, uriTemplate: "a:{b}" }]
  - { do: { request: { method: resources/templates/list } }, as: templates }
  - { await: templates, returns: &works { ok: $present }, rule: &rule lifecycle/base-protocol-supported }
  - offer:
      results:
        resources/templates/list:
          ttlMs: 60000
          cacheScope: public
          resourceTemplates: [{ name: new, uriTemplate: "a:{b}" }]
  - { do: { request: { method: resources/templates/list } }, as: templates-again }
  - { await: templates-again, returns: *works, rule: *rule }
  - do: { request: { method: resources/templates/list, params: { _meta: { com.example/trace: a1 } } } }
    as: templates-with-meta
  - { await: templates-with-meta, returns: *works, rule: *rule }
  - { do: { request: { method: resources/templates/list } }, as: templates-after-meta }
  - { await: templates-after-meta, returns: *works, rule: *rule }
  - offer:
      results:
        resources/list:
          ttlMs: 60000
          cacheScope: public
          resources: [{ name: old, uri: "a:b" }]
  - { do: { request: { method: resources/list } }, as: resources }
  - { await: resources, returns: *works, rule: *rule }
  - offer:
      results:
        resources/list:
          ttlMs: 60000
          cacheScope: public
          resources: [{ name: new, uri: "a:b" }]
  - { do: { request: { method: resources/list } }, as: resources-again }
  - { await: resources-again, returns: *works, rule: *rule }
  - do: { request: { method: resources/list, params: { _meta: { com.example/trace: a1 } } } }
    as: resources-with-meta
  - { await: resources-with-meta, returns: *works, rule: *rule }
  - { do: { request: { method: resources/list } }, as: resources-after-meta }
  - { await: resources-after-meta, returns: *works, rule: *rule }
  - offer:
      results:
        prompts/list:
          ttlMs: 60000
          cacheScope: public
          prompts: [{ name: old }]
  - { do: { request: { method: prompts/list } }, as: prompts }
  - { await: prompts, returns: *works, rule: *rule }
  - offer:
      results:
        prompts/list:
          ttlMs: 60000
          cacheScope: public
          prompts: [{ name: new }]
  - { do: { request: { method: prompts/list } }, as: prompts-again }
  - { await: prompts-again, returns: *works, rule: *rule }
  - { do: { request: { method: prompts/list, params: { _meta: { com.example/trace: a1 } } } }, as: prompts-with-meta }
  - { await: prompts-with-meta, returns: *works, rule: *rule }
  - { do: { request: { method: prompts/list } }, as: prompts-after-meta }
  - { await: prompts-after-meta, returns: *works, rule: *rule }
  - offer:
      results:
        tools/list:
          ttlMs: 60000
          cacheScope: public
          tools: [&own { name: add_numbers, inputSchema: { type: object } }, { name: old, inputSchema: { type: object } }]
  - { do: { request: { method: tools/list } }, as: tools }
  - { await: tools, returns: *works, rule: *rule }
  - offer:
      results:
        tools/list:
          ttlMs: 60000
          cacheScope: public
          tools: [*own, { name: new, inputSchema: { type: object } }]
  - { do: { request: { method: tools/list } }, as: tools-again }
  - { await: tools-again, returns: *works, rule: *rule }
  - { do: { request: { method: tools/list, params: { _meta: { com.example/trace: a1 } } } }, as: tools-with-meta }
  - { await: tools-with-meta, returns: *works, rule: *rule }
  - { do: { request: { method: tools/list } }, as: tools-after-meta }
  - { await: tools-after-meta, returns: *works, rule: *rule }
