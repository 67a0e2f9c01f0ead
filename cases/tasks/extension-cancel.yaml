title: Cancelling a call that has become a task sends tasks/cancel
since: 3
revisions: 2026-07-28..
after: [task-extension]
client: { tasks: {} }
server:
  capabilities: { tools: {}, prompts: {}, extensions: { io.modelcontextprotocol/tasks: {} } }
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
    tasks/cancel: {}
steps:
  - do: { request: { task: true } }
    as: call
  - reply: { result: { <<: *task, resultType: task, content: $absent } }
  - expect: { method: tasks/get }
    as: poll
    until: call
  - do: { cancel: call }
  - reply: {}
    to: poll
  - expect: { method: tasks/cancel, params: { taskId: job-1 } }
    since: call
    rule: tasks/abandoned-is-cancelled
  - await: call
