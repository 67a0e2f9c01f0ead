title: A request with the id of the client's own open call is answered, and the call goes on
revisions: 2024-11-05..2025-11-25
client: { roots: [app] }
steps:
  - do: call
    as: call
  - ask: { method: roots/list, id: $call.id }
