title: A backlog is drained without waiting for nextPollMs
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
  - reply: { result: { cursor: start, nextPollMs: 200 } }
    to: first
  - await: subscription
    returns: { ok: $present }
  - expect: { method: events/poll }
    as: second
  - reply:
      result:
        events:
          - { eventId: one, name: mail.received, timestamp: "2026-01-02T03:04:05Z", data: {} }
        cursor: middle
        hasMore: true
    to: second
  - expect: { method: events/poll }
    as: third
    rule: events/polls-at-once-for-more
  - reply: { result: { cursor: end } }
    to: third
