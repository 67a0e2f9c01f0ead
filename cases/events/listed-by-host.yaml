title: A host that lists event types goes on working
since: 3
revisions: 2026-07-28..
probe: events
client: { model: true, extensions: [events] }
server:
  eventTypes: [{ name: mail.received, delivery: [poll, push] }]
steps:
  - do: connect
    as: connecting
  - do: call
    as: call
  - reply: {}
  - expect: { method: events/list }
    since: connecting
    until: call
  - await: call
    returns: { ok: $present }
