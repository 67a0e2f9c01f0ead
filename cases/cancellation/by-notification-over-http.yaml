title: Over HTTP with sessions, cancelling is more than dropping the connection
since: 3
revisions: 2025-03-26..2025-11-25
transports: [http]
server: { habits: [sse-replies] }
steps:
  - do: call
    as: call
  - do: { cancel: call }
  - expect: { method: notifications/cancelled }
    rule: http/cancel-by-notification
