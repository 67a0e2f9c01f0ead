title: Replacing a root is announced, although the list is as long as before
revisions: 2024-11-05..2025-11-25
client: { roots: [{ dir: frontend, name: project }], listChanged: true }
steps:
  - ask: roots/list
  - do: { set_roots: [{ dir: backend, name: project }] }
    as: change
  - expect: { method: notifications/roots/list_changed }
    rule: roots/notify-on-change
  - ask: roots/list
