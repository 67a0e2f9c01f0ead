title: A tool's schema reaches the application with all its keywords
since: 2
revisions: 2025-11-25..
after: [tools/list]
official: { scenario: json-schema-2020-12-preservation }
server:
  tools:
    - name: json_schema_2020_12_tool
      inputSchema: &schema
        $schema: https://json-schema.org/draft/2020-12/schema
        type: object
        $defs:
          place: { $anchor: place, type: object, properties: { town: { type: string, minLength: 1 } } }
        properties:
          from: { $ref: "#/$defs/place" }
          by: { enum: [post, hand], default: post }
          stamp: { type: integer, exclusiveMinimum: 0 }
        allOf: [{ anyOf: [{ required: [from] }, { required: [by] }] }]
        if: { properties: { by: { const: post } } }
        then: { required: [stamp] }
        else: { not: { required: [stamp] } }
        additionalProperties: false
    - { name: json_schema_echo, inputSchema: { type: object, properties: { schema: { type: object } } } }
steps:
  - do: { request: { method: tools/list } }
    as: listing
  - await: listing
    returns: { ok: { tools: { $contains: { name: json_schema_2020_12_tool, inputSchema: *schema } } } }
    rule: tools/schema-keywords-kept
  # A launched client shows what it got by sending it back.
  - do: { request: { params: { name: json_schema_echo, arguments: { schema: *schema } } } }
    as: echo
  - expect: { method: tools/call, params: { arguments: { schema: *schema } } }
    rule: tools/schema-keywords-kept
