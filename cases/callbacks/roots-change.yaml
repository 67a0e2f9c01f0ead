title: Roots that change while the application is working on a request are announced and listed
since: 3
revisions: ..2025-11-25
after: [callbacks]
client: { roots: [frontend], listChanged: true, sampling: {} }
steps:
  - do: call
    as: call
  - do: hold_callbacks
  - send:
      id: held
      method: sampling/createMessage
      params: { messages: [{ role: user, content: { type: text, text: Name a city. } }], maxTokens: 50 }
  - do: { callback: sampling/createMessage }
  - do: { set_roots: [backend] }
  - expect: { method: notifications/roots/list_changed }
    rule: roots/notify-on-change
  - do: release_callbacks
  - expect: { id: held, result: $present }
    rule: jsonrpc/answers-every-request
  - ask: roots/list
