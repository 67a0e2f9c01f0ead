title: A GET stream that is refused again and again is given up, and calls still work
since: 3
revisions: 2025-03-26..2025-11-25
transports: [http]
after: [get-stream]
server: { habits: [event-ids], retryMs: 10 }
steps:
  - expect: { http: { method: GET } }
    as: stream
  - ask: ping
    alone: true
  - disrupt: { answer-get: 503 }
  - disrupt: drop
    to: stream
  - pause: 2s
  - do: call
    rule: http/stream-end-spares-calls
