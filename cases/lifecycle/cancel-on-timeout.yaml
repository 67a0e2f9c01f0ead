title: A call that times out is cancelled with a notification
since: 3
revisions: 2025-03-26..2025-11-25
after: [timeout]
steps:
  - do: { request: { timeoutMs: 1000 } }
    as: call
  - pause: 1s
  - expect: { method: notifications/cancelled }
    rule: lifecycle/cancel-on-timeout
