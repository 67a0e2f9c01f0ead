title: Notifications draw no reply, known or not
revisions: 2024-11-05..2025-11-25
steps:
  - send: { method: notifications/roots/unknown }
  - send: { method: notifications/cancelled, params: { requestId: nobody } }
  - pause: 50ms
