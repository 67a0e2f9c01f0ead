title: Another call gets its result while the application is still working on a request
since: 3
revisions: ..2025-11-25
after: [callbacks, overlap]
client: { sampling: {} }
steps:
  - do: hold_callbacks
  - send:
      id: held
      method: sampling/createMessage
      params: { messages: [{ role: user, content: { type: text, text: Name a city. } }], maxTokens: 50 }
  - do: { callback: sampling/createMessage }
  - do: { request: { params: { name: add_numbers, arguments: { a: 3, b: 4 } } } }
    rule: jsonrpc/works-during-callback
  - do: release_callbacks
  - expect: { id: held, result: $present }
    rule: jsonrpc/answers-every-request
