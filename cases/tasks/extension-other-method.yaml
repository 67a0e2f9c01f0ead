title: A task in answer to prompts/get is not a success
since: 2
revisions: 2026-07-28..
breaks: it answers prompts/get with a task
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
      result: { resultType: complete, messages: [] }
steps:
  - do: { request: { method: prompts/get } }
    as: getting
  - reply: { result: { <<: *task, resultType: task, messages: $absent } }
  - await: getting
    returns: { error: $present }
    rule: tasks/task-for-other-method-is-invalid
