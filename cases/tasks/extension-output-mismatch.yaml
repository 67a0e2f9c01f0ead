title: A call that may become a task, and does not, is still held to its output schema
since: 3
revisions: 2026-07-28..
after: [task-extension, output-schema]
breaks: it gives a result that does not fit the tool's output schema
client: { tasks: {} }
server:
  capabilities: { tools: {}, extensions: { io.modelcontextprotocol/tasks: {} } }
  tools:
    - name: count
      inputSchema: { type: object }
      outputSchema: { type: object, properties: { total: { type: integer } }, required: [total] }
steps:
  - do: { request: { method: tools/list } }
  - do: { request: { params: { name: count, arguments: {} }, task: true } }
    as: call
  - reply: { result: { structuredContent: { total: many } } }
  - await: call
    returns: { $either: [{ error: $present }, { ok: { isError: true } }] }
    rule: tools/validates-structured-content
