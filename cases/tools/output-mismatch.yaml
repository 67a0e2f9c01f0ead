title: A result that fits its output schema is taken, and one that does not is refused
since: 2
revisions: 2025-06-18..
probe: output-schema
after: [tools/list]
breaks: it gives a result that does not fit the tool's output schema
server:
  tools:
    - name: count
      inputSchema: { type: object }
      outputSchema: { type: object, properties: { total: { type: integer } }, required: [total] }
steps:
  - do: { request: { method: tools/list } }
  - do: { request: { params: { name: count, arguments: {} } } }
    as: right
  - reply: { result: { structuredContent: { total: 3 } } }
  - await: right
    returns: { ok: { structuredContent: { total: 3 } } }
    rule: tools/accepts-legal-results
  - do: { request: { params: { name: count, arguments: {} } } }
    as: wrong
  - reply: { result: { structuredContent: { total: many } } }
  - await: wrong
    returns: { $either: [{ error: $present }, { ok: { isError: true } }] }
    rule: tools/validates-structured-content
