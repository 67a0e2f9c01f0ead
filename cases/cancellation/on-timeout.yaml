title: From 2026-07-28, a call that times out is cancelled in its transport's way
revisions: 2026-07-28..
slow: true
after: [timeout]
server: { habits: [sse-replies] }
steps:
  - do: { request: { timeoutMs: 1000 } }
    as: call
  - pause: 1s
  - expect: { $either: [{ method: notifications/cancelled }, { event: closed }] }
    rule: cancellation/cancel-on-timeout
