title: Subscribing with a stale cursor returns although the listing that follows fails
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events], options: { eventsPollFloorMs: 5, eventsProblems: true } }
server: { eventTypes: [{ name: mail, delivery: [poll] }], hold: [events/list, events/list, events/list] }
steps:
  - { do: { request: { method: events/list } }, as: listing }
  - { expect: { method: events/list }, as: first-list, until: listing }
  - { reply: {}, to: first-list }
  - { await: listing, returns: { ok: $present } }
  - { do: { subscribe: { name: mail, cursor: old } }, as: forbidden }
  - { expect: { method: events/poll }, as: forbidden-poll, until: forbidden }
  - { do: { subscribe: { name: mail, cursor: old } }, as: down }
  - { expect: { method: events/poll }, as: down-poll, until: down }
  - reply: &changed { error: { code: -32026, message: The schema has changed, data: { reason: schema_changed } } }
    to: forbidden-poll
  - { expect: { method: events/list }, as: forbidden-list, optional: true }
  - { reply: { error: { code: -32024, message: Forbidden } }, to: forbidden-list }
  - await: forbidden
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/stays-usable
  - { reply: *changed, to: down-poll }
  - { expect: { method: events/list }, as: down-list, optional: true }
  - { reply: &broken { error: { code: -32603, message: The database is down } }, to: down-list }
  - { expect: { method: events/poll }, as: anew, optional: true }
  - reply:
      result:
        events: [&event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }]
        cursor: fresh
    to: anew
  - { await: down, returns: { ok: $present } }
  - { do: { event: down }, as: down-next }
  - { await: down-next, returns: *ends, rule: events/reach-application }
  - { do: { use: { option: eventsProblems } }, as: problems }
  - { await: problems, returns: { ok: { problems: $present } }, rule: options/take-effect }
