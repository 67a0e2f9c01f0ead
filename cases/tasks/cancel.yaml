title: Cancelling a call that has become a task sends tasks/cancel
since: 3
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
    tasks/result:
      content: [{ type: text, text: The report is ready }]
      _meta: { io.modelcontextprotocol/related-task: { taskId: job-1 } }
steps:
  - do: { request: { method: tools/list } }
  - do: { request: { params: { name: report, arguments: {} }, task: true } }
    as: call
  - reply: { result: { content: $absent, task: { <<: *task, status: working } } }
  - expect: { method: { $either: [tasks/get, tasks/result] } }
    as: poll
    until: call
  - do: { cancel: call }
  - reply: {}
    to: poll
  - expect: { method: tasks/cancel, params: { taskId: job-1 } }
    since: call
    rule: tasks/abandoned-is-cancelled
  - await: call
