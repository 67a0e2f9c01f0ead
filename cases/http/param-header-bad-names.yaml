title: A tool is dropped if its x-mcp-header is no string, no token or not unique
since: 3
revisions: 2026-07-28..
transports: [http]
after: [param-headers]
breaks: it offers tools with invalid x-mcp-header annotations
client: { errors: true }
server:
  tools:
    - { name: valid, inputSchema: { type: object, properties: { a: { type: string, x-mcp-header: A } } } }
    - { name: number, inputSchema: { type: object, properties: { a: { type: string, x-mcp-header: 7 } } } }
    - { name: nothing, inputSchema: { type: object, properties: { a: { type: string, x-mcp-header: null } } } }
    - { name: flag, inputSchema: { type: object, properties: { a: { type: string, x-mcp-header: true } } } }
    - { name: list, inputSchema: { type: object, properties: { a: { type: string, x-mcp-header: [A] } } } }
    - { name: line_end, inputSchema: { type: object, properties: { a: { type: string, x-mcp-header: "A\n" } } } }
    - { name: space_first, inputSchema: { type: object, properties: { a: { type: string, x-mcp-header: " A" } } } }
    - { name: space_last, inputSchema: { type: object, properties: { a: { type: string, x-mcp-header: "A " } } } }
    - { name: slash, inputSchema: { type: object, properties: { a: { type: string, x-mcp-header: A/B } } } }
    - { name: comma, inputSchema: { type: object, properties: { a: { type: string, x-mcp-header: "A,B" } } } }
    - { name: bracket, inputSchema: { type: object, properties: { a: { type: string, x-mcp-header: "A[" } } } }
    - { name: at_sign, inputSchema: { type: object, properties: { a: { type: string, x-mcp-header: "@A" } } } }
    - { name: quote, inputSchema: { type: object, properties: { a: { type: string, x-mcp-header: 'A"' } } } }
    - name: nested
      inputSchema: { type: object, properties: { a: { properties: { b: { type: string, x-mcp-header: "" } } } } }
    - name: twice_by_depth
      inputSchema:
        type: object
        properties:
          a: { type: string, x-mcp-header: Same }
          b: { type: object, properties: { c: { type: string, x-mcp-header: SAME } } }
steps:
  - { do: { request: { method: tools/list } }, as: listing }
  - await: listing
    returns: { ok: { tools: [{ name: add_numbers }, { name: valid }] } }
    rule: http/drops-tool-with-bad-header
