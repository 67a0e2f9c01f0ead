title: If subscribing succeeds although the first poll has failed, the events still come
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events], options: { eventsPollFloorMs: 5, eventsProblems: true } }
server: { eventTypes: [{ name: mail, delivery: [poll] }] }
steps:
  - { do: { subscribe: { name: mail } }, as: now }
  - { expect: { method: events/poll }, as: now-poll, until: now }
  - { do: { subscribe: { name: mail, cursor: saved } }, as: resumed }
  - { expect: { method: events/poll }, as: resumed-poll, until: resumed }
  # From here on, a poll gets an event at once.
  - { do: { subscribe: { name: mail } }, as: steady }
  - { expect: { method: events/poll }, as: steady-poll, until: steady }
  - reply:
      always: true
      result: { events: [&event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }], cursor: end }
    to: steady-poll
  - { await: steady, returns: { ok: $present } }
  - { reply: &broken { error: { code: -32603, message: The database is down } }, to: now-poll }
  - { await: now, returns: { ok: $present }, optional: true }
  - { do: { event: now }, as: now-next }
  - await: now-next
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: events/reach-application
  - { do: { use: { option: eventsProblems } }, as: first-problems }
  - { await: first-problems, returns: { ok: { problems: $present } }, rule: options/take-effect }
  - { reply: { status: 503 }, to: resumed-poll }
  - { await: resumed, returns: { ok: $present }, optional: true }
  - { do: { event: resumed }, as: resumed-next }
  - { await: resumed-next, returns: *ends, rule: events/reach-application }
  - { do: { use: { option: eventsProblems } }, as: problems }
  - { await: problems, returns: { ok: { problems: $present } }, rule: options/take-effect }
