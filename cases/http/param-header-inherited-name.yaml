title: A marked argument may be left out, even if every JavaScript object inherits a member of its name
since: 3
revisions: 2026-07-28..
transports: [http]
after: [param-headers]
server:
  tools:
    - { name: mirror, inputSchema: { type: object, properties: { constructor: { type: string, x-mcp-header: Maker } } } }
steps:
  - do: { request: { method: tools/list } }
  - do: { request: { params: { name: mirror, arguments: {} } } }
    as: call
    rule: http/param-header-omitted
  - expect: { method: tools/call, http: { headers: { mcp-param-maker: $absent } } }
    rule: http/param-header-omitted
