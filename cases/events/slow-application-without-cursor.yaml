title: An application that falls behind gets each event of a type that has no cursors
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events], options: { eventsOnDemand: true } }
server: { eventTypes: [{ name: mail, delivery: [poll] }] }
steps:
  - { do: { subscribe: { name: mail } }, as: below }
  - { expect: { method: events/poll }, as: below-poll, until: below }
  - reply:
      result:
        events:
          - $many: 999
            of: { <<: &event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }, eventId: "e{n}" }
        cursor: null
        hasMore: true
    to: below-poll
  - { expect: { method: events/poll }, as: below-again }
  - { reply: {}, to: below-again }
  - { await: below, returns: { ok: $present } }
  - { do: { use: { option: eventsOnDemand, with: 999 } }, as: all }
  - { await: all, returns: { ok: { last: { eventId: e999 } } }, rule: events/reach-application }
  - { do: { subscribe: { name: mail } }, as: cancelled }
  - { expect: { method: events/poll }, as: cancelled-poll, until: cancelled }
  - reply: { result: { events: [{ $many: 1000, of: { <<: *event, eventId: "e{n}" } }], cursor: null } }
    to: cancelled-poll
  - { await: cancelled, returns: { ok: $present } }
  - do: { cancel: cancelled }
  - { do: { use: { option: eventsOnDemand, with: 1 } }, as: nothing }
  - { await: nothing, returns: &ends { $either: [{ ok: $present }, { error: $present }] }, rule: options/take-effect }
  - { do: { subscribe: { name: mail } }, as: full }
  - { expect: { method: events/poll }, as: full-poll, until: full }
  - reply: { result: { events: [{ $many: 1000, of: { <<: *event, eventId: "e{n}" } }], cursor: null, hasMore: true } }
    to: full-poll
  - { await: full, returns: { ok: $present } }
  - { do: { use: { option: eventsOnDemand, with: 1000 } }, as: thousand }
  - { await: thousand, returns: { ok: { last: { eventId: e1000 } } }, rule: events/reach-application }
  - { expect: { method: events/poll }, as: resumed, since: full-poll }
  - { reply: { result: { events: [*event] } }, to: resumed }
  - { do: { use: { option: eventsOnDemand, with: 1 } }, as: later }
  - { await: later, returns: { ok: { last: { eventId: one } } }, rule: events/reach-application }
