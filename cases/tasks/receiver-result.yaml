title: A request that asks for a task gets one at once, and its result later
since: 2
revisions: 2025-11-25
probe: task-receiver
client: { tasks: { receiver: true }, sampling: {} }
steps:
  - ask:
      method: sampling/createMessage
      params:
        messages: [{ role: user, content: { type: text, text: "What is the capital of France?" } }]
        maxTokens: 50
        task: { ttl: 60000 }
        _meta: { progressToken: sampling-1 }
    as: created
    rule: tasks/receiver-answers-early
  - ask: { method: tasks/get, params: { taskId: $created.result.task.taskId } }
    answer: { result: { status: working } }
  - do: finish_tasks
  - ask: { method: tasks/result, params: { taskId: $created.result.task.taskId } }
    answer: { result: { model: test-model, content: { text: Paris } } }
    rule: tasks/receiver-result-is-original
  - ask: { method: tasks/get, params: { taskId: $created.result.task.taskId } }
    answer: { result: { status: completed } }
  - ask: { method: tasks/get, params: { taskId: $created.result.task.taskId } }
