title: An argument that is absent or null gives no header
revisions: 2026-07-28..
transports: [http]
after: [param-headers]
server:
  tools:
    - { name: mirror, inputSchema: { type: object, properties: { unset: { type: string, x-mcp-header: Unset } } } }
steps:
  - do: { request: { method: tools/list } }
  - do: { request: { params: { name: mirror, arguments: {} } } }
    as: first
  - expect: { method: tools/call, http: { headers: { mcp-param-unset: $absent } } }
    rule: http/param-header-omitted
  - reply: {}
  # A client that checks arguments against the schema may refuse this call.
  - do: { request: { params: { name: mirror, arguments: { unset: null } } } }
    as: second
    optional: true
  - expect: { method: tools/call, http: { headers: { mcp-param-unset: $absent } } }
    rule: http/param-header-omitted
