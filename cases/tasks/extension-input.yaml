title: A task's input request is answered with tasks/update, and the task is followed to its end
since: 2
revisions: 2026-07-28..
after: [task-extension]
client: { tasks: {}, elicitation: {} }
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
            requestedSchema: { type: object, properties: { colour: { type: string } } }
    tasks/update: {}
steps:
  - do: { request: { task: true } }
    as: call
  - reply: { result: { <<: *task, resultType: task, content: $absent } }
  - expect: { method: tasks/update }
    as: update
    until: call
    rule: tasks/answers-input-requests
  - offer:
      results:
        tasks/get:
          <<: *task
          status: completed
          result: { resultType: complete, content: [{ type: text, text: The report is ready }] }
  - reply: {}
    to: update
  - await: call
    returns: { ok: { content: [{ text: The report is ready }] } }
    rule: tasks/follows-after-update
