title: A cancelled task is cancelled at once, and stays so when its work ends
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
  - ask: { method: tasks/cancel, params: { taskId: $created.result.task.taskId } }
    answer: { result: { status: cancelled } }
    rule: tasks/receiver-cancels-before-answer
  - do: finish_tasks
  - ask: { method: tasks/get, params: { taskId: $created.result.task.taskId } }
