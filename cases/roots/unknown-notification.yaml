title: An unknown notification draws no reply
revisions: 2024-11-05..2025-11-25
steps:
  - send: { method: notifications/roots/unknown }
  - send: { method: notifications/com.example/unknown, params: {} }
  - pause: 50ms
