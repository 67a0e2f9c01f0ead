title: A client without tasks answers a request that asks for one as usual
since: 2
revisions: 2025-11-25
declares: { tasks: $absent }
client: { sampling: {} }
steps:
  - ask: sampling/createMessage
    answer: { result: $present }
  - ask:
      method: sampling/createMessage
      params:
        messages: [{ role: user, content: { type: text, text: "What is the capital of France?" } }]
        maxTokens: 50
        task: { ttl: 60000 }
    answer: { result: { model: $present } }
    rule: tasks/undeclared-runs-normally-should
