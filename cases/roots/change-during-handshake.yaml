title: A change during the handshake is not announced before it is over
revisions: 2024-11-05..2025-11-25
client: { roots: [frontend], listChanged: true }
server: { hold: [initialize] }
steps:
  - do: connect
    as: connecting
  - expect: { method: initialize }
    as: handshake
  - do: { set_roots: [backend] }
    as: change
  - pause: 100ms
  - reply: {}
    to: handshake
  - await: change
  - ask: roots/list
