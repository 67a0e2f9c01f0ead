title: After a gap, polling goes on from the fresh cursor, and the application is told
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
  - reply: { result: { cursor: start, hasMore: true } }
    to: first
  - await: subscription
    returns: { ok: $present }
  - expect: { method: events/poll }
    as: second
  - reply: { result: { cursor: fresh, truncated: true, nextPollMs: 200 } }
    to: second
  - expect: { method: events/poll, params: { cursor: fresh } }
    as: third
    rule: events/keeps-cursor-after-gap
  - reply:
      result:
        events:
          - { eventId: one, name: mail.received, timestamp: "2026-01-02T03:04:05Z", data: {} }
        cursor: end
    to: third
  - do: { event: subscription }
    as: gap
  - await: gap
    returns: { ok: { gap: true } }
    rule: events/gap-reaches-application
