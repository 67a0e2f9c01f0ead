title: A call's stream that ends again and again is resumed each time, from its last event
since: 3
revisions: 2025-11-25
transports: [http]
after: [resume]
server: { habits: [priming, event-ids], retryMs: 10 }
steps:
  - do: call
    as: call
  - disrupt: drop
  - expect: { http: { method: GET, headers: { last-event-id: $present } } }
    until: call
    rule: http/reconnects-after-server-close
  - ask: ping
  - disrupt: drop
  - expect: { http: { method: GET, headers: { last-event-id: $present } } }
    until: call
    rule: http/reconnects-after-server-close
  - ask: ping
  - disrupt: drop
  - expect: { http: { method: GET, headers: { last-event-id: $present } } }
    until: call
    rule: http/reconnects-after-server-close
  - ask: ping
  - reply: {}
  - await: call
    returns: { ok: $present }
    rule: http/reconnects-after-server-close
