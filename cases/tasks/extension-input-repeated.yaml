title: An input request that a later poll still shows is answered once
since: 2
revisions: 2026-07-28..
after: [task-extension]
client: { tasks: {}, elicitation: {} }
server:
  capabilities: { tools: {}, prompts: {}, extensions: { io.modelcontextprotocol/tasks: {} } }
  hold: [tasks/get, tasks/get]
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
      result: { resultType: complete, content: [{ type: text, text: The report is ready }] }
    tasks/update: {}
steps:
  - do: { request: { task: true } }
    as: call
  - reply: { result: { <<: *task, resultType: task, content: $absent } }
  - expect: { method: tasks/get }
    as: first
    until: call
  - reply: &asking
      result:
        status: input_required
        result: $absent
        inputRequests:
          colour:
            method: elicitation/create
            params:
              message: Pick a colour.
              requestedSchema: { type: object, properties: { colour: { type: string } } }
    to: first
  - expect: { method: tasks/get }
    as: second
    until: call
  - reply: *asking
    to: second
  - await: call
    returns: { ok: { content: [{ text: The report is ready }] } }
