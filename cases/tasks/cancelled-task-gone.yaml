title: A task that is gone as soon as it is cancelled leaves the client working
since: 2
revisions: 2025-11-25
after: [task]
client: { tasks: {} }
server:
  capabilities: { tools: {}, tasks: { cancel: {}, requests: { tools: { call: {} } } } }
  tools: [{ name: report, inputSchema: { type: object }, execution: { taskSupport: required } }]
  hold: [tasks/get, tasks/result]
  results:
    tasks/get: &task
      taskId: job-1
      status: working
      createdAt: "2025-11-25T10:30:00Z"
      lastUpdatedAt: "2025-11-25T10:30:00Z"
      ttl: null
      pollInterval: 25
    tasks/cancel: { <<: *task, status: cancelled }
steps:
  - do: { request: { method: tools/list } }
  - do: { request: { params: { name: report, arguments: {} }, task: true } }
    as: call
  - reply: { result: { content: $absent, task: { <<: *task, status: working } } }
  - expect: { method: { $either: [tasks/get, tasks/result] } }
    as: poll
    until: call
  - do: { cancel: call }
  - expect: { method: tasks/cancel }
  - reply: { error: { code: -32602, message: Task not found }, always: true }
    to: poll
  - await: call
    rule: tasks/cancelled-may-vanish
  - do: call
    rule: tasks/cancelled-may-vanish
