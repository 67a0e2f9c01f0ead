title: An optional property may be left out, even if every JavaScript object inherits one of its name
since: 3
revisions: 2025-06-18..
server:
  tools:
    - name: describe_class
      inputSchema: { type: object }
      outputSchema: { type: object, properties: { constructor: { type: string } } }
steps:
  - do: { request: { method: tools/list } }
  - do: { request: { params: { name: describe_class, arguments: {} } } }
    as: call
  - reply: { result: { structuredContent: {} } }
  - await: call
    returns: { ok: $present }
    rule: tools/accepts-legal-results
