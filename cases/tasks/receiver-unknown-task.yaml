title: An unknown task id draws -32602
since: 2
revisions: 2025-11-25
after: [task-receiver]
declares: { tasks: { cancel: {} } }
client: { tasks: { receiver: true }, sampling: {} }
steps:
  - ask: { method: tasks/get, params: { taskId: no-such-task } }
    answer: { error: { code: -32602 } }
    rule: tasks/receiver-unknown-id-is-32602
  - ask: { method: tasks/result, params: { taskId: no-such-task } }
    answer: { error: { code: -32602 } }
    rule: tasks/receiver-unknown-id-is-32602
  - ask: { method: tasks/cancel, params: { taskId: no-such-task } }
    answer: { error: { code: -32602 } }
    rule: tasks/receiver-unknown-id-is-32602
