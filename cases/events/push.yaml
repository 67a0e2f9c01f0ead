title: The events of a stream reach the application in order
since: 3
revisions: 2026-07-28..
client: { extensions: [events] }
server:
  eventTypes: [{ name: mail.received, delivery: [push] }]
steps:
  - do: { subscribe: { name: mail.received } }
    as: subscription
  - expect: { method: events/stream }
    as: stream
    until: subscription
  - send:
      method: notifications/events/active
      params:
        cursor: start
        truncated: false
        heartbeatMs: 600000
        _meta: { io.modelcontextprotocol/subscriptionId: $stream.id }
    to: stream
  - await: subscription
    returns: { ok: $present }
  - send:
      method: notifications/events/event
      params:
        eventId: one
        name: mail.received
        timestamp: "2026-01-02T03:04:05Z"
        data: { subject: naïve 世界, size: 0, seen: false, folder: null, to: [] }
        cursor: a
        _meta: { io.modelcontextprotocol/subscriptionId: $stream.id }
    to: stream
  - send:
      method: notifications/events/event
      params:
        eventId: two
        name: mail.received
        timestamp: "2026-01-02T03:04:05Z"
        data: {}
        cursor: b
        _meta: { io.modelcontextprotocol/subscriptionId: $stream.id }
    to: stream
  - do: { event: subscription }
    as: one
  - await: one
    returns: { ok: { eventId: one, name: mail.received, data: { $exactly: { subject: naïve 世界, size: 0, seen: false, folder: null, to: [] } } } }
    rule: events/reach-application
  - do: { event: subscription }
    as: two
  - await: two
    returns: { ok: { eventId: two } }
    rule: events/reach-application
