title: A stored cursor is not sent again once the server has answered with null
since: 3
revisions: 2026-07-28..
client: { extensions: [events] }
server:
  eventTypes: [{ name: mail.received, delivery: [poll] }]
steps:
  - do: { subscribe: { name: mail.received, cursor: stored } }
    as: subscription
  - expect: { method: events/poll }
    as: first
    until: subscription
  - reply: { result: { cursor: null, nextPollMs: 200 } }
    to: first
  - await: subscription
    returns: { ok: $present }
  - expect: { method: events/poll, params: { cursor: { $either: [null, $absent] } } }
    as: second
    rule: events/no-replay-from-null
  - reply: { result: { cursor: null } }
    to: second
