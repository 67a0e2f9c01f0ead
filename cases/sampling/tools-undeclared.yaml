title: Without sampling.tools, a request with tools is an error
revisions: 2025-11-25..
breaks: it offers tools to a client that did not declare sampling.tools
declares: { sampling: { tools: $absent } }
client: { sampling: {} }
steps:
  - ask:
      method: sampling/createMessage
      params:
        messages: [{ role: user, content: { type: text, text: Is it raining? } }]
        tools: [{ name: weather, inputSchema: { type: object } }]
        maxTokens: 50
    optional: true
