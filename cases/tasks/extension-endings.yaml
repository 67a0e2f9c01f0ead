title: A call ends with its task, however that ends
since: 3
revisions: 2026-07-28..
transports: [http]
after: [task-extension]
client: { tasks: {}, errors: true }
server:
  capabilities: { tools: {}, extensions: { io.modelcontextprotocol/tasks: {} } }
  hold: [tasks/get, tasks/get, tasks/get, tasks/get]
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
  - { do: { request: { task: true } }, as: full, optional: true }
  - reply: &handle { result: { <<: *task, resultType: task, content: $absent } }
  - { expect: { method: tasks/get }, as: full-poll, until: full }
  - { reply: { result: { statusMessage: Done, ttlMs: 60000, later: true, _meta: { example.com/a: 1 } } }, to: full-poll }
  - { await: full, returns: { ok: { content: [{ text: Done }] } }, rule: tasks/outcome-is-passed-on }
  - { do: { request: { task: true } }, as: failed, optional: true }
  - reply: *handle
  - { expect: { method: tasks/get }, as: failed-poll, until: failed }
  - reply:
      result:
        status: failed
        result: $absent
        error: { code: -32603, message: The disk is full, data: [a], later: true }
    to: failed-poll
  - await: failed
    returns: &fails { $either: [{ error: $present }, { ok: { isError: true } }] }
    rule: tasks/outcome-is-passed-on
  - { do: { request: { task: true } }, as: cancelled, optional: true }
  - reply: *handle
  - { expect: { method: tasks/get }, as: cancelled-poll, until: cancelled }
  - { reply: { result: { status: cancelled, result: $absent } }, to: cancelled-poll }
  - await: cancelled
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: tasks/polls-until-done
  - { do: { request: { task: true } }, as: expired, optional: true }
  - reply: *handle
  - { expect: { method: tasks/get }, as: expired-poll, until: expired }
  - { reply: { error: { code: -32602, message: No such task } }, to: expired-poll }
  - { await: expired, returns: *ends, rule: lifecycle/stays-usable }
