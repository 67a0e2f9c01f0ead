title: tasks/result is answered only when the task has ended
since: 2
revisions: 2025-11-25
after: [task-receiver]
client: { tasks: { receiver: true }, sampling: {} }
steps:
  - ask:
      method: sampling/createMessage
      params:
        messages: [{ role: user, content: { type: text, text: "What is the capital of France?" } }]
        maxTokens: 50
        task: { ttl: 60000 }
    as: created
    answer: { result: { task: { taskId: $present } } }
  - send: { id: early, method: tasks/result, params: { taskId: $created.result.task.taskId } }
    as: early
  - ask: { method: tasks/get, params: { taskId: $created.result.task.taskId } }
  - ask: { method: tasks/get, params: { taskId: $created.result.task.taskId } }
  - do: finish_tasks
  - expect: { id: early, method: $absent }
    since: early
    rule: tasks/receiver-result-is-original
