title: A request for roots gets to the application, and so does one after a change
since: 2
revisions: ..2025-11-25
client: { proxy: true, roots: [frontend], listChanged: true }
steps:
  - ask: roots/list
    answer: { result: { roots: [{ name: frontend }] } }
    rule: proxy/passes-server-requests
  - do: { set_roots: [frontend, backend] }
  - expect: { method: notifications/roots/list_changed }
    rule: roots/notify-on-change
  - ask: roots/list
    answer: { result: { roots: [{ name: frontend }, { name: backend }] } }
    rule: proxy/passes-server-requests
