title: A stream that ends again before any new event is resumed from the same id
since: 3
revisions: 2025-11-25
transports: [http]
server: { habits: [priming], retryMs: 5 }
steps:
  - do: call
    as: call
  - disrupt: drop
  - expect: &resumption { http: { method: GET, headers: { last-event-id: $present } } }
    until: call
    optional: true
  - disrupt: drop
  - expect: *resumption
    until: call
    rule: http/reconnects-after-server-close
