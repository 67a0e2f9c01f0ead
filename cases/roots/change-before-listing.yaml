title: A change is announced even if the server has never asked for the list
revisions: 2024-11-05..2025-11-25
client: { roots: [frontend], listChanged: true }
steps:
  - do: call
  - do: { set_roots: [backend] }
  - expect: { method: notifications/roots/list_changed }
    rule: roots/notify-on-change
  - ask: roots/list
