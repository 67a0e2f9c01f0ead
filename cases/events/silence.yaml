title: A stream on which three heartbeats are missed is opened again
since: 3
revisions: 2026-07-28..
transports: [http]
breaks: it sends no heartbeats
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
      params: { cursor: start, truncated: false, heartbeatMs: 300, _meta: { io.modelcontextprotocol/subscriptionId: $stream.id } }
    to: stream
  - await: subscription
    returns: { ok: $present }
  - expect: { method: events/stream, params: { cursor: start } }
    as: again
    rule: events/reconnects-after-silence
  - send:
      method: notifications/events/active
      params:
        cursor: start
        truncated: false
        heartbeatMs: 600000
        _meta: { io.modelcontextprotocol/subscriptionId: $again.id }
    to: again
  - send:
      method: notifications/events/event
      params:
        eventId: one
        name: mail.received
        timestamp: "2026-01-02T03:04:05Z"
        data: {}
        cursor: a
        _meta: { io.modelcontextprotocol/subscriptionId: $again.id }
    to: again
  - do: { event: subscription }
    as: one
  - await: one
    returns: { ok: { eventId: one } }
    rule: events/reach-application
