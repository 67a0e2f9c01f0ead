title: A task's request is served on the GET stream
since: 2
revisions: 2025-11-25
transports: [http]
after: [task]
client: { tasks: {}, elicitation: {} }
server:
  capabilities: { tools: {}, tasks: { requests: { tools: { call: {} } } } }
  tools: [{ name: report, inputSchema: { type: object }, execution: { taskSupport: required } }]
  hold: [tasks/result]
  results:
    tasks/get: &task
      taskId: job-1
      status: input_required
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
  - expect: { method: tasks/result }
    as: fetch
    until: call
  - ask:
      method: elicitation/create
      params:
        message: Pick a colour.
        requestedSchema: { type: object, properties: { colour: { type: string } } }
        _meta: { io.modelcontextprotocol/related-task: { taskId: job-1 } }
    alone: true
    rule: tasks/messages-on-any-stream
  - offer: { results: { tasks/get: { <<: *task, status: completed } } }
  - reply: {}
    to: fetch
  - await: call
    returns: { ok: { content: [{ text: The report is ready }] } }
