title: A call ends whatever its task is like at first
since: 3
revisions: 2026-07-28..
transports: [http]
after: [task-extension]
breaks: it answers tools/call with invalid tasks
client: { tasks: {}, errors: true }
server:
  capabilities: { tools: {}, extensions: { io.modelcontextprotocol/tasks: {} } }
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
steps:
  - { do: { request: { task: true } }, as: no-id, optional: true }
  - reply: { result: { <<: *task, resultType: task, content: $absent, taskId: $absent } }
  - await: no-id
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
  - { do: { request: { task: true } }, as: id-number, optional: true }
  - reply: { result: { <<: *task, resultType: task, content: $absent, taskId: 7 } }
  - { await: id-number, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { request: { task: true } }, as: unknown-status, optional: true }
  - reply: { result: { <<: *task, resultType: task, content: $absent, status: paused } }
  - { await: unknown-status, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { request: { task: true } }, as: no-ttl, optional: true }
  - reply: { result: { <<: *task, resultType: task, content: $absent, ttlMs: $absent } }
  - { await: no-ttl, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { request: { task: true } }, as: meta-text, optional: true }
  - reply: { result: { <<: *task, resultType: task, content: $absent, _meta: text } }
  - { await: meta-text, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { request: { task: true } }, as: no-type, optional: true }
  - reply: { result: { <<: *task, content: $absent, resultType: $absent } }
  - { await: no-type, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { request: { task: true } }, as: complete, optional: true }
  - reply: { result: { <<: *task, content: $absent, resultType: complete } }
  - { await: complete, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { request: { task: true } }, as: already-input-required, optional: true }
  - reply: { result: { <<: *task, resultType: task, content: $absent, status: input_required } }
  - { await: already-input-required, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { request: { task: true } }, as: already-completed, optional: true }
  - reply: { result: { <<: *task, resultType: task, content: $absent, status: completed } }
  - { await: already-completed, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { request: { task: true } }, as: already-failed, optional: true }
  - reply: { result: { <<: *task, resultType: task, content: $absent, status: failed } }
  - { await: already-failed, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { request: { task: true } }, as: already-cancelled, optional: true }
  - reply: { result: { <<: *task, resultType: task, content: $absent, status: cancelled } }
  - { await: already-cancelled, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
