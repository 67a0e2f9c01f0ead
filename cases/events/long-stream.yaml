title: A stream with heartbeats outlasts the time limit for requests
since: 3
revisions: 2026-07-28..
slow: true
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
        heartbeatMs: 31000
        _meta: { io.modelcontextprotocol/subscriptionId: $stream.id }
    to: stream
  - await: subscription
    returns: { ok: $present }
  - forbid: { method: { $either: [events/stream, notifications/cancelled] } }
    rule: events/no-request-timeout
  - pause: 31s
  - send:
      method: notifications/events/heartbeat
      params: { cursor: quiet, _meta: { io.modelcontextprotocol/subscriptionId: $stream.id } }
    to: stream
  - pause: 31s
  - do: { event: subscription }
    as: waiting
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
  - await: waiting
    returns: { ok: { eventId: one } }
    rule: events/no-request-timeout
