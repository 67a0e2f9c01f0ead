title: The events of a poll reach the application in order
since: 3
revisions: 2026-07-28..
probe: events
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
  - expect: { method: events/poll, params: { cursor: start } }
    as: second
    rule: events/sends-latest-cursor
  - reply:
      result:
        events:
          - { eventId: one, name: mail.received, timestamp: "2026-01-02T03:04:05Z", data: { subject: naïve 世界, size: 0, seen: false, folder: null, to: [] } }
          - { eventId: two, name: mail.received, timestamp: "2026-01-02T03:04:05Z", data: {} }
        cursor: end
    to: second
  - do: { event: subscription }
    as: one
  - await: one
    returns: { ok: { eventId: one, name: mail.received, data: { $exactly: { subject: naïve 世界, size: 0, seen: false, folder: null, to: [] } } } }
    rule: events/reach-application
  - do: { event: subscription }
    as: two
  - await: two
    returns: { ok: { eventId: two } }
    rule: events/reach-application
