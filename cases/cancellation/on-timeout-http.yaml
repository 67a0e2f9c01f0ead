title: From 2026-07-28, a call over HTTP that times out is cancelled by closing its stream
since: 3
revisions: 2026-07-28..
transports: [http]
after: [timeout]
server: { habits: [sse-replies] }
steps:
  - do: { request: { timeoutMs: 1000 } }
    as: call
  - pause: 1s
  - expect: { event: closed }
    rule: cancellation/cancel-on-timeout
