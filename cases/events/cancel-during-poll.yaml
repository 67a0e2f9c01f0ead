title: A poll that is open is cancelled with its subscription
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
  - { forbid: { method: events/poll }, rule: events/stops-when-cancelled }
  - do: { cancel: mail }
  - { expect: { event: closed }, optional: true }
  - { do: { event: mail }, as: mail-next }
  - { await: mail-next, returns: { error: $present }, rule: events/stops-when-cancelled }
  - pause: 50ms
  - { do: { use: { option: eventsProblems } }, as: problems }
  - { await: problems, returns: { ok: { problems: $present } }, rule: options/take-effect }
