title: A task is cancelled in the middle of a long wait between polls
since: 3
revisions: 2026-07-28..
transports: [http]
after: [task-extension]
client: { tasks: {} }
server:
  capabilities: { tools: {}, extensions: { io.modelcontextprotocol/tasks: {} } }
  hold: [tasks/get]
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
  - { do: { request: { task: true } }, as: call, optional: true }
  - reply: &handle { result: { <<: *task, resultType: task, content: $absent } }
  - { expect: { method: tasks/get }, as: call-poll, until: call }
  - { forbid: { method: tasks/get }, rule: tasks/respects-poll-interval }
  - { reply: { result: { status: working, result: $absent, pollIntervalMs: 4294967297 } }, to: call-poll }
  - do: { request: { method: tools/list } }
  - pause: 100ms
  - do: { cancel: call }
  - { expect: { method: tasks/cancel, params: { taskId: job-1 } }, rule: tasks/abandoned-is-cancelled }
  - await: call
