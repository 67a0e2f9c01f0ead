title: An application that falls a thousand events behind still gets each one
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events], options: { eventsOnDemand: true } }
server: { eventTypes: [{ name: mail, delivery: [poll] }] }
steps:
  - { do: { subscribe: { name: mail } }, as: mail }
  - { expect: { method: events/poll }, as: mail-poll, until: mail }
  - { do: { subscribe: { name: mail } }, as: steady }
  - { expect: { method: events/poll }, as: steady-poll, until: steady }
  - reply:
      always: true
      result:
        events: [&event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }]
        cursor: end
        truncated: true
    to: steady-poll
  - { await: steady, returns: { ok: $present } }
  - reply: { result: { events: [{ $many: 1000, of: { <<: *event, eventId: "e{n}" } }], cursor: a, hasMore: true } }
    to: mail-poll
  - { await: mail, returns: { ok: $present } }
  - pause: 50ms
  - { do: { use: { option: eventsOnDemand, with: 499 } }, as: most }
  - { await: most, returns: { ok: { last: { eventId: e499 } } }, rule: events/reach-application }
  - pause: 50ms
  - { do: { use: { option: eventsOnDemand, with: 1 } }, as: half }
  - { await: half, returns: { ok: { last: { eventId: e500 } } }, rule: events/reach-application }
  - { do: { event: mail }, as: gap }
  - { await: gap, returns: { ok: { gap: true } }, rule: events/gap-reaches-application }
  - { do: { use: { option: eventsOnDemand, with: 500 } }, as: rest }
  - { await: rest, returns: { ok: { last: { eventId: e1000 } } }, rule: events/reach-application }
  - { do: { use: { option: eventsOnDemand, with: 1 } }, as: later }
  - { await: later, returns: { ok: { last: { eventId: one } } }, rule: events/reach-application }
