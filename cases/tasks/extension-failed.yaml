title: A failed task's error reaches the application
since: 2
revisions: 2026-07-28..
after: [task-extension]
client: { tasks: {} }
server:
  capabilities: { tools: {}, prompts: {}, extensions: { io.modelcontextprotocol/tasks: {} } }
  results:
    tasks/get:
      <<: &task
        taskId: job-1
        status: working
        createdAt: "2026-07-28T10:30:00Z"
        lastUpdatedAt: "2026-07-28T10:30:00Z"
        ttlMs: null
        pollIntervalMs: 25
      status: failed
      error: { code: -32603, message: The disk is full }
steps:
  - do: { request: { task: true } }
    as: call
  - reply: { result: { <<: *task, resultType: task, content: $absent } }
  - await: call
    returns:
      $either:
        - error: { message: { $contains: The disk is full } }
        - ok: { isError: true }
    rule: tasks/outcome-is-passed-on
