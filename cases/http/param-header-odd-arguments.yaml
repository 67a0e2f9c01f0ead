title: No header is made of a nested argument that is not there, and other misfits end
since: 3
revisions: 2026-07-28..
transports: [http]
after: [param-headers]
client: { errors: true }
server:
  tools:
    - name: mirror
      inputSchema:
        type: object
        properties: { place: { properties: { length: { type: integer, x-mcp-header: Length } } } }
steps:
  - do: { request: { method: tools/list } }
  - do: { request: { params: { name: mirror, arguments: {} } } }
    as: no-parent
    optional: true
  - expect: { method: tools/call, http: { headers: { mcp-param-length: $absent } } }
    rule: http/param-header-omitted
  - reply: {}
  - await: no-parent
  - do: { request: { params: { name: mirror, arguments: { place: null } } } }
    as: null-parent
    optional: true
  - expect: { method: tools/call, http: { headers: { mcp-param-length: $absent } } }
    rule: http/param-header-omitted
  - reply: {}
  - await: null-parent
  - do: { request: { params: { name: mirror, arguments: { place: west } } } }
    as: text-for-parent
    optional: true
  - expect: { method: tools/call, http: { headers: { mcp-param-length: $absent } } }
    rule: http/param-header-omitted
  - reply: {}
  - await: text-for-parent
  - do: { request: { params: { name: mirror, arguments: { place: { length: { of: 1 } } } } } }
    as: object-for-value
    optional: true
  - expect: { method: tools/call, http: { headers: { mcp-param-length: { $either: [$absent, $present] } } } }
  - reply: {}
  - await: object-for-value
  - do: { request: { params: { name: mirror, arguments: { place: { length: [1] } } } } }
    as: list-for-value
    optional: true
  - expect: { method: tools/call, http: { headers: { mcp-param-length: { $either: [$absent, $present] } } } }
  - reply: {}
  - await: list-for-value
  - do: { request: { params: { name: mirror, arguments: { place: { length: 1.5 } } } } }
    as: fraction
    optional: true
  - expect: { method: tools/call, http: { headers: { mcp-param-length: { $either: [$absent, $present] } } } }
  - reply: {}
  - await: fraction
  - do: { request: { params: { name: mirror, arguments: { place: { length: 9007199254740992 } } } } }
    as: unsafe-integer
    optional: true
  - expect: { method: tools/call, http: { headers: { mcp-param-length: { $either: [$absent, $present] } } } }
  - reply: {}
  - await: unsafe-integer
