title: Under toolChoice none, the result uses no tool
revisions: 2025-11-25..
declares: { sampling: { tools: {} } }
client: { sampling: { tools: true } }
steps:
  - ask:
      method: sampling/createMessage
      params:
        messages: [{ role: user, content: { type: text, text: Is it raining? } }]
        tools: [{ name: weather, inputSchema: { type: object } }]
        toolChoice: { mode: none }
        maxTokens: 50
