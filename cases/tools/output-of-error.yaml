title: An error result is not held to the output schema
since: 2
revisions: 2025-06-18..
after: [tools/list, error-result]
server:
  tools:
    - name: count
      inputSchema: { type: object }
      outputSchema: { type: object, properties: { total: { type: integer } }, required: [total] }
steps:
  - do: { request: { method: tools/list } }
  - do: { request: { params: { name: count, arguments: {} } } }
    as: bare
  - reply: { result: { isError: true, content: &content [{ type: text, text: The disk is full }] } }
  - await: bare
    returns: &passed-on
      $either: [{ ok: { isError: true, content: *content } }, { error: { message: { $contains: The disk is full } } }]
    rule: tools/output-schema-spares-errors
  - do: { request: { params: { name: count, arguments: {} } } }
    as: structured
  - reply: { result: { isError: true, content: *content, structuredContent: { reason: full } } }
  - await: structured
    returns: *passed-on
    rule: tools/output-schema-spares-errors
