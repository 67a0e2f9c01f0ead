title: Polls keep to an interval that has grown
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
      status: completed
      result: { resultType: complete, content: [{ type: text, text: The report is ready }] }
steps:
  - do: { request: { task: true } }
    as: call
  - reply: { result: { <<: *task, resultType: task, content: $absent } }
  - expect: { method: tasks/get }
    as: poll
    until: call
  - reply: { result: { status: working, result: $absent, pollIntervalMs: 3000 } }
    to: poll
  - await: call
    within: 10s
    returns: { ok: { content: [{ text: The report is ready }] } }
