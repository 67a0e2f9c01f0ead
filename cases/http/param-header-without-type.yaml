title: Listing ends when an x-mcp-header is on a property without a single type
since: 3
revisions: 2026-07-28..
transports: [http]
after: [param-headers]
breaks: it offers tools with invalid x-mcp-header annotations
client: { errors: true }
server:
  tools:
    - { name: no_type, inputSchema: { type: object, properties: { a: { x-mcp-header: A } } } }
    - { name: two_types, inputSchema: { type: object, properties: { a: { type: [string, "null"], x-mcp-header: A } } } }
    - name: number_and_object
      inputSchema:
        type: object
        properties: { a: { type: number, x-mcp-header: A }, b: { type: object, x-mcp-header: B } }
steps:
  - { do: { request: { method: tools/list } }, as: listing }
  - await: listing
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
