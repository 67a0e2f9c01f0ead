title: A client that goes on after a change of schema delivers the events that follow
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events], options: { eventsPollFloorMs: 5 } }
server: { eventTypes: [{ name: mail, delivery: [poll] }] }
steps:
  - { do: { subscribe: { name: mail } }, as: mail }
  - { expect: { method: events/poll }, as: mail-first, until: mail }
  - { reply: &more { result: { cursor: start, hasMore: true, nextPollMs: 0 } }, to: mail-first }
  - { expect: { method: events/poll }, as: mail-poll }
  - reply: &changed { error: { code: -32026, message: The schema has changed, data: { reason: schema_changed } } }
    to: mail-poll
  - { expect: { method: events/list }, as: listing, optional: true }
  - { expect: { method: events/poll }, as: once, optional: true }
  - { reply: { result: { cursor: later, hasMore: true, nextPollMs: 0 } }, to: once }
  - { expect: { method: events/poll }, as: after-success, optional: true }
  - { reply: *changed, to: after-success }
  - { expect: { method: events/poll }, as: once-more, optional: true }
  - { reply: *changed, to: once-more }
  - { expect: { method: events/poll }, as: twice, optional: true }
  - reply:
      result:
        events: [&event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }]
        cursor: fresh
        hasMore: true
        nextPollMs: 0
    to: twice
  - { expect: { method: events/poll }, as: fresh, optional: true }
  - { reply: { result: { events: [{ <<: *event, eventId: two }], cursor: end } }, to: fresh }
  - { do: { event: mail }, as: first-item }
  - await: first-item
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: events/reach-application
  - { do: { event: mail }, as: second-item }
  - { await: second-item, returns: *ends, rule: events/reach-application }
  - { do: { event: mail }, as: third-item }
  - pause: 20ms
  - do: { cancel: mail }
  - { await: third-item, returns: *ends, rule: events/stops-when-cancelled }
