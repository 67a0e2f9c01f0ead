title: Two servers ask under one id at once, and each gets the answer to its own request
since: 3
revisions: ..2025-11-25
after: [gateway]
declares: { roots: $present, sampling: $present }
servers: { second: {} }
client: { proxy: true, servers: [main, second], roots: [app], sampling: {} }
steps:
  - do: call
    as: first
  - do: call
    as: second
    server: second
  - do: hold_callbacks
  - send:
      id: 7
      method: sampling/createMessage
      params: { messages: [{ role: user, content: { type: text, text: Name a city. } }], maxTokens: 50 }
    to: first
  - do: { callback: sampling/createMessage }
    rule: proxy/passes-server-requests
  - send: { id: 7, method: roots/list }
    to: second
  - pause: 200ms
  - do: release_callbacks
  - expect: { id: 7, result: { model: test-model } }
    rule: proxy/keeps-servers-apart
  - expect: { id: 7, result: { roots: $present } }
    server: second
    rule: proxy/keeps-servers-apart
