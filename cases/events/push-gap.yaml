title: After a gap, events go on on the same stream, and the application is told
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
  - forbid: { method: events/stream }
    rule: events/keeps-cursor-after-gap
  - send:
      method: notifications/events/active
      params:
        cursor: fresh
        truncated: true
        heartbeatMs: 600000
        _meta: { io.modelcontextprotocol/subscriptionId: $stream.id }
    to: stream
  - send:
      method: notifications/events/event
      params:
        eventId: one
        name: mail.received
        timestamp: "2026-01-02T03:04:05Z"
        data: {}
        cursor: a
        _meta: { io.modelcontextprotocol/subscriptionId: $stream.id }
    to: stream
  - do: { event: subscription }
    as: gap
  - await: gap
    returns: { ok: { gap: true } }
    rule: events/gap-reaches-application
  - do: { event: subscription }
    as: one
  - await: one
    returns: { ok: { eventId: one } }
    rule: events/keeps-cursor-after-gap
