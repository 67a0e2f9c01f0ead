title: Events that wait for the application are still given to it after the subscription has ended
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events], options: { eventsOnDemand: true } }
server: { eventTypes: [{ name: mail, delivery: [poll] }] }
steps:
  - { do: { subscribe: { name: mail } }, as: mail }
  - { expect: { method: events/poll }, as: mail-poll, until: mail }
  - reply:
      result:
        events: [&event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }]
        cursor: a
        hasMore: true
    to: mail-poll
  - { expect: { method: events/poll }, as: second }
  - { reply: { result: { cursor: b, hasMore: true } }, to: second }
  - { expect: { method: events/poll }, as: third }
  - { reply: { result: { events: [{ <<: *event, eventId: two }], cursor: c, hasMore: true } }, to: third }
  - { expect: { method: events/poll }, as: fourth }
  - { reply: { result: { cursor: d, hasMore: true } }, to: fourth }
  - { expect: { method: events/poll }, as: fifth }
  - { reply: { error: { code: -32024, message: Forbidden } }, to: fifth }
  - pause: 50ms
  - { do: { use: { option: eventsOnDemand, with: 0 } }, as: before }
  - { await: before, returns: { ok: $present }, rule: options/take-effect }
  - { do: { use: { option: eventsOnDemand, with: 1 } }, as: one }
  - { await: one, returns: { ok: { last: { eventId: one } } }, rule: events/reach-application }
  - { do: { use: { option: eventsOnDemand, with: 1 } }, as: two }
  - { await: two, returns: { ok: { last: { eventId: two } } }, rule: events/reach-application }
  - { do: { use: { option: eventsOnDemand, with: 1 } }, as: ending }
  - { await: ending, returns: { error: $present }, rule: options/take-effect }
  - { do: { use: { option: eventsOnDemand, with: 0 } }, as: after }
  - { await: after, returns: { ok: $present }, rule: options/take-effect }
  - { do: { use: { option: eventsOnDemand, with: 1 } }, as: past-the-end }
  - { await: past-the-end, returns: { error: $present }, rule: options/take-effect }
