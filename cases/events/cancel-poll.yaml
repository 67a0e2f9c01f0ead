title: Polling stops when the application ends the subscription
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
  - reply: { result: { cursor: start, nextPollMs: 1500 } }
    to: first
  - await: subscription
    returns: { ok: $present }
  - do: { cancel: subscription }
  - forbid: { method: events/poll }
    rule: events/stops-when-cancelled
  - pause: 1800ms
