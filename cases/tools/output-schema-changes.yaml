title: After a new listing, results are held to the output schema that it gives
since: 3
revisions: 2025-11-25..
transports: http
after: [tools/list]
client: { errors: true }
server:
  tools:
    - { name: count, inputSchema: { type: object }, outputSchema: { type: object, required: [a] } }
steps:
  - do: { request: { method: tools/list } }
  - { do: { request: { params: { name: count, arguments: {} } } }, as: first }
  - reply: { result: &a { structuredContent: { a: 1 } } }
  - { await: first, returns: { ok: *a }, rule: &rule tools/accepts-legal-results }
  - offer: { tools: [{ name: count, inputSchema: { type: object }, outputSchema: { type: object, required: [b] } }] }
  - do: { request: { method: tools/list } }
  - { do: { request: { params: { name: count, arguments: {} } } }, as: changed }
  - reply: { result: &changed { structuredContent: { b: 1 } } }
  - { await: changed, returns: { ok: *changed }, rule: *rule }
  - offer: { tools: [{ name: count, inputSchema: { type: object } }] }
  - do: { request: { method: tools/list } }
  - { do: { request: { params: { name: count, arguments: {} } } }, as: removed }
  - reply: { result: &removed { structuredContent: { c: 1 } } }
  - { await: removed, returns: { ok: *removed }, rule: *rule }
