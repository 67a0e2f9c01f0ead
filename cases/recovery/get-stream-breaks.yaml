title: An open call outlives a GET stream that breaks
since: 3
revisions: 2025-03-26..2025-11-25
transports: [http]
after: [get-stream]
steps:
  - expect: { http: { method: GET } }
    as: stream
  - ask: ping
    alone: true
  - do: call
    as: call
  - disrupt: break
    to: stream
  - pause: 100ms
  - reply: {}
  - await: call
    returns: { ok: $present }
    rule: http/stream-end-spares-calls
