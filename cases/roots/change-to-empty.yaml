title: Removing the last root is announced, and so is adding one again
revisions: 2024-11-05..2025-11-25
client: { roots: [frontend], listChanged: true }
steps:
  - ask: roots/list
  - do: { set_roots: [] }
  - expect: { method: notifications/roots/list_changed }
    rule: roots/notify-on-change
  - ask: roots/list
  - do: { set_roots: [backend] }
  - expect: { method: notifications/roots/list_changed }
    rule: roots/notify-on-change
  - ask: roots/list
