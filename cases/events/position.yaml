title: The cursor of a subscription can be read while the application works on an event
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events], options: { eventsOnDemand: true } }
server: { eventTypes: [{ name: mail, delivery: [poll] }] }
steps:
  - { do: { subscribe: { name: mail } }, as: mail }
  - { expect: { method: events/poll }, as: mail-first, until: mail }
  - { reply: &more { result: { cursor: start, hasMore: true, nextPollMs: 0 } }, to: mail-first }
  - { expect: { method: events/poll }, as: mail-poll }
  - { do: { use: { option: eventsOnDemand, with: 0 } }, as: idle }
  - { await: idle, returns: { ok: $present }, rule: options/take-effect }
  - { do: { use: { option: eventsOnDemand, with: 1 } }, as: waiting }
  - { do: { use: { option: eventsOnDemand, with: 0 } }, as: still-idle }
  - { await: still-idle, returns: { ok: $present }, rule: options/take-effect }
  - reply:
      result:
        events: [&event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }]
        cursor: a
        hasMore: true
    to: mail-poll
  - { expect: { method: events/poll }, as: third }
  - { await: waiting, returns: { ok: { last: { eventId: one } } }, rule: events/reach-application }
  - { do: { use: { option: eventsOnDemand, with: 0 } }, as: working }
  - { await: working, returns: { ok: $present }, rule: options/take-effect }
  - { reply: { result: { events: [{ <<: *event, eventId: two }], cursor: b, hasMore: true } }, to: third }
  - { expect: { method: events/poll }, as: fourth }
  - { do: { use: { option: eventsOnDemand, with: 1 } }, as: two }
  - { await: two, returns: { ok: { last: { eventId: two } } }, rule: events/reach-application }
  - { reply: { result: { cursor: c, hasMore: true } }, to: fourth }
  - { expect: { method: events/poll }, as: fifth }
  - { do: { use: { option: eventsOnDemand, with: 0 } }, as: working-again }
  - { await: working-again, returns: { ok: $present }, rule: options/take-effect }
  - { do: { use: { option: eventsOnDemand, with: 1 } }, as: last }
  - { do: { use: { option: eventsOnDemand, with: 0 } }, as: done }
  - { await: done, returns: { ok: $present }, rule: options/take-effect }
  - { reply: { result: { cursor: d, hasMore: true } }, to: fifth }
  - { expect: { method: events/poll }, as: sixth }
  - { do: { use: { option: eventsOnDemand, with: 0 } }, as: quiet }
  - { await: quiet, returns: { ok: $present }, rule: options/take-effect }
  - do: { cancel: mail }
  - { await: last, returns: { error: $present }, rule: events/stops-when-cancelled }
