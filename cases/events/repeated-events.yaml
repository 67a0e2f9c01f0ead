title: Events that come again, soon or after a thousand others, hold up no new one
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
        events:
          - &event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }
          - *event
          - { <<: *event, eventId: two }
        cursor: a
        hasMore: true
    to: mail-poll
  - { await: mail, returns: { ok: $present } }
  - { expect: { method: events/poll, params: { cursor: a } }, as: second, since: mail-poll }
  - { do: { use: { option: eventsOnDemand, with: 2 } }, as: soon }
  - { await: soon, returns: { ok: $present }, rule: options/take-effect }
  - reply:
      result:
        events:
          - { $many: 998, of: { <<: *event, eventId: "e{n}" } }
          - *event
          - { <<: *event, eventId: three }
          - { <<: *event, eventId: two }
          - *event
          - { <<: *event, eventId: four }
        cursor: b
    to: second
  - { do: { use: { option: eventsOnDemand, with: 999 } }, as: thousand }
  - { await: thousand, returns: { ok: $present }, rule: options/take-effect }
  - { do: { use: { option: eventsOnDemand, with: 1 } }, as: after-thousand }
  - { await: after-thousand, returns: { ok: $present }, rule: options/take-effect }
