title: A client without roots refuses with -32601, and goes on working
revisions: 2024-11-05..2025-11-25
breaks: it asks for roots that were not declared
declares: { roots: $absent }
steps:
  - ask: roots/list
  - ask: { method: roots/list, id: again, params: {} }
