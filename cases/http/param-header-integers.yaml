title: Negative integers and the largest safe ones are mirrored in decimal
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
        properties:
          negative: { type: integer, x-mcp-header: Negative }
          largest: { type: integer, x-mcp-header: Largest }
          smallest: { type: integer, x-mcp-header: Smallest }
steps:
  - do: { request: { method: tools/list } }
  - do:
      request:
        params:
          name: mirror
          arguments:
            negative: -7
            largest: 9007199254740991
            smallest: -9007199254740991
    as: call
  # A value may be encoded without need.
  - expect:
      method: tools/call
      http:
        headers:
          mcp-param-negative: { $either: ["-7", "=?base64?LTc=?="] }
          mcp-param-largest: { $either: ["9007199254740991", "=?base64?OTAwNzE5OTI1NDc0MDk5MQ==?="] }
          mcp-param-smallest: { $either: ["-9007199254740991", "=?base64?LTkwMDcxOTkyNTQ3NDA5OTE=?="] }
    rule: http/param-header-conversion
