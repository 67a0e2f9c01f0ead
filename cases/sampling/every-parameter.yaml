title: A request with every optional parameter and a history is served
client: { sampling: {} }
steps:
  - ask:
      method: sampling/createMessage
      params:
        messages:
          - { role: user, content: { type: image, data: AA==, mimeType: image/png } }
          - { role: assistant, content: { type: text, text: "" } }
          - { role: user, content: { type: text, text: What is the capital of France? } }
        systemPrompt: ""
        modelPreferences: { hints: [{ name: small }, {}], costPriority: 0, speedPriority: 1 }
        includeContext: none
        temperature: 0
        stopSequences: []
        metadata: {}
        maxTokens: 50
