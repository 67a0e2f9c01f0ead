title: A tool that requires a task is called as one, and the application gets its result
since: 2
revisions: 2025-11-25
probe: task
client: { tasks: {} }
server:
  capabilities: { tools: {}, tasks: { requests: { tools: { call: {} } } } }
  tools: [{ name: report, inputSchema: { type: object }, execution: { taskSupport: required } }]
  results:
    tasks/get: &task
      taskId: job-1
      status: completed
      createdAt: "2025-11-25T10:30:00Z"
      lastUpdatedAt: "2025-11-25T10:30:00Z"
      ttl: null
      pollInterval: 25
    tasks/result:
      content: [{ type: text, text: The report is ready }]
      _meta: { io.modelcontextprotocol/related-task: { taskId: job-1 } }
steps:
  - do: { request: { method: tools/list } }
  - do: { request: { params: { name: report, arguments: {} }, task: true } }
    as: call
  - reply: { result: { content: $absent, task: { <<: *task, status: working } } }
  - await: call
    rule: tasks/no-reliance-on-notifications
  - await: call
    returns: { ok: { content: [{ text: The report is ready }] } }
    rule: tasks/handle-is-not-result
