title: Subscribing returns when its stream is refused and polls are offered too
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events], options: { eventsProblems: true } }
server: { eventTypes: [{ name: mail, delivery: [poll, push] }, { name: polled, delivery: [poll] }] }
steps:
  - { do: { subscribe: { name: mail } }, as: forbidden }
  - { expect: { method: events/stream }, as: forbidden-stream, until: forbidden }
  - { do: { subscribe: { name: mail } }, as: no-method }
  - { expect: { method: events/stream }, as: no-method-stream, until: no-method }
  - { do: { subscribe: { name: mail } }, as: status-403 }
  - { expect: { method: events/stream }, as: status-403-stream, until: status-403 }
  - { do: { subscribe: { name: mail } }, as: result }
  - { expect: { method: events/stream }, as: result-stream, until: result }
  # From here on, a poll gets an event at once.
  - { do: { subscribe: { name: polled } }, as: steady }
  - { expect: { method: events/poll }, as: steady-poll, until: steady }
  - reply:
      always: true
      result: { events: [&event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }], cursor: end }
    to: steady-poll
  - { await: steady, returns: { ok: $present } }
  # From here on, a stream is refused at once, so the error shows whether the client has asked again.
  - { do: { subscribe: { name: mail } }, as: last-stream }
  - { expect: { method: events/stream }, as: last-stream-stream, until: last-stream }
  - { reply: { always: true, error: { code: -32024, message: Asked again } }, to: last-stream-stream }
  - await: last-stream
  - { reply: { error: { code: -32024, message: Forbidden } }, to: forbidden-stream }
  - await: forbidden
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/stays-usable
  - { reply: { error: { code: -32601, message: No such method } }, to: no-method-stream }
  - { await: no-method, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: { status: 403 }, to: status-403-stream }
  - { await: status-403, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: {}, to: result-stream }
  - { await: result, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { use: { option: eventsProblems } }, as: problems }
  - { await: problems, returns: { ok: { problems: $present } }, rule: options/take-effect }
