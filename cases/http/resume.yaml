title: A stream that the server closes early is resumed from its last event, after its retry time
revisions: 2025-11-25
transports: [http]
probe: resume
server: { habits: [priming] }
steps:
  - do: call
    as: call
  - disrupt: drop
  - expect: { http: { method: GET, headers: { last-event-id: $present } } }
    until: call
    rule: http/reconnects-after-server-close
