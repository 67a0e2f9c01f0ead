title: A poll that is repeated after a failure has the same cursor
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
  - forbid: { method: events/poll, params: { cursor: { $not: { $either: [start, later] } } } }
    rule: events/sends-latest-cursor
  - { reply: &broken { error: { code: -32603, message: The database is down } }, to: mail-poll }
  - { expect: { method: events/poll }, as: after-error, optional: true }
  - { do: { use: { option: eventsProblems } }, as: first-problems }
  - { await: first-problems, returns: { ok: { problems: $present } }, rule: options/take-effect }
  - { reply: { status: 503 }, to: after-error }
  - { expect: { method: events/poll }, as: after-status, optional: true }
  - { do: { use: { option: eventsProblems } }, as: problems }
  - { await: problems, returns: { ok: { problems: $present } }, rule: options/take-effect }
  - reply:
      result:
        events: [&event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }]
        cursor: later
        hasMore: true
        nextPollMs: 0
    to: after-status
  - { expect: { method: events/poll }, as: after-success, optional: true }
  - { reply: *broken, to: after-success }
  - { expect: { method: events/poll }, as: last, optional: true }
  - { reply: {}, to: last }
  - { do: { event: mail }, as: mail-next }
  - { await: mail-next, returns: { ok: { eventId: one } }, rule: events/reach-application }
