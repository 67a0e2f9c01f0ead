title: An output schema from the first page still holds after the last page has been listed
since: 3
revisions: 2025-06-18..
after: [output-schema, pages]
breaks: it gives a result that does not fit the tool's output schema
server:
  tools:
    - name: count
      inputSchema: { type: object }
      outputSchema: { type: object, properties: { total: { type: integer } }, required: [total] }
    - { name: last, inputSchema: { type: object } }
  pages: [{ items: 2, next: second }]
steps:
  - do: { request: { method: tools/list } }
  - do: { request: { method: tools/list, params: { cursor: second } } }
  - do: { request: { params: { name: count, arguments: {} } } }
    as: call
  - reply: { result: { structuredContent: { total: many } } }
  - await: call
    returns: { $either: [{ error: $present }, { ok: { isError: true } }] }
    rule: tools/validates-structured-content
