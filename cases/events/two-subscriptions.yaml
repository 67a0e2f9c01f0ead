title: Two subscriptions each get their own events, even with the same eventId
since: 3
revisions: 2026-07-28..
client: { extensions: [events] }
server:
  eventTypes: [{ name: mail.received, delivery: [push] }]
steps:
  - do: { subscribe: { name: mail.received, arguments: { folder: inbox } } }
    as: inbox
  - expect: { method: events/stream }
    as: one
    until: inbox
  - send:
      method: notifications/events/active
      params: { cursor: start, truncated: false, heartbeatMs: 600000, _meta: { io.modelcontextprotocol/subscriptionId: $one.id } }
    to: one
  - await: inbox
    returns: { ok: $present }
  - do: { subscribe: { name: mail.received, arguments: { folder: starred } } }
    as: starred
  - expect: { method: events/stream }
    as: two
    until: starred
  - send:
      method: notifications/events/active
      params: { cursor: start, truncated: false, heartbeatMs: 600000, _meta: { io.modelcontextprotocol/subscriptionId: $two.id } }
    to: two
  - await: starred
    returns: { ok: $present }
  - send:
      method: notifications/events/event
      params:
        eventId: same
        name: mail.received
        timestamp: "2026-01-02T03:04:05Z"
        data: { in: starred }
        cursor: a
        _meta: { io.modelcontextprotocol/subscriptionId: $two.id }
    to: two
  - send:
      method: notifications/events/event
      params:
        eventId: same
        name: mail.received
        timestamp: "2026-01-02T03:04:05Z"
        data: { in: inbox }
        cursor: a
        _meta: { io.modelcontextprotocol/subscriptionId: $one.id }
    to: one
  - do: { event: inbox }
    as: of-inbox
  - await: of-inbox
    returns: { ok: { data: { in: inbox } } }
    rule: events/subscriptions-stay-apart
  - do: { event: starred }
    as: of-starred
  - await: of-starred
    returns: { ok: { data: { in: starred } } }
    rule: events/subscriptions-stay-apart
