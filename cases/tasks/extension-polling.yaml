title: A task that is still working is followed until it ends
since: 2
revisions: 2026-07-28..
after: [task-extension]
client: { tasks: {} }
server:
  capabilities: { tools: {}, prompts: {}, extensions: { io.modelcontextprotocol/tasks: {} } }
  hold: [tasks/get, tasks/get]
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
    as: first
    until: call
  - reply: { result: { status: working, result: $absent } }
    to: first
  - expect: { method: tasks/get }
    as: second
    until: call
    rule: tasks/polls-until-done
  - reply: { result: { status: working, result: $absent } }
    to: second
  - await: call
    returns: { ok: { content: [{ text: The report is ready }] } }
    rule: tasks/polls-until-done
