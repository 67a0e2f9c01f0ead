title: A change for one client leaves the other's roots alone
revisions: 2024-11-05..2025-11-25
client: { roots: [alice], listChanged: true }
other: { roots: [bob], listChanged: true }
steps:
  - do: { set_roots: [bob, carol] }
    other: true
  - ask: roots/list
  - ask: roots/list
    other: true
