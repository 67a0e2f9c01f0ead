title: A change of roots is announced, and the list asked for at once shows it
revisions: 2024-11-05..2025-11-25
probe: notifications/roots/list_changed
client: { roots: [frontend], listChanged: true }
steps:
  - ask: roots/list
  - do: { set_roots: [frontend, backend] }
    as: change
  - expect: { method: notifications/roots/list_changed }
    rule: roots/notify-on-change
  - ask: roots/list
