title: A client polls where the event type offers nothing else
since: 3
revisions: 2026-07-28..
client: { extensions: [events] }
server:
  eventTypes: [{ name: mail.received, delivery: [poll] }]
steps:
  - forbid: { method: events/stream }
    rule: events/uses-offered-delivery
  - do: { subscribe: { name: mail.received, arguments: { folder: inbox }, cursor: stored } }
    as: subscription
  - expect: { method: { $either: [events/poll, events/stream] }, params: { arguments: { $exactly: { folder: inbox } }, cursor: stored } }
    as: first
    until: subscription
    rule: events/sends-latest-cursor
  - reply: { result: { cursor: end } }
    to: first
  - await: subscription
