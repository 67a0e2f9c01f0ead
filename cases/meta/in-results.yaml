title: The `_meta` of the result of each kind of call reaches the application
since: 3
revisions: 2025-11-25..
transports: http
client: { errors: true }
server: { capabilities: { tools: {}, prompts: {}, resources: {}, completions: {} } }
steps:
  - { do: { request: { method: tools/call } }, as: call }
  - reply: { result: { _meta: &meta { com.example/trace: a1 } } }
  - { await: call, returns: { ok: { _meta: *meta } }, rule: &rule jsonrpc/keeps-defined-members }
  - { do: { request: { method: prompts/get } }, as: prompt }
  - reply: { result: { _meta: *meta } }
  - { await: prompt, returns: { ok: { _meta: *meta } }, rule: *rule }
  - { do: { request: { method: resources/read } }, as: read }
  - reply: { result: { _meta: *meta } }
  - { await: read, returns: { ok: { _meta: *meta } }, rule: *rule }
  - offer: { results: { completion/complete: { completion: { values: [] }, _meta: *meta } } }
  - { do: { request: { method: completion/complete } }, as: completion }
  - { await: completion, returns: { ok: { _meta: *meta } }, rule: *rule }
