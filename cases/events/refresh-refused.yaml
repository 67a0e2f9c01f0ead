title: Subscriptions hang nothing when a refresh is refused for its scope
since: 3
revisions: 2026-07-28..
transports: [http]
after: [refresh]
ends: true
auth: { refresh: { error: invalid_scope } }
client: { extensions: [events], options: { eventsProblems: true } }
server: { eventTypes: [{ name: mail, delivery: [poll] }, { name: both, delivery: [poll, push] }] }
steps:
  - reach: result
  - { do: { subscribe: { name: mail } }, as: mail }
  - { expect: { method: events/poll }, as: mail-poll, until: mail }
  # From here on, a poll gets an event at once.
  - { do: { subscribe: { name: mail } }, as: steady }
  - { expect: { method: events/poll }, as: steady-poll, until: steady }
  - reply:
      always: true
      result: { events: [&event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }], cursor: end }
    to: steady-poll
  - { await: steady, returns: { ok: $present } }
  # From here on, a stream is refused at once, so the error shows whether the client has asked again.
  - { do: { subscribe: { name: both } }, as: last-stream }
  - { expect: { method: events/stream }, as: last-stream-stream, until: last-stream }
  - { reply: { always: true, error: { code: -32024, message: Asked again } }, to: last-stream-stream }
  - await: last-stream
  - disrupt: expire-tokens
  - { reply: { result: { cursor: start, hasMore: true } }, to: mail-poll }
  - { await: mail, returns: { ok: $present } }
  - { do: { event: mail }, as: mail-next }
  - await: mail-next
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: events/reach-application
  - { do: { subscribe: { name: both } }, as: late }
  - { await: late, returns: *ends, rule: lifecycle/stays-usable }
