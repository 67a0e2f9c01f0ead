title: Roots are served straight after the handshake, outside any call
revisions: 2024-11-05..2025-11-25
after: [get-stream]
client: { roots: [app] }
steps:
  - do: connect
    as: connecting
  - ask: roots/list
    alone: true
