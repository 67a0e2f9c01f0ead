title: An event reaches the application whatever else it and its stream carry
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events], options: { eventsProblems: true, eventsOnDemand: true } }
server: { eventTypes: [{ name: mail, delivery: [push] }] }
steps:
  - { do: { subscribe: { name: mail } }, as: mail }
  - { expect: { method: events/stream }, as: mail-stream, until: mail }
  - send:
      method: notifications/events/active
      params: { heartbeatMs: 4294967297, later: true, _meta: { io.modelcontextprotocol/subscriptionId: $mail-stream.id } }
    to: mail-stream
  - { await: mail, returns: { ok: $present } }
  - send:
      method: notifications/events/event
      params:
        <<: &event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }
        later: true
        _meta: { example.com/a: 1, io.modelcontextprotocol/subscriptionId: $mail-stream.id }
    to: mail-stream
  - { do: { use: { option: eventsOnDemand, with: 1 } }, as: one }
  - { await: one, returns: { ok: { last: { eventId: one } } }, rule: events/reach-application }
  - send:
      method: notifications/events/heartbeat
      params: { later: true, _meta: { io.modelcontextprotocol/subscriptionId: $mail-stream.id } }
    to: mail-stream
  - send:
      method: notifications/events/error
      params:
        error: { code: -32025, message: Slow down, data: { limit: rate }, later: true }
        _meta: { io.modelcontextprotocol/subscriptionId: $mail-stream.id }
    to: mail-stream
  - pause: 30ms
  - send:
      method: notifications/events/event
      params: { <<: *event, eventId: two, cursor: b, _meta: { io.modelcontextprotocol/subscriptionId: $mail-stream.id } }
    to: mail-stream
  - { do: { use: { option: eventsOnDemand, with: 1 } }, as: two }
  - { await: two, returns: { ok: { last: { eventId: two } } }, rule: events/reach-application }
  - { do: { use: { option: eventsProblems } }, as: problems }
  - { await: problems, returns: { ok: { problems: $present } }, rule: options/take-effect }
