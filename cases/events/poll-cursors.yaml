title: Each poll has the cursor of the result before it, even of an empty one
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
  - reply: { result: { cursor: "007", hasMore: true } }
    to: first
  - await: subscription
    returns: { ok: $present }
  - expect: { method: events/poll, params: { cursor: "007" } }
    as: second
    rule: events/sends-latest-cursor
  - reply: { result: { cursor: " é+/= ", nextPollMs: 200 } }
    to: second
  - expect: { method: events/poll, params: { cursor: " é+/= " } }
    as: third
    rule: events/sends-latest-cursor
  - reply: { result: { cursor: end } }
    to: third
