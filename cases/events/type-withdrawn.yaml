title: A subscription whose event type or mode has gone hangs nothing
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events], options: { eventsPollFloorMs: 5 } }
server:
  eventTypes:
    - { name: removed, delivery: [poll] }
    - { name: pushed, delivery: [poll] }
    - { name: changed, delivery: [poll] }
    - { name: kept, delivery: [poll] }
steps:
  - { do: { subscribe: { name: removed } }, as: removed }
  - { expect: { method: events/poll }, as: removed-first, until: removed }
  - { reply: &more { result: { cursor: start, hasMore: true, nextPollMs: 0 } }, to: removed-first }
  - { expect: { method: events/poll }, as: removed-poll }
  - { do: { subscribe: { name: pushed } }, as: pushed }
  - { expect: { method: events/poll }, as: pushed-first, until: pushed }
  - { reply: *more, to: pushed-first }
  - { expect: { method: events/poll }, as: pushed-poll }
  - { do: { subscribe: { name: changed } }, as: changed }
  - { expect: { method: events/poll }, as: changed-first, until: changed }
  - { reply: *more, to: changed-first }
  - { expect: { method: events/poll }, as: changed-poll }
  - { do: { subscribe: { name: kept } }, as: kept }
  - { expect: { method: events/poll }, as: kept-first, until: kept }
  - { reply: *more, to: kept-first }
  - { expect: { method: events/poll }, as: kept-poll }
  # From here on, a poll gets an event at once.
  - { do: { subscribe: { name: kept } }, as: steady }
  - { expect: { method: events/poll }, as: steady-poll, until: steady }
  - reply:
      always: true
      result: { events: [&event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }], cursor: end }
    to: steady-poll
  - { await: steady, returns: { ok: $present } }
  - offer: { eventTypes: [{ name: pushed, delivery: [push] }, { name: kept, delivery: [push, poll] }] }
  - { reply: &missing { error: { code: -32023, message: Not found, data: { kind: event } } }, to: removed-poll }
  - { do: { event: removed }, as: removed-next }
  - await: removed-next
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: events/reach-application
  - { reply: *missing, to: pushed-poll }
  - { do: { event: pushed }, as: pushed-next }
  - { await: pushed-next, returns: *ends, rule: events/reach-application }
  - reply: &changed { error: { code: -32026, message: The schema has changed, data: { reason: schema_changed } } }
    to: changed-poll
  - { do: { event: changed }, as: changed-next }
  - { await: changed-next, returns: *ends, rule: events/reach-application }
  - { reply: *missing, to: kept-poll }
  - { do: { event: kept }, as: kept-next }
  - { await: kept-next, returns: *ends, rule: events/reach-application }
