title: A stream that ends is opened again with the cursor of its last heartbeat
since: 3
revisions: 2026-07-28..
transports: [http]
official: { scenario: events-client-push, context: { durationMs: 6000 } }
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
        data: {}
        cursor: a
        _meta: { io.modelcontextprotocol/subscriptionId: $stream.id }
    to: stream
  - send:
      method: notifications/events/heartbeat
      params: { cursor: quiet, _meta: { io.modelcontextprotocol/subscriptionId: $stream.id } }
    to: stream
  - disrupt: drop
    to: stream
  - expect: { method: events/stream, params: { cursor: quiet } }
    as: again
    rule: events/sends-latest-cursor
  - send:
      method: notifications/events/active
      params:
        cursor: quiet
        truncated: false
        heartbeatMs: 600000
        _meta: { io.modelcontextprotocol/subscriptionId: $again.id }
    to: again
  - send:
      method: notifications/events/event
      params:
        eventId: two
        name: mail.received
        timestamp: "2026-01-02T03:04:05Z"
        data: {}
        cursor: b
        _meta: { io.modelcontextprotocol/subscriptionId: $again.id }
    to: again
  - do: { event: subscription }
    as: one
  - await: one
    returns: { ok: { eventId: one } }
    rule: events/reach-application
  - do: { event: subscription }
    as: two
  - await: two
    returns: { ok: { eventId: two } }
    rule: events/reach-application
