title: Polls keep to an interval that has grown
since: 3
revisions: 2025-11-25
after: [task]
client: { tasks: {} }
server:
  capabilities: { tools: {}, tasks: { requests: { tools: { call: {} } } } }
  tools: [{ name: report, inputSchema: { type: object }, execution: { taskSupport: required } }]
  hold: [tasks/get]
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
  - expect: { method: tasks/get }
    as: poll
    until: call
    optional: true
  - reply: { result: { status: working, pollInterval: 3000 } }
    to: poll
  - await: call
    within: 10s
    returns: { ok: { content: [{ text: The report is ready }] } }
