title: The client does not subscribe to a resource where the server offers no subscriptions
since: 2
revisions: ..2025-11-25
steps:
  - do: { request: { method: resources/list } }
  - do: { request: { method: resources/read } }
