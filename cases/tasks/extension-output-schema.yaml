title: The result of a task is held to its tool's output schema
since: 3
revisions: 2026-07-28..
transports: [http]
after: [task-extension]
breaks: it gives results that do not fit the tool's output schema
client: { tasks: {}, errors: true }
server:
  capabilities: { tools: {}, extensions: { io.modelcontextprotocol/tasks: {} } }
  hold: [tasks/get, tasks/get, tasks/get, tasks/get, tasks/get]
  results:
    tasks/get:
      <<: &task
        taskId: job-1
        status: working
        createdAt: "2026-07-28T10:30:00Z"
        lastUpdatedAt: "2026-07-28T10:30:00Z"
        ttlMs: null
        pollIntervalMs: 25
      status: completed
      result: { resultType: complete, content: [{ type: text, text: Done }] }
    tasks/update: {}
    tasks/cancel: {}
  tools:
    - name: count
      inputSchema: { type: object }
      outputSchema: { type: object, properties: { total: { type: integer } }, required: [total] }
steps:
  - do: { request: { method: tools/list } }
  - { do: { request: { params: { name: count, arguments: {} }, task: true } }, as: fits, optional: true }
  - reply: &handle { result: { <<: *task, resultType: task, content: $absent } }
  - { expect: { method: tasks/get }, as: fits-poll, until: fits }
  - reply: { result: { result: { resultType: complete, content: [], structuredContent: { total: 3 } } } }
    to: fits-poll
  - { await: fits, returns: { ok: { structuredContent: { total: 3 } } }, rule: tasks/outcome-is-passed-on }
  - { do: { request: { params: { name: count, arguments: {} }, task: true } }, as: tool-error, optional: true }
  - reply: *handle
  - { expect: { method: tasks/get }, as: tool-error-poll, until: tool-error }
  - { reply: { result: { result: { resultType: complete, content: [], isError: true } } }, to: tool-error-poll }
  - await: tool-error
    returns: &fails { $either: [{ error: $present }, { ok: { isError: true } }] }
    rule: tasks/outcome-is-passed-on
  - { do: { request: { params: { name: count, arguments: {} }, task: true } }, as: missing, optional: true }
  - reply: *handle
  - { expect: { method: tasks/get }, as: missing-poll, until: missing }
  - { reply: { result: { result: { resultType: complete, content: [] } } }, to: missing-poll }
  - await: missing
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
  - { do: { request: { params: { name: count, arguments: {} }, task: true } }, as: differs, optional: true }
  - reply: *handle
  - { expect: { method: tasks/get }, as: differs-poll, until: differs }
  - { reply: { result: { status: working, result: $absent } }, to: differs-poll }
  - { expect: { method: tasks/get }, as: again, until: differs }
  - reply: { result: { result: { resultType: complete, content: [], structuredContent: { total: many } } } }
    to: again
  - { await: differs, returns: *fails, rule: tools/validates-structured-content }
