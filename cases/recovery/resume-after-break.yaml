title: A call whose stream breaks after an event id is resumed, or fails
since: 3
revisions: 2025-11-25
transports: [http]
after: [resume]
server: { habits: [priming, event-ids], retryMs: 10 }
steps:
  - do: call
    as: call
  - ask: ping
  - disrupt: break
  - expect: { http: { method: GET, headers: { last-event-id: $present } } }
    until: call
    optional: true
  - reply: {}
  - await: call
    rule: lifecycle/lost-call-ends
