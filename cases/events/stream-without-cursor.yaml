title: A stream that has no cursors is opened again without one
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events], options: { eventsProblems: true } }
server: { eventTypes: [{ name: mail, delivery: [push] }] }
steps:
  - { do: { subscribe: { name: mail } }, as: mail }
  - { expect: { method: events/stream }, as: mail-stream, until: mail }
  - send:
      method: notifications/events/active
      params: { cursor: null, heartbeatMs: 600000, _meta: { io.modelcontextprotocol/subscriptionId: $mail-stream.id } }
    to: mail-stream
  - { await: mail, returns: { ok: $present } }
  - send:
      method: notifications/events/event
      params:
        <<: &event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }
        eventId: one
        cursor: null
        _meta: { io.modelcontextprotocol/subscriptionId: $mail-stream.id }
    to: mail-stream
  - { do: { event: mail }, as: one }
  - { await: one, returns: { ok: { eventId: one } }, rule: events/reach-application }
  - { disrupt: drop, to: mail-stream }
  - { expect: { method: events/stream }, as: again, rule: events/reconnects }
  - send:
      method: notifications/events/active
      params: { cursor: null, heartbeatMs: 600000, _meta: { io.modelcontextprotocol/subscriptionId: $again.id } }
    to: again
  - send:
      method: notifications/events/event
      params: { <<: *event, eventId: two, cursor: null, _meta: { io.modelcontextprotocol/subscriptionId: $again.id } }
    to: again
  - { do: { event: mail }, as: mail-next }
  - await: mail-next
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: events/reach-application
  - { do: { use: { option: eventsProblems } }, as: problems }
  - { await: problems, returns: { ok: { problems: $present } }, rule: options/take-effect }
