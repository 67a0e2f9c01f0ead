title: Roots are declared in initialize, and then served
revisions: 2024-11-05..2025-11-25
client: { roots: [app], listChanged: true }
steps:
  - do: connect
    as: connecting
  - expect: { method: initialize }
  - ask: roots/list
