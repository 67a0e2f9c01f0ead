title: Two tasks have different ids, and the taskId parameter picks between them
since: 2
revisions: 2025-11-25
after: [task-receiver]
client: { tasks: { receiver: true }, sampling: {}, elicitation: {} }
steps:
  - ask:
      method: sampling/createMessage
      params:
        messages: [{ role: user, content: { type: text, text: "What is the capital of France?" } }]
        maxTokens: 50
        task: { ttl: 60000 }
    as: created
    answer: { result: { task: { taskId: $present } } }
  - ask:
      method: elicitation/create
      params:
        message: Pick a colour.
        requestedSchema: { type: object, properties: { colour: { type: string } } }
        task: {}
    as: second
    answer: { result: { task: { taskId: $present } } }
  - ask:
      method: tasks/get
      params:
        taskId: $created.result.task.taskId
        _meta: { io.modelcontextprotocol/related-task: { taskId: $second.result.task.taskId } }
    answer: { result: $present }
    rule: tasks/receiver-goes-by-param
