title: The retry after `input_required` mirrors the arguments in its headers too
since: 3
revisions: 2026-07-28..
transports: [http]
after: [param-headers]
server:
  tools:
    - { name: mirror, inputSchema: { type: object, properties: { region: { type: string, x-mcp-header: Region } } } }
steps:
  - do: { request: { method: tools/list } }
  - do: { request: { params: { name: mirror, arguments: { region: west } } } }
    as: call
  - ask: []
    state: again
  - expect: { method: tools/call, http: { headers: { mcp-param-region: { $either: ["west", "=?base64?d2VzdA==?="] } } } }
    rule: http/param-headers-mirrored
