title: The cursor of a stream can be read after each of its notifications
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events], options: { eventsOnDemand: true } }
server: { eventTypes: [{ name: mail, delivery: [push] }] }
steps:
  - { do: { subscribe: { name: mail } }, as: mail }
  - { expect: { method: events/stream }, as: mail-stream, until: mail }
  - send:
      method: notifications/events/active
      params: { cursor: start, heartbeatMs: 600000, _meta: { io.modelcontextprotocol/subscriptionId: $mail-stream.id } }
    to: mail-stream
  - { await: mail, returns: { ok: $present } }
  - { do: { use: { option: eventsOnDemand, with: 0 } }, as: active }
  - { await: active, returns: { ok: $present }, rule: options/take-effect }
  - send:
      method: notifications/events/event
      params:
        <<: &event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }
        eventId: one
        cursor: a
        _meta: { io.modelcontextprotocol/subscriptionId: $mail-stream.id }
    to: mail-stream
  - send:
      method: notifications/events/event
      params: { <<: *event, eventId: two, cursor: b, _meta: { io.modelcontextprotocol/subscriptionId: $mail-stream.id } }
    to: mail-stream
  - { do: { use: { option: eventsOnDemand, with: 2 } }, as: two }
  - { await: two, returns: { ok: { last: { eventId: two } } }, rule: events/reach-application }
  - send:
      method: notifications/events/heartbeat
      params: { cursor: quiet, _meta: { io.modelcontextprotocol/subscriptionId: $mail-stream.id } }
    to: mail-stream
  - send:
      method: notifications/events/event
      params:
        <<: *event
        eventId: three
        cursor: null
        _meta: { io.modelcontextprotocol/subscriptionId: $mail-stream.id }
    to: mail-stream
  - { do: { use: { option: eventsOnDemand, with: 1 } }, as: three }
  - { await: three, returns: { ok: { last: { eventId: three } } }, rule: events/reach-application }
  - send:
      method: notifications/events/event
      params: { <<: *event, eventId: four, cursor: d, _meta: { io.modelcontextprotocol/subscriptionId: $mail-stream.id } }
    to: mail-stream
  - { do: { use: { option: eventsOnDemand, with: 1 } }, as: four }
  - { await: four, returns: { ok: { last: { eventId: four } } }, rule: events/reach-application }
  - send:
      method: notifications/events/heartbeat
      params: { _meta: { io.modelcontextprotocol/subscriptionId: $mail-stream.id } }
    to: mail-stream
  - send:
      method: notifications/events/event
      params: { <<: *event, eventId: five, cursor: e, _meta: { io.modelcontextprotocol/subscriptionId: $mail-stream.id } }
    to: mail-stream
  - { do: { use: { option: eventsOnDemand, with: 1 } }, as: five }
  - { await: five, returns: { ok: { last: { eventId: five } } }, rule: events/reach-application }
