title: A gap is told again once a page without one has come between
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events], options: { eventsPollFloorMs: 5, eventsOnDemand: true } }
server: { eventTypes: [{ name: mail, delivery: [poll] }] }
steps:
  - { do: { subscribe: { name: mail, cursor: old } }, as: mail }
  - { expect: { method: events/poll }, as: mail-poll, until: mail }
  - reply:
      result:
        events: [&event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }]
        cursor: a
        truncated: true
        hasMore: true
    to: mail-poll
  - { expect: { method: events/poll }, as: second }
  - reply: { result: { events: [{ <<: *event, eventId: two }], cursor: b, truncated: true, hasMore: true } }
    to: second
  - { expect: { method: events/poll }, as: third }
  - reply: { result: { events: [{ <<: *event, eventId: three }], cursor: c, truncated: false, hasMore: true } }
    to: third
  - { expect: { method: events/poll }, as: fourth }
  - reply: { result: { events: [{ <<: *event, eventId: four }], cursor: d, truncated: true, nextPollMs: $absent } }
    to: fourth
  - { expect: { method: events/poll }, as: fifth }
  - reply: { result: { events: [{ <<: *event, eventId: five }], cursor: e, truncated: true, hasMore: true } }
    to: fifth
  - { expect: { method: events/poll }, as: sixth }
  - { reply: { result: { events: [{ <<: *event, eventId: six }], cursor: f, hasMore: true } }, to: sixth }
  - { expect: { method: events/poll }, as: seventh }
  - { reply: { result: { events: [{ <<: *event, eventId: seven }], cursor: null, truncated: true } }, to: seventh }
  - { do: { use: { option: eventsOnDemand, with: 7 } }, as: all }
  - { await: all, returns: { ok: { last: { eventId: seven } } }, rule: events/reach-application }
  - { do: { event: mail }, as: first-gap }
  - { await: first-gap, returns: { ok: { gap: true } }, rule: events/gap-reaches-application }
  - { do: { event: mail }, as: second-gap }
  - { await: second-gap, returns: { ok: { gap: true } }, rule: events/gap-reaches-application }
