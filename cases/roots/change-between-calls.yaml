title: From 2026-07-28 a change is not announced, and the next call shows it
revisions: 2026-07-28..
client: { roots: [frontend, backend], listChanged: true }
steps:
  - ask: roots/list
  - reply: {}
  - do: { set_roots: [backend, docs] }
  - pause: 100ms
  - do: { request: { params: { name: add_numbers, arguments: { a: 3, b: 4 } } } }
    as: second
  - ask: roots/list
