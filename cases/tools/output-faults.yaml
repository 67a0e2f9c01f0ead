title: Calls end when structured content is missing, has several faults or breaks a format
since: 3
revisions: 2025-11-25..
transports: http
breaks: it gives results that do not fit the tools' output schemas
after: [tools/list]
client: { errors: true }
server:
  tools:
    - name: count
      inputSchema: { type: object }
      outputSchema: { type: object, properties: { a: { maximum: 1 }, b: { format: date } }, required: [a] }
    - name: first
      inputSchema: { type: object }
      outputSchema: { $id: "urn:example:first", type: object, required: [a] }
    - name: second
      inputSchema: { type: object }
      outputSchema: { $id: "urn:example:second", type: object, required: [b] }
    - name: same
      inputSchema: { type: object }
      outputSchema: { $id: "urn:example:first", type: object, required: [a] }
steps:
  - do: { request: { method: tools/list } }
  - { do: { request: { params: { name: count, arguments: {} } } }, as: missing }
  - reply: { result: {} }
  - await: missing
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: &rule jsonrpc/invalid-message-hangs-nothing
  - { do: { request: { params: { name: count, arguments: {} } } }, as: two-faults }
  - reply: { result: { structuredContent: { a: 2, b: today } } }
  - { await: two-faults, returns: *ends, rule: *rule }
  - { do: { request: { params: { name: count, arguments: {} } } }, as: format }
  - reply: { result: { structuredContent: { a: 1, b: today } } }
  - { await: format, returns: *ends, rule: *rule }
  - { do: { request: { params: { name: count, arguments: {} } } }, as: failed }
  - reply: { result: { isError: true, structuredContent: { a: 2 } } }
  - { await: failed, returns: *ends, rule: *rule }
  - { do: { request: { params: { name: first, arguments: {} } } }, as: first }
  - reply: { result: &a { structuredContent: { a: 1 } } }
  - { await: first, returns: *ends, rule: *rule }
  - { do: { request: { params: { name: second, arguments: {} } } }, as: second }
  - reply: { result: *a }
  - { await: second, returns: *ends, rule: *rule }
  - { do: { request: { params: { name: same, arguments: {} } } }, as: same }
  - reply: { result: *a }
  - { await: same, returns: *ends, rule: *rule }
  - { do: { request: { params: { name: unlisted, arguments: {} } } }, as: unlisted }
  - reply: { result: *a }
  - { await: unlisted, returns: *ends, rule: *rule }
