title: Closing does not wait for a callback that is still working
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
  - do: close
    rule: jsonrpc/works-during-callback
