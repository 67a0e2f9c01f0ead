title: The stream is cancelled when the application ends the subscription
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
  - do: { cancel: subscription }
    rule: events/stops-when-cancelled
  - expect: { $either: [{ event: closed }, { method: notifications/cancelled, params: { requestId: $stream.id } }] }
    rule: events/stops-when-cancelled
  - do: { event: subscription }
    as: ending
  - await: ending
    returns: { error: $present }
    rule: events/needs-no-closing-result
