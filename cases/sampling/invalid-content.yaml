title: A request whose text content has no text is not served
breaks: it sends invalid message content
declares: { sampling: {} }
client: { sampling: {} }
steps:
  - ask:
      method: sampling/createMessage
      params: { messages: [{ role: user, content: { type: text } }], maxTokens: 50 }
    optional: true
