title: Events go on after an error that is not final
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
      method: notifications/events/error
      params:
        error: { code: -32603, message: The upstream is down }
        _meta: { io.modelcontextprotocol/subscriptionId: $stream.id }
    to: stream
  - send:
      method: notifications/events/heartbeat
      params: { cursor: quiet, _meta: { io.modelcontextprotocol/subscriptionId: $stream.id } }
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
    as: one
  - await: one
    returns: { ok: { eventId: one } }
    rule: events/error-is-not-final
