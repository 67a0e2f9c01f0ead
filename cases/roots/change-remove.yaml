title: Removing a root is announced, and the revoked root is gone
revisions: 2024-11-05..2025-11-25
client: { roots: [frontend, backend], listChanged: true }
steps:
  - ask: roots/list
  - do: { set_roots: [frontend] }
    as: change
  - expect: { method: notifications/roots/list_changed }
    rule: roots/notify-on-change
  - ask: roots/list
