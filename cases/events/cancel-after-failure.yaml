title: A subscription that waits to repeat a failed poll can be cancelled
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events], options: { eventsPollFloorMs: 5 } }
server: { eventTypes: [{ name: mail, delivery: [poll] }] }
steps:
  - { do: { subscribe: { name: mail } }, as: mail }
  - { expect: { method: events/poll }, as: mail-poll, until: mail }
  - { reply: { result: { cursor: start, hasMore: true, nextPollMs: 600000 } }, to: mail-poll }
  - { expect: { method: events/poll }, as: failing }
  # From here on, a poll is refused at once, so the error shows whether the client has asked again.
  - { do: { subscribe: { name: mail } }, as: last-poll }
  - { expect: { method: events/poll }, as: last-poll-poll, until: last-poll }
  - { reply: { always: true, error: { code: -32024, message: Asked again } }, to: last-poll-poll }
  - await: last-poll
  - { reply: &broken { error: { code: -32603, message: The database is down } }, to: failing }
  - pause: 100ms
  - do: { cancel: mail }
  - { do: { event: mail }, as: mail-next }
  - { await: mail-next, returns: { error: $present }, rule: events/stops-when-cancelled }
