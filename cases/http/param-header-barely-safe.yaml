title: Values that only just need no encoding are mirrored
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
          first: { type: string, x-mcp-header: First }
          last: { type: string, x-mcp-header: Last }
          space: { type: string, x-mcp-header: Space }
          opens: { type: string, x-mcp-header: Opens }
          closes: { type: string, x-mcp-header: Closes }
          capitals: { type: string, x-mcp-header: Capitals }
          tab: { type: string, x-mcp-header: Tab }
steps:
  - do: { request: { method: tools/list } }
  - do:
      request:
        params:
          name: mirror
          arguments:
            first: "!"
            last: "~"
            space: "a b"
            opens: "=?base64?YQ=="
            closes: "YQ==?="
            capitals: "=?BASE64?YQ==?="
            tab: "a\tb"
    as: call
  # A value may be encoded without need.
  - expect:
      method: tools/call
      http:
        headers:
          mcp-param-first: { $either: ["!", "=?base64?IQ==?="] }
          mcp-param-last: { $either: ["~", "=?base64?fg==?="] }
          mcp-param-space: { $either: ["a b", "=?base64?YSBi?="] }
          mcp-param-opens: { $either: ["=?base64?YQ==", "=?base64?PT9iYXNlNjQ/WVE9PQ==?="] }
          mcp-param-closes: { $either: ["YQ==?=", "=?base64?WVE9PT89?="] }
          mcp-param-capitals: { $either: ["=?BASE64?YQ==?=", "=?base64?PT9CQVNFNjQ/WVE9PT89?="] }
          mcp-param-tab: { $either: ["a\tb", "=?base64?YQli?="] }
    rule: http/param-headers-mirrored
