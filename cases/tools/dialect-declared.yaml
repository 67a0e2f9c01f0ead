# A client that lacks draft-07 must report an error too, so the call fails either way.
title: An output schema in draft-07 is not read as 2020-12
since: 2
revisions: 2025-11-25..
after: [tools/list, output-schema]
breaks: it gives a result that does not fit the tool's output schema
server:
  tools:
    - name: pay
      inputSchema: { type: object }
      outputSchema: { $schema: "http://json-schema.org/draft-07/schema#", type: object, dependencies: { card: [expiry] } }
    - { name: count, inputSchema: { type: object }, outputSchema: { type: object, required: [total] } }
steps:
  - do: { request: { method: tools/list } }
    as: listing
  - await: listing
    returns: { ok: { tools: { $contains: { name: pay } } } }
    optional: true
  # Only a client that validates is judged further.
  - do: { request: { params: { name: count, arguments: {} } } }
    as: control
  - reply: { result: { structuredContent: {} } }
  - await: control
    returns: { $either: [{ error: $present }, { ok: { isError: true } }] }
  - do: { request: { params: { name: pay, arguments: {} } } }
    as: call
    optional: true
  - reply: { result: { structuredContent: { card: 1 } } }
  - await: call
    returns: { $either: [{ error: $present }, { ok: { isError: true } }] }
    rule: tools/schema-by-dialect
