title: A 404 for the GET stream ends the session like one for a POST
since: 3
revisions: 2025-03-26..2025-11-25
transports: [http]
after: [get-stream, session]
server: { habits: [event-ids], retryMs: 10 }
steps:
  - expect: { http: { method: GET } }
    as: stream
  - ask: ping
    alone: true
  - disrupt: expire-session
  - disrupt: drop
    to: stream
  # A client need not come back.
  - expect: { http: { method: GET } }
    within: 3s
    optional: true
  - pause: 500ms
  - do: { request: { params: { name: add_numbers, arguments: { a: 3, b: 4 } } } }
    optional: true
