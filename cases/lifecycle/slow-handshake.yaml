title: The client waits for the answer to initialize
revisions: 2024-11-05..2025-11-25
server: { hold: [initialize] }
steps:
  - do: connect
    as: connecting
  - expect: { method: initialize }
    as: handshake
  - pause: 100ms
  - reply: {}
    to: handshake
  - do: call
