title: A tool's marked arguments are mirrored together, whatever their values
since: 2
revisions: 2026-07-28..
transports: [http]
after: [param-headers]
official:
  scenario: http-custom-headers
  context:
    toolCalls:
      - &full
        name: test_custom_headers
        arguments:
          { region: north 1, priority: 42, verbose: false, debug: true, blank: "", verb: GET, share: 0.5,
            word: 世界, front: " a", back: "a ", lines: "a\r\nb", tab: "\ta", query: plain }
      - &sparse { name: test_custom_headers_null, arguments: { region: south, verbose: null } }
server:
  tools:
    - name: test_custom_headers
      inputSchema:
        type: object
        properties:
          region: { type: string, x-mcp-header: Region }
          priority: { type: integer, x-mcp-header: Priority }
          verbose: { type: boolean, x-mcp-header: Verbose }
          debug: { type: boolean, x-mcp-header: Debug }
          blank: { type: string, x-mcp-header: Blank }
          verb: { type: string, x-mcp-header: Method }
          share: { type: number }
          word: { type: string, x-mcp-header: Word }
          front: { type: string, x-mcp-header: Front }
          back: { type: string, x-mcp-header: Back }
          lines: { type: string, x-mcp-header: Lines }
          tab: { type: string, x-mcp-header: Tab }
          query: { type: string }
    - name: test_custom_headers_null
      inputSchema:
        type: object
        properties: { region: { type: string, x-mcp-header: Region }, verbose: { type: boolean, x-mcp-header: Verbose } }
steps:
  - do: { request: { method: tools/list } }
  - do: { request: { params: *full } }
    as: full
  # A value may be encoded without need.
  - expect:
      method: tools/call
      http:
        headers:
          mcp-param-region: { $either: ["north 1", "=?base64?bm9ydGggMQ==?="] }
          mcp-param-blank: { $either: ["", "=?base64??="] }
          mcp-param-method: { $either: ["GET", "=?base64?R0VU?="] }
          mcp-param-query: $absent
    rule: http/param-headers-mirrored
  - expect:
      method: tools/call
      http:
        headers:
          mcp-param-priority: { $either: ["42", "=?base64?NDI=?="] }
          mcp-param-verbose: { $either: ["false", "=?base64?ZmFsc2U=?="] }
          mcp-param-debug: { $either: ["true", "=?base64?dHJ1ZQ==?="] }
    rule: http/param-header-conversion
  - expect:
      method: tools/call
      http:
        headers:
          mcp-param-word: "=?base64?5LiW55WM?="
          mcp-param-front: "=?base64?IGE=?="
          mcp-param-back: "=?base64?YSA=?="
          mcp-param-lines: "=?base64?YQ0KYg==?="
          mcp-param-tab: "=?base64?CWE=?="
    rule: http/unsafe-value-is-base64
  - reply: {}
  - await: full
  # A client that checks arguments against the schema may refuse this call.
  - do: { request: { params: *sparse } }
    as: sparse
    optional: true
  - expect: { method: tools/call, http: { headers: { mcp-param-verbose: $absent } } }
    rule: http/param-header-omitted
