title: A task that has ended cannot be cancelled
since: 2
revisions: 2025-11-25
after: [task-receiver]
declares: { tasks: { cancel: {} } }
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
  - do: finish_tasks
  - ask: { method: tasks/result, params: { taskId: $created.result.task.taskId } }
  - ask: { method: tasks/cancel, params: { taskId: $created.result.task.taskId } }
    answer: { error: { code: -32602 } }
    rule: tasks/receiver-late-cancel-is-32602
