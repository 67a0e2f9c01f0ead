title: A client that fills in defaults also does so in a form that a task asks for
since: 3
revisions: 2026-07-28..
after: [task-extension]
client: { tasks: {}, elicitation: { content: {}, defaults: true } }
server:
  capabilities: { tools: {}, prompts: {}, extensions: { io.modelcontextprotocol/tasks: {} } }
  hold: [tasks/update]
  results:
    tasks/get:
      <<: &task
        taskId: job-1
        status: working
        createdAt: "2026-07-28T10:30:00Z"
        lastUpdatedAt: "2026-07-28T10:30:00Z"
        ttlMs: null
        pollIntervalMs: 25
      status: input_required
      inputRequests:
        colour:
          method: elicitation/create
          params:
            message: Pick a colour.
            requestedSchema: { type: object, properties: { colour: { type: string, default: green } } }
    tasks/update: {}
steps:
  - do: { request: { task: true } }
    as: call
  - reply: { result: { <<: *task, resultType: task, content: $absent } }
  - expect: { method: tasks/update, params: { inputResponses: { colour: { content: { colour: green } } } } }
    as: update
    until: call
    rule: jsonrpc/answer-as-given
  - offer:
      results:
        tasks/get: { <<: *task, status: completed, result: { resultType: complete, content: [] } }
  - reply: {}
    to: update
  - await: call
