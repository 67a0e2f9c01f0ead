title: Nothing that the server sends adds to the list
revisions: 2024-11-05..2025-11-25
breaks: it sends messages that only a client may send, or that nobody may
client: { roots: [app] }
steps:
  - send: { method: notifications/roots/list_changed, params: { roots: [{ uri: "file:///" }] } }
  - ask: { method: roots/add, params: { uri: "file:///", roots: [{ uri: "file:///" }] } }
  - ask: { method: roots/list, params: { roots: [{ uri: "file:///" }], _meta: { roots: [{ uri: "file:///" }] } } }
  - ask: roots/list
