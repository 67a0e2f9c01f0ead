title: A change of roots is announced, and the next list shows it
revisions: 2025-06-18..2025-11-25
transports: [stdio, http]
client: { roots: [frontend], listChanged: true }
steps:
  - ask: roots/list
    answer: { result: { roots: [{ name: frontend }] } }
    rule: mine/keeps-names
  - do: { set_roots: [frontend, backend] }
  - expect: { method: notifications/roots/list_changed }
    rule: roots/notify-on-change
  - ask: roots/list
