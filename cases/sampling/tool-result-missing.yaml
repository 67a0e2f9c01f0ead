title: A history with a tool use and no result for it draws -32602
revisions: 2025-11-25
breaks: it leaves a tool use without its result
declares: { sampling: { tools: {} } }
client: { sampling: { tools: true } }
steps:
  - ask:
      method: sampling/createMessage
      params:
        messages:
          - { role: user, content: { type: text, text: Is it raining? } }
          - { role: assistant, content: [{ type: tool_use, id: use-1, name: weather, input: {} }] }
          - { role: user, content: { type: text, text: Well? } }
        tools: [{ name: weather, inputSchema: { type: object } }]
        maxTokens: 50
    answer: { error: { code: -32602 } }
    rule: sampling/missing-tool-result-is-32602
