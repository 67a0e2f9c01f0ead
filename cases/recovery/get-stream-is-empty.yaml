title: Calls work while the GET stream has nothing more to resume
since: 3
revisions: 2025-03-26..2025-11-25
transports: [http]
after: [get-stream]
server: { habits: [event-ids], retryMs: 100 }
steps:
  - expect: { http: { method: GET } }
    as: stream
  - ask: ping
    alone: true
  - disrupt: { answer-get: 200 }
  - disrupt: drop
    to: stream
  - pause: 500ms
  - do: call
    rule: http/stream-end-spares-calls
