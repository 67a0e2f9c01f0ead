title: Changes in quick succession are announced at least once, and the last one stands
revisions: 2024-11-05..2025-11-25
client: { roots: [frontend], listChanged: true }
steps:
  - ask: roots/list
  - do: { set_roots: [backend] }
  - do: { set_roots: [backend, docs] }
  - do: { set_roots: [docs, web] }
  - expect: { method: notifications/roots/list_changed }
    rule: roots/notify-on-change
  - ask: roots/list
