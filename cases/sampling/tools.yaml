title: With sampling.tools declared, a request with tools gets a result that uses one
revisions: 2025-11-25..
declares: { sampling: { tools: {} } }
client:
  sampling:
    tools: true
    result:
      role: assistant
      model: test-model
      stopReason: toolUse
      content: [{ type: tool_use, id: use-1, name: weather, input: {} }]
steps:
  - ask:
      method: sampling/createMessage
      params:
        messages: [{ role: user, content: { type: text, text: Is it raining? } }]
        tools: [{ name: weather, inputSchema: { type: object } }]
        toolChoice: { mode: required }
        maxTokens: 50
