title: A request on the GET stream is answered, if the client opens one
revisions: 2024-11-05..2025-11-25
transports: [http]
probe: get-stream
steps:
  - ask: ping
  - ask: ping
    alone: true
    rule: http/handles-request-on-get-stream
