title: The list has the task that was created, and an unknown cursor draws -32602
since: 2
revisions: 2025-11-25
after: [task-receiver]
declares: { tasks: { list: {} } }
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
  - ask: tasks/list
    answer:
      result:
        $either:
          - tasks: { $contains: { taskId: $created.result.task.taskId } }
          - nextCursor: $present
    rule: tasks/receiver-list-is-complete
  - ask: { method: tasks/list, params: { cursor: no-such-cursor } }
    answer: { error: { code: -32602 } }
    rule: tasks/receiver-bad-cursor-is-32602
