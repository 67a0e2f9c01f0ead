title: An error result needs no structured content, although the tool has an output schema
since: 2
revisions: 2025-06-18..
after: [tools/list, error-result]
breaks: neither of its errors has structured content that fits the tool's output schema
server:
  tools:
    - name: count
      inputSchema: { type: object }
      outputSchema: { type: object, properties: { total: { type: integer } }, required: [total] }
steps:
  - do: { request: { method: tools/list } }
  - do: { request: { params: { name: count, arguments: {} } } }
    as: bare
  # The specification makes no exception for errors, but servers report a failure like this.
  - reply: { result: { isError: true, content: &content [{ type: text, text: The disk is full }] } }
  - await: bare
    returns:
      $either: [{ ok: { isError: true, content: *content } }, { error: { message: { $contains: The disk is full } } }]
    rule: tools/output-schema-spares-errors
  - do: { request: { params: { name: count, arguments: {} } } }
    as: structured
  - reply: { result: { isError: true, content: *content, structuredContent: { reason: full } } }
  # A client should validate structured results, and the clause makes no exception for errors. Either failure will do.
  - await: structured
    returns: { $either: [{ error: $present }, { ok: { isError: true } }] }
    rule: tools/errors-reach-application
