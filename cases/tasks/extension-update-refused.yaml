title: A call ends although its tasks/update is refused
since: 3
revisions: 2026-07-28..
transports: [http]
after: [task-extension]
client: { tasks: {}, elicitation: {}, errors: true }
server:
  capabilities: { tools: {}, extensions: { io.modelcontextprotocol/tasks: {} } }
  hold: [tasks/get, tasks/update]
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
  - reply:
      result:
        status: input_required
        result: $absent
        inputRequests:
          colour:
            method: elicitation/create
            params: { message: Pick a colour., requestedSchema: { type: object, properties: {} } }
    to: call-poll
  - { expect: { method: tasks/update }, as: update, until: call, rule: tasks/answers-input-requests }
  - { reply: { error: { code: -32602, message: No such task } }, to: update }
  - { await: call, returns: &ends { $either: [{ ok: $present }, { error: $present }] }, rule: lifecycle/stays-usable }
