title: A ping is answered while the application is still working on an earlier request
since: 3
revisions: ..2025-11-25
probe: callbacks
after: [ping, sampling/createMessage]
client: { sampling: {} }
steps:
  - do: hold_callbacks
  - send:
      id: held
      method: sampling/createMessage
      params: { messages: [{ role: user, content: { type: text, text: Name a city. } }], maxTokens: 50 }
  - do: { callback: sampling/createMessage }
  - ask: ping
    rule: jsonrpc/works-during-callback
  - do: release_callbacks
  - expect: { id: held, result: $present }
    rule: jsonrpc/answers-every-request
