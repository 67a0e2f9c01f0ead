title: A ping is answered with empty params and with _meta
revisions: 2024-11-05..2025-11-25
steps:
  - ask: { method: ping, params: {} }
  - ask: { method: ping, params: { _meta: { com.example/trace: "1" } } }
