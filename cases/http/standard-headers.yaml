title: Each kind of call names its method, target and version in headers
revisions: 2026-07-28..
transports: [http]
steps:
  - do: call
    as: tool
  - expect: { method: tools/call, http: { headers: { mcp-method: $present, mcp-name: $present, mcp-protocol-version: $present } } }
  - reply: {}
  - do: { request: { method: resources/read } }
  - do: { request: { method: prompts/get, params: { name: "grüße 世界" } } }
