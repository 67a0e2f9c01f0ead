title: A completed task's result reaches the application even if it has isError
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
      status: completed
      result: { resultType: complete, isError: true, content: [{ type: text, text: No such report }] }
steps:
  - do: { request: { task: true } }
    as: call
  - reply: { result: { <<: *task, resultType: task, content: $absent } }
  - await: call
    returns:
      $either:
        - ok: { isError: true, content: [{ text: No such report }] }
        - error: { message: { $contains: No such report } }
    rule: tasks/outcome-is-passed-on
