title: The next poll waits for nextPollMs
since: 3
revisions: 2026-07-28..
official: { scenario: events-client-poll, context: { durationMs: 6000 } }
client: { extensions: [events] }
server:
  eventTypes: [{ name: mail.received, delivery: [poll] }]
steps:
  - do: { subscribe: { name: mail.received } }
    as: subscription
  - expect: { method: events/poll }
    as: first
    until: subscription
  - reply: { result: { cursor: start, nextPollMs: 2000 } }
    to: first
  - await: subscription
    returns: { ok: $present }
  - expect: { method: events/poll }
    as: second
  - reply: { result: { cursor: end } }
    to: second
