title: Calls work after the GET stream has ended
since: 3
revisions: 2025-03-26..2025-11-25
transports: [http]
after: [get-stream]
steps:
  - expect: { http: { method: GET } }
    as: stream
  - ask: ping
    alone: true
  - disrupt: drop
    to: stream
  - pause: 100ms
  - do: call
    rule: http/stream-end-spares-calls
