title: Subscribing returns, whichever HTTP status the first poll gets
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events], options: { eventsPollFloorMs: 5 } }
server: { eventTypes: [{ name: mail, delivery: [poll] }] }
steps:
  - { do: { subscribe: { name: mail } }, as: status-400 }
  - { expect: { method: events/poll }, as: status-400-poll, until: status-400 }
  - { do: { subscribe: { name: mail } }, as: status-401 }
  - { expect: { method: events/poll }, as: status-401-poll, until: status-401 }
  - { do: { subscribe: { name: mail } }, as: status-403 }
  - { expect: { method: events/poll }, as: status-403-poll, until: status-403 }
  - { do: { subscribe: { name: mail } }, as: status-404 }
  - { expect: { method: events/poll }, as: status-404-poll, until: status-404 }
  - { do: { subscribe: { name: mail } }, as: status-428 }
  - { expect: { method: events/poll }, as: status-428-poll, until: status-428 }
  - { do: { subscribe: { name: mail } }, as: status-429 }
  - { expect: { method: events/poll }, as: status-429-poll, until: status-429 }
  - { do: { subscribe: { name: mail } }, as: status-430 }
  - { expect: { method: events/poll }, as: status-430-poll, until: status-430 }
  - { do: { subscribe: { name: mail } }, as: status-499 }
  - { expect: { method: events/poll }, as: status-499-poll, until: status-499 }
  - { do: { subscribe: { name: mail } }, as: status-500 }
  - { expect: { method: events/poll }, as: status-500-poll, until: status-500 }
  - { do: { subscribe: { name: mail } }, as: status-503 }
  - { expect: { method: events/poll }, as: status-503-poll, until: status-503 }
  - { do: { subscribe: { name: mail } }, as: no-method }
  - { expect: { method: events/poll }, as: no-method-poll, until: no-method }
  # From here on, a poll gets an event at once.
  - { do: { subscribe: { name: mail } }, as: steady }
  - { expect: { method: events/poll }, as: steady-poll, until: steady }
  - reply:
      always: true
      result: { events: [&event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }], cursor: end }
    to: steady-poll
  - { await: steady, returns: { ok: $present } }
  - { reply: { status: 400 }, to: status-400-poll }
  - await: status-400
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/stays-usable
  - { reply: { status: 401 }, to: status-401-poll }
  - { await: status-401, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: { status: 403 }, to: status-403-poll }
  - { await: status-403, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: { status: 404 }, to: status-404-poll }
  - { await: status-404, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: { status: 428 }, to: status-428-poll }
  - { await: status-428, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: { status: 429 }, to: status-429-poll }
  - { await: status-429, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: { status: 430 }, to: status-430-poll }
  - { await: status-430, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: { status: 499 }, to: status-499-poll }
  - { await: status-499, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: { status: 500 }, to: status-500-poll }
  - { await: status-500, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: { status: 503 }, to: status-503-poll }
  - { await: status-503, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: { status: 404, error: { code: -32601, message: No such thing } }, to: no-method-poll }
  - { await: no-method, returns: *ends, rule: lifecycle/stays-usable }
