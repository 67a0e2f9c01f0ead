title: A failing roots callback gives -32603, and the connection goes on working
revisions: 2024-11-05..2025-11-25
client: { roots: [app] }
steps:
  - do: break_roots
  - ask: roots/list
