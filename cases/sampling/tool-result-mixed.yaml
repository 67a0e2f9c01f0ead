title: A message that mixes a tool result with text draws -32602
revisions: 2025-11-25
breaks: it mixes a tool result with other content
declares: { sampling: { tools: {} } }
client: { sampling: { tools: true } }
steps:
  - ask:
      method: sampling/createMessage
      params:
        messages:
          - { role: user, content: { type: text, text: Is it raining? } }
          - { role: assistant, content: [{ type: tool_use, id: use-1, name: weather, input: {} }] }
          - role: user
            content:
              - { type: tool_result, toolUseId: use-1, content: [{ type: text, text: Yes. }] }
              - { type: text, text: Well? }
        tools: [{ name: weather, inputSchema: { type: object } }]
        maxTokens: 50
    answer: { error: { code: -32602 } }
    rule: sampling/mixed-tool-result-is-32602
