title: From 2026-07-28, a call over stdio that times out is cancelled with a notification
since: 3
revisions: 2026-07-28..
transports: [stdio]
after: [timeout]
steps:
  - do: { request: { timeoutMs: 1000 } }
    as: call
  - pause: 1s
  - expect: { method: notifications/cancelled }
    rule: cancellation/cancel-on-timeout
