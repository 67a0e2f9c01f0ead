title: A call ends although tasks/get gives an invalid task
since: 3
revisions: 2026-07-28..
transports: [http]
after: [task-extension]
breaks: it gives invalid results for tasks/get
client: { tasks: {}, errors: true }
server:
  capabilities: { tools: {}, extensions: { io.modelcontextprotocol/tasks: {} } }
  hold: [tasks/get]
  results:
    tasks/get: &done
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
  - { do: { request: { task: true } }, as: unknown-status, optional: true }
  - reply: &handle { result: { <<: *task, resultType: task, content: $absent } }
  - { expect: { method: tasks/get }, as: unknown-status-poll, until: unknown-status }
  - { reply: { result: { status: paused } }, to: unknown-status-poll }
  - await: unknown-status
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
  - offer: { results: { tasks/get: { <<: *done, taskId: $absent } } }
  - { do: { request: { task: true } }, as: no-id, optional: true }
  - reply: *handle
  - { await: no-id, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { tasks/get: { <<: *done, statusMessage: 7 } } }
  - { do: { request: { task: true } }, as: message-number, optional: true }
  - reply: *handle
  - { await: message-number, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { tasks/get: { <<: *done, createdAt: $absent } } }
  - { do: { request: { task: true } }, as: no-creation, optional: true }
  - reply: *handle
  - { await: no-creation, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { tasks/get: { <<: *done, lastUpdatedAt: $absent } } }
  - { do: { request: { task: true } }, as: no-update, optional: true }
  - reply: *handle
  - { await: no-update, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { tasks/get: { <<: *done, ttlMs: $absent } } }
  - { do: { request: { task: true } }, as: no-ttl, optional: true }
  - reply: *handle
  - { await: no-ttl, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { tasks/get: { <<: *done, ttlMs: 1.5 } } }
  - { do: { request: { task: true } }, as: ttl-fraction, optional: true }
  - reply: *handle
  - { await: ttl-fraction, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { tasks/get: { <<: *done, pollIntervalMs: soon } } }
  - { do: { request: { task: true } }, as: interval-text, optional: true }
  - reply: *handle
  - { await: interval-text, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { tasks/get: { <<: *done, result: $absent } } }
  - { do: { request: { task: true } }, as: no-result, optional: true }
  - reply: *handle
  - { await: no-result, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { tasks/get: { <<: *done, result: [] } } }
  - { do: { request: { task: true } }, as: result-list, optional: true }
  - reply: *handle
  - { await: result-list, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { tasks/get: { <<: *done, result: { content: 7 } } } }
  - { do: { request: { task: true } }, as: other-result, optional: true }
  - reply: *handle
  - { await: other-result, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { tasks/get: { <<: *done, status: failed } } }
  - { do: { request: { task: true } }, as: no-error, optional: true }
  - reply: *handle
  - { await: no-error, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { tasks/get: { <<: *done, status: failed, error: { message: Full } } } }
  - { do: { request: { task: true } }, as: error-without-code, optional: true }
  - reply: *handle
  - { await: error-without-code, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
