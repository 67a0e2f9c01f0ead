title: Progress on a server's request, if the client reports any, keeps to its token
revisions: 2024-11-05..2025-11-25
steps:
  - ask: { method: ping, params: { _meta: { progressToken: "0" } } }
  - pause: 50ms
