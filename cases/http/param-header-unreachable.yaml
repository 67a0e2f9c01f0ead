title: Tools with an x-mcp-header under items, oneOf or $ref are dropped
since: 2
revisions: 2026-07-28..
transports: [http]
breaks: it offers tools with invalid x-mcp-header annotations
server:
  tools:
    - name: in_items
      inputSchema: { type: object, properties: { a: { type: array, items: { type: string, x-mcp-header: Deep } } } }
    - name: in_one_of
      inputSchema: { type: object, properties: { a: { oneOf: [{ type: string, x-mcp-header: Deep }, { type: "null" }] } } }
    - name: in_ref
      inputSchema:
        type: object
        properties: { a: { $ref: "#/$defs/a" } }
        $defs: { a: { type: string, x-mcp-header: Deep } }
steps:
  - do: { request: { method: tools/list } }
    as: listing
  - await: listing
    returns: { ok: { tools: [{ name: add_numbers }] } }
    rule: http/drops-tool-with-bad-header
