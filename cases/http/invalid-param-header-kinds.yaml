title: No tool with an invalid x-mcp-header of any kind is offered or called, and the valid one is
since: 2
revisions: 2026-07-28..
transports: [http]
after: [param-headers]
breaks: it offers tools with invalid x-mcp-header annotations
official: { scenario: http-invalid-tool-headers }
server:
  tools:
    - { name: valid_tool, inputSchema: { type: object, properties: { region: { type: string, x-mcp-header: Region } } } }
    - { name: invalid_empty, inputSchema: { type: object, properties: { a: { type: string, x-mcp-header: "" } } } }
    - { name: invalid_object, inputSchema: { type: object, properties: { a: { type: object, x-mcp-header: A } } } }
    - { name: invalid_array, inputSchema: { type: object, properties: { a: { type: array, x-mcp-header: A } } } }
    - { name: invalid_null, inputSchema: { type: object, properties: { a: { type: "null", x-mcp-header: A } } } }
    - { name: invalid_number, inputSchema: { type: object, properties: { a: { type: number, x-mcp-header: A } } } }
    - { name: invalid_space, inputSchema: { type: object, properties: { a: { type: string, x-mcp-header: A B } } } }
    - { name: invalid_colon, inputSchema: { type: object, properties: { a: { type: string, x-mcp-header: "A:B" } } } }
    - { name: invalid_letter, inputSchema: { type: object, properties: { a: { type: string, x-mcp-header: Ä } } } }
    - { name: invalid_control, inputSchema: { type: object, properties: { a: { type: string, x-mcp-header: "A\tB" } } } }
    - name: invalid_twice
      inputSchema: { type: object, properties: { a: { type: string, x-mcp-header: A }, b: { type: string, x-mcp-header: A } } }
    - name: invalid_twice_by_case
      inputSchema: { type: object, properties: { a: { type: string, x-mcp-header: A }, b: { type: string, x-mcp-header: a } } }
steps:
  - forbid: { method: tools/call, params: { name: { $contains: invalid_ } } }
    rule: http/drops-tool-with-bad-header
  - do: { request: { method: tools/list } }
    as: listing
  - await: listing
    returns: { ok: { tools: [{ name: add_numbers }, { name: valid_tool }] } }
    rule: http/drops-tool-with-bad-header
  - do: { request: { params: { name: valid_tool, arguments: { region: west } } } }
