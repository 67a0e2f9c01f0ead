title: A GET stream that has come back once does so each time, from its last event
since: 3
revisions: 2025-03-26..2025-11-25
transports: [http]
after: [get-stream]
probe: get-again
server: { habits: [event-ids], retryMs: 10 }
steps:
  - expect: { http: { method: GET } }
    as: stream
  - ask: ping
    alone: true
  - disrupt: drop
    to: stream
  # A client need not come back.
  - expect: { http: { method: GET } }
    within: 3s
    optional: true
  - ask: ping
    alone: true
    rule: http/handles-request-on-get-stream
  - disrupt: drop
    to: stream
  - expect: { http: { method: GET, headers: { last-event-id: $present } } }
    rule: http/resume-with-last-event-id
  - ask: ping
    alone: true
    rule: http/handles-request-on-get-stream
  - disrupt: drop
    to: stream
  - expect: { http: { method: GET, headers: { last-event-id: $present } } }
    rule: http/resume-with-last-event-id
  - ask: ping
    alone: true
    rule: http/handles-request-on-get-stream
  - disrupt: drop
    to: stream
  - expect: { http: { method: GET, headers: { last-event-id: $present } } }
    rule: http/resume-with-last-event-id
  - ask: ping
    alone: true
    rule: http/handles-request-on-get-stream
