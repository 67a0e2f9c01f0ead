title: Without listChanged a change is not announced, but the next list shows it
revisions: 2024-11-05..2025-11-25
client: { roots: [frontend] }
steps:
  - ask: roots/list
  - do: { set_roots: [backend] }
  - pause: 100ms
  - ask: roots/list
