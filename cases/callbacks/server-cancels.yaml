title: A request that the server cancels while the application is working on it gets no response
since: 3
revisions: ..2025-11-25
after: [callbacks]
client: { sampling: {} }
steps:
  - do: hold_callbacks
  - send:
      id: held
      method: sampling/createMessage
      params: { messages: [{ role: user, content: { type: text, text: Name a city. } }], maxTokens: 50 }
  - do: { callback: sampling/createMessage }
  - forbid: { id: held }
    rule: cancellation/reaches-callback
  - send: { method: notifications/cancelled, params: { requestId: held, reason: No longer needed } }
  - ask: ping
    rule: cancellation/survives-races
  - do: release_callbacks
  - ask: sampling/createMessage
    rule: cancellation/survives-races
