title: A task that suggests no interval is followed to its end
since: 3
revisions: 2026-07-28..
transports: [http]
after: [task-extension]
client: { tasks: {}, errors: true }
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
  - reply: { result: { <<: *task, resultType: task, content: $absent, pollIntervalMs: $absent } }
  - { expect: { method: tasks/get }, as: poll, until: call }
  - { reply: { result: { status: working, result: $absent, pollIntervalMs: $absent } }, to: poll }
  - { await: call, within: 10s, returns: { ok: { content: [{ text: Done }] } }, rule: tasks/polls-until-done }
