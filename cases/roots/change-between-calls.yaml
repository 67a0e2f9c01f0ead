title: From 2026-07-28 a change is not announced, and the next call shows it
revisions: 2026-07-28..
client: { roots: [frontend, backend], listChanged: true }
steps:
  - ask: roots/list
  - do: { set_roots: [backend, docs] }
  - pause: 100ms
  - ask: roots/list
