title: Requests end although their results spell members in snake case, or have null for them
since: 3
revisions: 2025-11-25..
transports: http
breaks: its results do not fit the schema
client: { errors: true }
server: { capabilities: { tools: {}, prompts: {}, resources: {}, completions: {} } }
steps:
  - { do: { request: { method: tools/call } }, as: snake-call }
  - reply: { result: { is_error: true, structured_content: { a: 1 }, result_type: later, meta: { a: 1 } } }
  - await: snake-call
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: &rule jsonrpc/invalid-message-hangs-nothing
  - { do: { request: { method: tools/call } }, as: snake-image }
  - reply: { result: { content: [{ type: image, data: AA==, mime_type: image/png }] } }
  - { await: snake-image, returns: *ends, rule: *rule }
  - { do: { request: { method: resources/read } }, as: snake-read }
  - reply: { result: { contents: [{ uri: "proctor://notes", text: a, mime_type: 1, meta: 1 }], ttl_ms: [] } }
  - { await: snake-read, returns: *ends, rule: *rule }
  - offer: { results: { prompts/list: { prompts: [], next_cursor: more } } }
  - { do: { request: { method: prompts/list } }, as: snake-cursor }
  - { await: snake-cursor, returns: *ends, rule: *rule }
  - offer: { results: { completion/complete: { completion: { values: [], has_more: true } } } }
  - { do: { request: { method: completion/complete } }, as: snake-completion }
  - { await: snake-completion, returns: *ends, rule: *rule }
  - { do: { request: { method: tools/call } }, as: null-call }
  - reply: { result: { isError: null, structuredContent: null } }
  - { await: null-call, returns: *ends, rule: *rule }
  - { do: { request: { method: tools/call } }, as: null-text }
  - reply: { result: { content: [{ type: text, text: a, annotations: null, _meta: null }] } }
  - { await: null-text, returns: *ends, rule: *rule }
  - offer: { results: { prompts/list: { prompts: [{ name: a, description: null }], nextCursor: null } } }
  - { do: { request: { method: prompts/list } }, as: null-cursor }
  - { await: null-cursor, returns: *ends, rule: *rule }
  - offer: { results: { completion/complete: { completion: { values: [], total: "1", hasMore: "true" } } } }
  - { do: { request: { method: completion/complete } }, as: quoted-values }
  - { await: quoted-values, returns: *ends, rule: *rule }
  - offer: { results: { tools/list: { tools: [{ name: a, input_schema: { type: object } }] } } }
  - { do: { request: { method: tools/list } }, as: snake-tool }
  - { await: snake-tool, returns: *ends, rule: *rule }
  - offer: { results: { tools/list: {} } }
