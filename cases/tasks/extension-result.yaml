title: The application gets the result of a call that the server makes a task of, and of one that it does not
since: 2
revisions: 2026-07-28..
probe: task-extension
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
      result: { resultType: complete, content: [{ type: text, text: The report is ready }] }
steps:
  - do: { request: { task: true } }
    as: call
  - reply: { result: { <<: *task, resultType: task, content: $absent } }
  - await: call
    rule: tasks/polls-until-done
  - await: call
    returns: { ok: { content: [{ text: The report is ready }] } }
    rule: tasks/handle-is-not-result
  - do: { request: { task: true } }
    rule: tasks/handle-is-not-result
