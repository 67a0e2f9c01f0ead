title: A task whose work goes wrong is failed, says why, and has an error as its result
since: 2
revisions: 2025-11-25
after: [task-receiver]
client: { tasks: { receiver: true }, sampling: { answer: fail } }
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
    answer: { error: $present }
    rule: tasks/receiver-result-is-original
  - ask: { method: tasks/get, params: { taskId: $created.result.task.taskId } }
    answer: { result: { status: failed, statusMessage: $present } }
    rule: tasks/receiver-failure-explained
