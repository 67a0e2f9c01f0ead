title: An event type that is listed, but is not found by two polls in a row, hangs nothing
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events], options: { eventsPollFloorMs: 5, eventsProblems: true } }
server: { eventTypes: [{ name: mail, delivery: [poll] }] }
steps:
  - { do: { subscribe: { name: mail } }, as: mail }
  - { expect: { method: events/poll }, as: mail-first, until: mail }
  - { reply: &more { result: { cursor: start, hasMore: true, nextPollMs: 0 } }, to: mail-first }
  - { expect: { method: events/poll }, as: mail-poll }
  - { reply: &missing { error: { code: -32023, message: Not found, data: { kind: event } } }, to: mail-poll }
  - { expect: { method: events/list }, as: listing, optional: true }
  - { expect: { method: events/poll }, as: repeated, optional: true }
  - { do: { use: { option: eventsProblems } }, as: problems }
  - { await: problems, returns: { ok: { problems: $present } }, rule: options/take-effect }
  - { reply: { result: { cursor: later, hasMore: true, nextPollMs: 0 } }, to: repeated }
  - { expect: { method: events/poll }, as: after-success, optional: true }
  - { reply: *missing, to: after-success }
  - { expect: { method: events/poll }, as: twice, optional: true }
  # From here on, a poll gets an event at once.
  - { do: { subscribe: { name: mail } }, as: steady }
  - { expect: { method: events/poll }, as: steady-poll, until: steady }
  - reply:
      always: true
      result: { events: [&event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }], cursor: end }
    to: steady-poll
  - { await: steady, returns: { ok: $present } }
  - { reply: *missing, to: twice }
  - { do: { event: mail }, as: mail-next }
  - await: mail-next
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: events/reach-application
