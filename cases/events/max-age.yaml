title: The application's limit on the age of events goes with a cursor that it resumes from
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events], options: { eventsMaxAgeMs: 3600000 } }
server: { eventTypes: [{ name: mail, delivery: [poll] }, { name: pushed, delivery: [push] }] }
steps:
  # From here on, a poll gets an event at once.
  - { do: { subscribe: { name: mail } }, as: steady }
  - { expect: { method: events/poll }, as: steady-poll, until: steady }
  - reply:
      always: true
      result: { events: [&event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }], cursor: end }
    to: steady-poll
  - { await: steady, returns: { ok: $present } }
  # From here on, a stream is refused at once, so the error shows whether the client has asked again.
  - { do: { subscribe: { name: pushed } }, as: last-stream }
  - { expect: { method: events/stream }, as: last-stream-stream, until: last-stream }
  - { reply: { always: true, error: { code: -32024, message: Asked again } }, to: last-stream-stream }
  - await: last-stream
  - forbid:
      method: { $either: [events/poll, events/stream] }
      params: { cursor: saved, maxAgeMs: { $either: [$absent, null, 0] } }
    rule: options/take-effect
  - { do: { subscribe: { name: mail, cursor: saved } }, as: polled }
  - { await: polled, returns: { ok: $present } }
  - { do: { subscribe: { name: pushed, cursor: saved } }, as: pushed }
  - { await: pushed, returns: &ends { $either: [{ ok: $present }, { error: $present }] }, rule: lifecycle/stays-usable }
