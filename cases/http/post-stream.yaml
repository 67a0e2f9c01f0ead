title: A request on a POST's stream is answered as one on the GET stream is
revisions: 2024-11-05..2025-11-25
transports: [http]
after: [get-stream]
despite: [ping]
steps:
  - ask: ping
    alone: true
  - ask: ping
    rule: http/handles-request-on-post-stream
