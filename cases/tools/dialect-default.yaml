title: An output schema that names no dialect is read as JSON Schema 2020-12
since: 2
revisions: 2025-11-25..
after: [tools/list, output-schema]
breaks: it gives a result that does not fit the tool's output schema
server:
  tools:
    - name: pair
      inputSchema: { type: object }
      # Earlier dialects ignore `prefixItems`, and so take `items` to be about every item.
      outputSchema:
        type: object
        properties: { pair: { type: array, prefixItems: [{ type: string }], items: { type: integer } } }
    - { name: count, inputSchema: { type: object }, outputSchema: { type: object, required: [total] } }
steps:
  - do: { request: { method: tools/list } }
  - do: { request: { params: { name: pair, arguments: {} } } }
    as: right
  - reply: { result: { structuredContent: { pair: [a, 1] } } }
  - await: right
    returns: { ok: { structuredContent: { pair: [a, 1] } } }
    rule: tools/schema-default-2020-12
  # Only a client that validates is judged further.
  - do: { request: { params: { name: count, arguments: {} } } }
    as: control
  - reply: { result: { structuredContent: {} } }
  - await: control
    returns: { $either: [{ error: $present }, { ok: { isError: true } }] }
  - do: { request: { params: { name: pair, arguments: {} } } }
    as: wrong
  - reply: { result: { structuredContent: { pair: [1, 1] } } }
  - await: wrong
    returns: { $either: [{ error: $present }, { ok: { isError: true } }] }
    rule: tools/schema-default-2020-12
