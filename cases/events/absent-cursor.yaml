title: A result without a cursor is taken, and polling goes on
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
  - reply: { result: { cursor: $absent, nextPollMs: 200 } }
    to: first
  - await: subscription
    returns: { ok: $present }
    rule: events/absent-cursor-is-null
  - expect: { method: events/poll, params: { cursor: { $either: [null, $absent] } } }
    as: second
    rule: events/absent-cursor-is-null
  - reply:
      result:
        events:
          - { eventId: one, name: mail.received, timestamp: "2026-01-02T03:04:05Z", data: {} }
        cursor: $absent
    to: second
  - do: { event: subscription }
    as: one
  - await: one
    returns: { ok: { eventId: one } }
    rule: events/absent-cursor-is-null
