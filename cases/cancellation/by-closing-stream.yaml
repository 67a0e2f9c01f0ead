title: Over HTTP without sessions, cancelling a call closes its stream
revisions: 2026-07-28..
transports: [http]
server: { habits: [sse-replies] }
steps:
  - do: call
    as: call
  - do: { cancel: call }
  - expect: { event: closed }
    rule: cancellation/http-by-closing-stream
