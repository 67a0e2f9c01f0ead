title: A sampling request with only its required members reaches the application
since: 3
revisions: 2025-11-25..
transports: http
client: { sampling: {} }
steps:
  - ask:
      method: sampling/createMessage
      params: &params { messages: [{ role: user, content: { type: text, text: Hi } }], maxTokens: 1 }
  - { do: { callback: sampling/createMessage }, as: given }
  - { await: given, returns: { ok: { params: *params } }, rule: &rule jsonrpc/request-reaches-callback }
