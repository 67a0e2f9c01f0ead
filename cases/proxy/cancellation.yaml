title: The application's cancellation reaches the server, under the id that the server knows
since: 3
revisions: ..2025-11-25
client: { proxy: true }
steps:
  - do: call
    as: call
  - do: { cancel: call }
  - expect: { method: notifications/cancelled, params: { requestId: $call.id } }
    rule: proxy/passes-cancellation
