title: A ping is answered with an empty result
revisions: 2024-11-05..2025-11-25
probe: ping
steps:
  - ask: ping
