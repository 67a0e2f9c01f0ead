title: An event type that is added after a listing can be subscribed to
since: 3
revisions: 2026-07-28..
client: { extensions: [events] }
server:
  eventTypes: [{ name: mail.received, delivery: [poll] }]
steps:
  - do: { request: { method: events/list } }
    as: listing
  - await: listing
    returns: { ok: $present }
  - offer: { eventTypes: [{ name: mail.received }, { name: mail.sent, delivery: [poll] }] }
  - do: { subscribe: { name: mail.sent } }
    as: subscription
  - expect: { method: events/poll, params: { name: mail.sent } }
    as: first
    until: subscription
    rule: events/list-is-current
  - reply: { result: { cursor: end } }
    to: first
  - await: subscription
    returns: { ok: $present }
    rule: events/list-is-current
