title: Response headers that the revision does not define are ignored
since: 2
transports: [http]
server:
  headers:
    json: &headers { mcp-protocol-version: "2025-03-26", mcp-method: example, cache-control: no-store, x-request-id: "1" }
    stream: *headers
    empty: *headers
steps:
  - do: connect
    rule: http/ignores-needless-headers
  - do: call
    rule: http/ignores-needless-headers
