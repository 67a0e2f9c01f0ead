title: A batch of notifications draws nothing, not even an empty array
revisions: 2025-03-26
after: [batch]
steps:
  - send:
      - { method: notifications/cancelled, params: { requestId: nobody } }
      - { method: notifications/cancelled, params: { requestId: no one } }
  - pause: 50ms
