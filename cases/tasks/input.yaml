title: A task that needs input gets tasks/result, and an answer that names the task
since: 2
revisions: 2025-11-25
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
    rule: tasks/result-on-input-required
  - send:
      id: question
      method: elicitation/create
      params:
        message: Pick a colour.
        requestedSchema: { type: object, properties: { colour: { type: string } } }
        _meta: { io.modelcontextprotocol/related-task: { taskId: job-1 } }
    to: fetch
  - expect: { id: question, method: $absent }
    rule: jsonrpc/answers-every-request
  - offer: { results: { tasks/get: { <<: *task, status: completed } } }
  - reply: {}
    to: fetch
  - await: call
    returns: { ok: { content: [{ text: The report is ready }] } }
