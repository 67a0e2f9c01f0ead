title: Tools with an invalid x-mcp-header are dropped, and the others stay
revisions: 2026-07-28..
transports: [http]
breaks: it offers tools with invalid x-mcp-header annotations
server:
  tools:
    - { name: empty, inputSchema: { type: object, properties: { a: { type: string, x-mcp-header: "" } } } }
    - { name: spaced, inputSchema: { type: object, properties: { a: { type: string, x-mcp-header: My Header } } } }
    - { name: composite, inputSchema: { type: object, properties: { a: { type: object, x-mcp-header: A } } } }
    - name: twice
      inputSchema: { type: object, properties: { a: { type: string, x-mcp-header: A }, b: { type: string, x-mcp-header: a } } }
steps:
  - do: { request: { method: tools/list } }
    as: listing
  - await: listing
    returns: { ok: { tools: [{ name: add_numbers }] } }
    rule: http/drops-tool-with-bad-header
