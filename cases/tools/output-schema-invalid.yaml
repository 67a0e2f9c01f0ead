title: A call ends although its output schema is no valid schema
since: 3
revisions: 2025-11-25
transports: http
breaks: an output schema is invalid
ends: true
after: [tools/list]
client: { errors: true }
server:
  results:
    tools/call: { structuredContent: { a: 1 } }
    tools/list:
      tools:
        - name: add_numbers
          inputSchema: { type: object }
          outputSchema: { type: object, properties: { a: { type: whole } } }
steps:
  - { do: { request: { method: tools/list } }, as: listing }
  - await: listing
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: &rule jsonrpc/invalid-message-hangs-nothing
  - do: try_call
