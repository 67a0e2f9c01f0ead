title: A change while a call is open shows in the next list inside that call
revisions: 2024-11-05..2025-11-25
after: [overlap]
client: { roots: [frontend] }
steps:
  - do: call
    as: call
  - ask: roots/list
  - do: { set_roots: [backend] }
    as: change
  - await: change
  - ask: roots/list
