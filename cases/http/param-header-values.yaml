title: Mirrored values are converted or encoded as their kind demands
revisions: 2026-07-28..
transports: [http]
after: [param-headers]
server:
  tools:
    - name: mirror
      inputSchema:
        type: object
        properties:
          count: { type: integer, x-mcp-header: Count }
          flag: { type: boolean, x-mcp-header: Flag }
          greeting: { type: string, x-mcp-header: Greeting }
          padded: { type: string, x-mcp-header: Padded }
          lookalike: { type: string, x-mcp-header: Lookalike }
steps:
  - do: { request: { method: tools/list } }
  - do:
      request:
        params:
          name: mirror
          arguments: { count: 0, flag: false, greeting: né, padded: " a ", lookalike: "=?base64?YQ==?=" }
    as: call
  # A value may be encoded without need.
  - expect:
      method: tools/call
      http:
        headers:
          mcp-param-count: { $either: ["0", "=?base64?MA==?="] }
          mcp-param-flag: { $either: ["false", "=?base64?ZmFsc2U=?="] }
    rule: http/param-header-conversion
  - expect: { method: tools/call, http: { headers: { mcp-param-greeting: "=?base64?bsOp?=", mcp-param-padded: "=?base64?IGEg?=" } } }
    rule: http/unsafe-value-is-base64
  - expect: { method: tools/call, http: { headers: { mcp-param-lookalike: "=?base64?PT9iYXNlNjQ/WVE9PT89?=" } } }
    rule: http/marker-lookalike-is-encoded
