title: A batch of notifications draws nothing, not even an empty array
revisions: 2025-03-26
after: [batch]
steps:
  - send:
      - { method: notifications/com.example/first }
      - { method: notifications/com.example/second }
  - pause: 50ms
