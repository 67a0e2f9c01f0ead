title: An answer with several blocks and every member reaches the server
since: 3
revisions: 2025-11-25..
transports: http
client:
  sampling:
    tools: true
    result: &result
      role: assistant
      model: small
      stopReason: toolUse
      content:
        - { type: text, text: Looking, annotations: { priority: 1 }, _meta: &meta { com.example/owner: blue } }
        - { type: image, data: AA==, mimeType: image/png }
        - { type: audio, data: AA==, mimeType: audio/wav }
        - { type: tool_use, id: a, name: look, input: { at: 1 }, _meta: *meta }
      _meta: *meta
steps:
  - ask:
      method: sampling/createMessage
      params:
        messages: [{ role: user, content: { type: text, text: Look. } }]
        tools: [{ name: look, inputSchema: { type: object } }]
        toolChoice: { mode: required }
        maxTokens: 50
    answer: { result: *result }
    rule: jsonrpc/answer-as-given
