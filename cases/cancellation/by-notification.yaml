title: Cancelling a call tells the server with notifications/cancelled
revisions: 2026-07-28..
transports: [stdio]
since: 3
steps:
  - do: call
    as: call
  - do: { cancel: call }
  - expect: { method: notifications/cancelled }
    rule: cancellation/stdio-by-notification
