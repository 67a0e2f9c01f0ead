title: A tool with an x-mcp-header on a number is dropped
since: 2
revisions: 2026-07-28..
transports: [http]
breaks: it offers tools with invalid x-mcp-header annotations
server:
  tools:
    - { name: fraction, inputSchema: { type: object, properties: { a: { type: number, x-mcp-header: A } } } }
steps:
  - do: { request: { method: tools/list } }
    as: listing
  - await: listing
    returns: { ok: { tools: [{ name: add_numbers }] } }
    rule: http/drops-tool-with-bad-header
