title: A stream that brings a new event on each connection is resumed each time
since: 3
revisions: 2025-11-25
transports: [http]
after: [resume]
client: { errors: true }
server: { habits: [priming, event-ids], retryMs: 1, eventId: "event-{n}" }
steps:
  - { do: call, as: call }
  - disrupt: drop
  - expect: &resumption { http: { method: GET, headers: { last-event-id: $present } } }
    until: call
    rule: http/reconnects-after-server-close
  - ask: ping
  - disrupt: drop
  - expect: *resumption
    until: call
    rule: http/reconnects-after-server-close
  - ask: ping
  - disrupt: drop
  - expect: *resumption
    until: call
    rule: http/reconnects-after-server-close
  - ask: ping
  - disrupt: drop
  - expect: *resumption
    until: call
    rule: http/reconnects-after-server-close
  - ask: ping
  - reply: { error: { code: -32603, message: Out of order } }
  - { await: call, returns: { error: { code: -32603 } }, rule: jsonrpc/error-code-and-data-reach-application }
