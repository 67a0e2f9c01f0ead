title: A poll that is forbidden ends the subscription, and the application is told
since: 3
revisions: 2026-07-28..
client: { extensions: [events] }
server:
  eventTypes: [{ name: mail.received, delivery: [poll] }]
steps:
  - do: { subscribe: { name: mail.received } }
    as: subscription
  - expect: { method: events/poll }
    as: first
    until: subscription
  - reply: { result: { cursor: start, hasMore: true } }
    to: first
  - await: subscription
    returns: { ok: $present }
  - expect: { method: events/poll }
    as: second
  - forbid: { method: events/poll }
    rule: events/end-reaches-application
  - reply: { error: { code: -32024, message: Forbidden, data: { reason: Access revoked } } }
    to: second
  - do: { event: subscription }
    as: ending
  - await: ending
    returns: { error: $present }
    rule: events/end-reaches-application
  - pause: 1200ms
