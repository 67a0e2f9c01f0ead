title: Mcp-Name is encoded where a name or a URI is not safe in a header
since: 3
revisions: 2026-07-28..
transports: [http]
client: { errors: true }
steps:
  - { do: { request: { method: tools/call, params: { name: "größe" } } }, as: tool }
  - expect: { method: tools/call, http: { headers: { mcp-name: "=?base64?Z3LDtsOfZQ==?=" } } }
    rule: http/unsafe-value-is-base64
  - reply: {}
  - await: tool
  - { do: { request: { method: prompts/get, params: { name: " padded" } } }, as: prompt }
  - expect: { method: prompts/get, http: { headers: { mcp-name: "=?base64?IHBhZGRlZA==?=" } } }
    rule: http/unsafe-value-is-base64
  - reply: {}
  - await: prompt
  - { do: { request: { method: prompts/get, params: { name: "=?base64?YQ==?=" } } }, as: lookalike }
  - expect: { method: prompts/get, http: { headers: { mcp-name: "=?base64?PT9iYXNlNjQ/WVE9PT89?=" } } }
    rule: http/marker-lookalike-is-encoded
  - reply: {}
  - await: lookalike
