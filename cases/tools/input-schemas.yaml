title: Input schemas that are unusual but legal cost no tool
since: 2
after: [tools/list]
server:
  tools:
    - { name: bare, inputSchema: { type: object } }
    - { name: closed, inputSchema: { type: object, properties: {}, required: [], additionalProperties: false } }
    - name: unusual
      inputSchema:
        type: object
        properties:
          untyped: {}
          nullable: { type: [string, "null"], default: null }
          choice: { anyOf: [{ type: integer, exclusiveMinimum: 0 }, { const: all }] }
          mixed: { enum: [1, one, null] }
          list: { type: array }
          open: { type: object, additionalProperties: true }
          "filter[name]": { type: string, format: uint64, x-example: 1 }
    - name: recursive
      inputSchema:
        type: object
        properties: { tree: { $ref: "#/$defs/node" } }
        $defs: { node: { type: object, properties: { children: { type: array, items: { $ref: "#/$defs/node" } } } } }
    - name: either
      inputSchema:
        $schema: "http://json-schema.org/draft-07/schema#"
        type: object
        oneOf: [{ required: [id] }, { required: [name] }]
steps:
  - do: { request: { method: tools/list } }
    as: listing
  - await: listing
    returns:
      ok:
        tools:
          $all:
            - $contains: { name: add_numbers }
            - $contains: { name: bare }
            - $contains: { name: closed }
            - $contains: { name: unusual }
            - $contains: { name: recursive }
            - $contains: { name: either }
    rule: tools/accepts-legal-definitions
  - do: call
    rule: tools/accepts-legal-definitions
