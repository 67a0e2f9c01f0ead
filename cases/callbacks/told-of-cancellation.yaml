title: The application's callback is told when the server cancels its request, even one with the id 0
since: 3
revisions: ..2025-11-25
after: [callbacks]
client: { sampling: {} }
steps:
  - do: hold_callbacks
  - send:
      id: 0
      method: sampling/createMessage
      params: { messages: [{ role: user, content: { type: text, text: Name a city. } }], maxTokens: 50 }
  - do: { callback: sampling/createMessage }
  - send: { method: notifications/cancelled, params: { requestId: 0 } }
  - do: { callback: notifications/cancelled }
    as: told
  - await: told
    within: 3s
    rule: cancellation/reaches-callback
