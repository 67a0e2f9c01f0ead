title: Each invalid sampling request gets an answer
since: 3
revisions: 2025-11-25
transports: http
breaks: its requests do not fit the schema
client: { errors: true, sampling: { tools: true } }
steps:
  - ask: { method: sampling/createMessage, params: { maxTokens: 1 } }
    optional: true
  - ask: { method: sampling/createMessage, params: { messages: [] } }
    optional: true
  - ask: { method: sampling/createMessage, params: { messages: [], maxTokens: 1.5 } }
    optional: true
  - ask: { method: sampling/createMessage, params: { messages: [], maxTokens: 1, systemPrompt: 1 } }
    optional: true
  - ask: { method: sampling/createMessage, params: { messages: [], maxTokens: 1, includeContext: everything } }
    optional: true
  - ask: { method: sampling/createMessage, params: { messages: [], maxTokens: 1, stopSequences: [1] } }
    optional: true
  - ask: { method: sampling/createMessage, params: { messages: [], maxTokens: 1, metadata: 1 } }
    optional: true
  - ask: { method: sampling/createMessage, params: { messages: [], maxTokens: 1, toolChoice: { mode: always } } }
    optional: true
  - ask: { method: sampling/createMessage, params: { messages: [], maxTokens: 1, tools: [{}] } }
    optional: true
  - ask:
      method: sampling/createMessage
      params: { messages: [], maxTokens: 1, modelPreferences: { hints: [{ name: 1 }] } }
    optional: true
  - ask:
      method: sampling/createMessage
      params: { messages: [], maxTokens: 1, modelPreferences: { costPriority: -0.1 } }
    optional: true
  - ask:
      method: sampling/createMessage
      params: { messages: [], maxTokens: 1, modelPreferences: { costPriority: 1.1 } }
    optional: true
  - ask:
      method: sampling/createMessage
      params: { messages: [], maxTokens: 1, modelPreferences: { speedPriority: -0.1 } }
    optional: true
  - ask:
      method: sampling/createMessage
      params: { messages: [], maxTokens: 1, modelPreferences: { speedPriority: 1.1 } }
    optional: true
  - ask:
      method: sampling/createMessage
      params: { messages: [], maxTokens: 1, modelPreferences: { intelligencePriority: -0.1 } }
    optional: true
  - ask:
      method: sampling/createMessage
      params: { messages: [], maxTokens: 1, modelPreferences: { intelligencePriority: 1.1 } }
    optional: true
  - ask: { method: sampling/createMessage, params: { messages: [], maxTokens: 1, task: { ttl: [] } } }
    optional: true
  - ask: { method: sampling/createMessage, params: { messages: [{ role: user, content: {} }], maxTokens: 1 } }
    optional: true
  - ask:
      method: sampling/createMessage
      params: { messages: [{ role: user, content: { type: tool_use } }], maxTokens: 1 }
    optional: true
  - ask:
      method: sampling/createMessage
      params: { messages: [{ role: user, content: { type: tool_result } }], maxTokens: 1 }
    optional: true
  - ask:
      method: sampling/createMessage
      params: { messages: [{ role: user, content: { type: image, data: "?", mimeType: a/b } }], maxTokens: 1 }
    optional: true
