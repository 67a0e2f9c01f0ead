title: A request for roots gets to the application, and so does one after a change
since: 2
revisions: ..2025-11-25
client: { proxy: true, roots: [frontend], listChanged: true }
# Order and names are free. The rules for roots judge whether the list is whole.
steps:
  - ask: roots/list
    answer: { result: { roots: { $contains: { uri: { $contains: /frontend } } } } }
    rule: proxy/passes-server-requests
  - do: { set_roots: [frontend, backend] }
  - expect: { method: notifications/roots/list_changed }
    rule: roots/notify-on-change
  - ask: roots/list
    answer: { result: { roots: { $contains: { uri: { $contains: /backend } } } } }
    rule: proxy/passes-server-requests
