title: Requests end although each member of their results has a wrong type
since: 3
transports: [http, sse]
breaks: its results do not fit the schema
client: { errors: true }
server: { capabilities: { tools: {}, prompts: {}, resources: {}, completions: {} } }
steps:
  - { do: { request: { method: tools/call } }, as: call }
  - reply: { result: { content: 1, structuredContent: 1, isError: [] } }
  - await: call
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: &rule jsonrpc/invalid-message-hangs-nothing
  - { do: { request: { method: prompts/get } }, as: prompt }
  - reply: { result: { description: 1, messages: 1 } }
  - { await: prompt, returns: *ends, rule: *rule }
  - { do: { request: { method: prompts/get } }, as: message }
  - reply: { result: { messages: [{ role: 1, content: 1 }] } }
  - { await: message, returns: *ends, rule: *rule }
  - { do: { request: { method: resources/read } }, as: read }
  - reply: { result: { contents: 1, ttlMs: [], cacheScope: 1 } }
  - { await: read, returns: *ends, rule: *rule }
  - { do: { request: { method: resources/read } }, as: contents }
  - reply: { result: { contents: [{ uri: 1, mimeType: 1, text: 1, blob: 1, _meta: 1 }] } }
  - { await: contents, returns: *ends, rule: *rule }
  - offer: { results: { completion/complete: { completion: { values: [1], total: [], hasMore: [] } } } }
  - { do: { request: { method: completion/complete } }, as: completion }
  - { await: completion, returns: *ends, rule: *rule }
  - offer: { results: { completion/complete: { completion: 1 } } }
  - { do: { request: { method: completion/complete } }, as: no-completion }
  - { await: no-completion, returns: *ends, rule: *rule }
  - offer: { results: { prompts/list: { prompts: 1, nextCursor: 1, ttlMs: [], cacheScope: 1 } } }
  - { do: { request: { method: prompts/list } }, as: prompts }
  - { await: prompts, returns: *ends, rule: *rule }
  - offer: { results: { resources/list: { resources: 1, nextCursor: 1, ttlMs: [], cacheScope: 1 } } }
  - { do: { request: { method: resources/list } }, as: resources }
  - { await: resources, returns: *ends, rule: *rule }
  - offer: { results: { resources/templates/list: { resourceTemplates: 1, nextCursor: 1, ttlMs: [], cacheScope: 1 } } }
  - { do: { request: { method: resources/templates/list } }, as: templates }
  - { await: templates, returns: *ends, rule: *rule }
  - offer: { results: { tools/list: { tools: 1, nextCursor: 1, ttlMs: [], cacheScope: 1 } } }
  - { do: { request: { method: tools/list } }, as: tools }
  - { await: tools, returns: *ends, rule: *rule }
  - offer: { results: { tools/list: {} } }
