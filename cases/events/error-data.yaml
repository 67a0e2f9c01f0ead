title: Subscribing returns, whatever the data of an error is
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events], options: { eventsPollFloorMs: 5 } }
server: { eventTypes: [{ name: mail, delivery: [poll] }] }
steps:
  - { do: { subscribe: { name: mail } }, as: a-list }
  - { expect: { method: events/poll }, as: a-list-poll, until: a-list }
  - { do: { subscribe: { name: mail } }, as: a-string }
  - { expect: { method: events/poll }, as: a-string-poll, until: a-string }
  - { do: { subscribe: { name: mail } }, as: a-null }
  - { expect: { method: events/poll }, as: a-null-poll, until: a-null }
  - { do: { subscribe: { name: mail } }, as: a-number }
  - { expect: { method: events/poll }, as: a-number-poll, until: a-number }
  - { do: { subscribe: { name: mail } }, as: an-object }
  - { expect: { method: events/poll }, as: an-object-poll, until: an-object }
  # From here on, a poll gets an event at once.
  - { do: { subscribe: { name: mail } }, as: steady }
  - { expect: { method: events/poll }, as: steady-poll, until: steady }
  - reply:
      always: true
      result: { events: [&event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }], cursor: end }
    to: steady-poll
  - { await: steady, returns: { ok: $present } }
  - { reply: { error: { code: -32024, message: Forbidden, data: [a] } }, to: a-list-poll }
  - { await: a-list, returns: &ends { $either: [{ ok: $present }, { error: $present }] }, rule: lifecycle/stays-usable }
  - { reply: { error: { code: -32024, message: Forbidden, data: why } }, to: a-string-poll }
  - { await: a-string, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: { error: { code: -32024, message: Forbidden, data: null } }, to: a-null-poll }
  - { await: a-null, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: { error: { code: -32602, message: Invalid, data: 0 } }, to: a-number-poll }
  - { await: a-number, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: { error: { code: -32024, message: Forbidden, data: { reason: revoked } } }, to: an-object-poll }
  - { await: an-object, returns: *ends, rule: lifecycle/stays-usable }
