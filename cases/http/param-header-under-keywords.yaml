title: A tool is dropped if its x-mcp-header is under any keyword but properties
since: 3
revisions: 2026-07-28..
transports: [http]
after: [param-headers]
breaks: it offers tools with invalid x-mcp-header annotations
client: { errors: true }
server:
  tools:
    - { name: valid, inputSchema: { type: object, properties: { a: &marked { type: string, x-mcp-header: A } } } }
    - { name: contains, inputSchema: { type: object, properties: { a: { contains: *marked } } } }
    - { name: additional_properties, inputSchema: { type: object, properties: { a: { additionalProperties: *marked } } } }
    - { name: unevaluated_properties, inputSchema: { type: object, properties: { a: { unevaluatedProperties: *marked } } } }
    - { name: unevaluated_items, inputSchema: { type: object, properties: { a: { unevaluatedItems: *marked } } } }
    - { name: property_names, inputSchema: { type: object, properties: { a: { propertyNames: *marked } } } }
    - { name: not, inputSchema: { type: object, properties: { a: { not: *marked } } } }
    - { name: if, inputSchema: { type: object, properties: { a: { if: *marked } } } }
    - { name: then, inputSchema: { type: object, properties: { a: { then: *marked } } } }
    - { name: else, inputSchema: { type: object, properties: { a: { else: *marked } } } }
    - { name: prefix_items, inputSchema: { type: object, properties: { a: { prefixItems: [{}, *marked] } } } }
    - { name: any_of, inputSchema: { type: object, properties: { a: { anyOf: [{}, *marked] } } } }
    - { name: all_of, inputSchema: { type: object, properties: { a: { allOf: [{}, *marked] } } } }
    - { name: pattern_properties, inputSchema: { type: object, properties: { a: { patternProperties: { b: *marked } } } } }
    - { name: dependent_schemas, inputSchema: { type: object, properties: { a: { dependentSchemas: { b: *marked } } } } }
    - { name: definitions, inputSchema: { type: object, properties: { a: { definitions: { b: *marked } } } } }
    - { name: below_all_of, inputSchema: { type: object, allOf: [{ properties: { a: *marked } }] } }
    - { name: at_root, inputSchema: { type: object, x-mcp-header: A } }
steps:
  - { do: { request: { method: tools/list } }, as: listing }
  - await: listing
    returns: { ok: { tools: [{ name: add_numbers }, { name: valid }] } }
    rule: http/drops-tool-with-bad-header
