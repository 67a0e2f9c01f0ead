title: After -32020 the client lists the tools again and repeats the call
revisions: 2026-07-28..
transports: [http]
after: [param-headers]
server:
  tools:
    - { name: mirror, inputSchema: { type: object, properties: { region: { type: string, x-mcp-header: Region } } } }
steps:
  - do: { request: { params: { name: mirror, arguments: { region: west } } } }
    as: call
  - expect: { method: tools/call, http: { headers: { mcp-param-region: $absent } } }
  - reply: { status: 400, error: { code: -32020, message: "Header mismatch: Mcp-Param-Region is missing" } }
  - expect: { method: tools/call, http: { headers: { mcp-param-region: { $either: ["west", "=?base64?d2VzdA==?="] } } } }
    until: call
    rule: http/relist-after-header-mismatch
