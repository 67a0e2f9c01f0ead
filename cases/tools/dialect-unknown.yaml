title: An output schema in an unknown dialect gives an error
since: 2
revisions: 2025-11-25..
after: [tools/list, output-schema]
breaks: it gives a result that does not fit a tool's output schema
server:
  tools:
    - { name: odd, inputSchema: { type: object }, outputSchema: { $schema: "urn:example:dialect", type: object } }
    - { name: count, inputSchema: { type: object }, outputSchema: { type: object, required: [total] } }
steps:
  - do: { request: { method: tools/list } }
    as: listing
  - await: listing
    returns: { ok: { tools: { $contains: { name: odd } } } }
    optional: true
  # Only a client that validates is judged further.
  - do: { request: { params: { name: count, arguments: {} } } }
    as: control
  - reply: { result: { structuredContent: {} } }
  - await: control
    returns: { $either: [{ error: $present }, { ok: { isError: true } }] }
  - do: { request: { params: { name: odd, arguments: {} } } }
    as: call
    optional: true
  - reply: { result: { structuredContent: {} } }
  - await: call
    returns: { $either: [{ error: $present }, { ok: { isError: true } }] }
    rule: tools/schema-unsupported-dialect
