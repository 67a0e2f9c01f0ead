title: Subscribing returns, whichever error the first poll gets
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events], options: { eventsPollFloorMs: 5 } }
server: { eventTypes: [{ name: mail, delivery: [poll] }] }
steps:
  - { do: { subscribe: { name: mail } }, as: invalid }
  - { expect: { method: events/poll }, as: invalid-poll, until: invalid }
  - { do: { subscribe: { name: mail } }, as: no-method }
  - { expect: { method: events/poll }, as: no-method-poll, until: no-method }
  - { do: { subscribe: { name: mail } }, as: not-found }
  - { expect: { method: events/poll }, as: not-found-poll, until: not-found }
  - { do: { subscribe: { name: mail } }, as: forbidden }
  - { expect: { method: events/poll }, as: forbidden-poll, until: forbidden }
  - { do: { subscribe: { name: mail } }, as: exhausted }
  - { expect: { method: events/poll }, as: exhausted-poll, until: exhausted }
  - { do: { subscribe: { name: mail } }, as: exhausted-bare }
  - { expect: { method: events/poll }, as: exhausted-bare-poll, until: exhausted-bare }
  - { do: { subscribe: { name: mail } }, as: unsupported }
  - { expect: { method: events/poll }, as: unsupported-poll, until: unsupported }
  - { do: { subscribe: { name: mail } }, as: unsupported-other }
  - { expect: { method: events/poll }, as: unsupported-other-poll, until: unsupported-other }
  - { do: { subscribe: { name: mail } }, as: callback }
  - { expect: { method: events/poll }, as: callback-poll, until: callback }
  - { do: { subscribe: { name: mail } }, as: changed }
  - { expect: { method: events/poll }, as: changed-poll, until: changed }
  - { do: { subscribe: { name: mail } }, as: own-code }
  - { expect: { method: events/poll }, as: own-code-poll, until: own-code }
  - { do: { subscribe: { name: mail } }, as: verification }
  - { expect: { method: events/poll }, as: verification-poll, until: verification }
  - { do: { subscribe: { name: mail } }, as: other-limit }
  - { expect: { method: events/poll }, as: other-limit-poll, until: other-limit }
  - { do: { subscribe: { name: mail } }, as: mismatch }
  - { expect: { method: events/poll }, as: mismatch-poll, until: mismatch }
  # From here on, a poll gets an event at once.
  - { do: { subscribe: { name: mail } }, as: steady }
  - { expect: { method: events/poll }, as: steady-poll, until: steady }
  - reply:
      always: true
      result: { events: [&event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }], cursor: end }
    to: steady-poll
  - { await: steady, returns: { ok: $present } }
  - { reply: { error: { code: -32602, message: Bad arguments, data: { field: folder } } }, to: invalid-poll }
  - { await: invalid, returns: &ends { $either: [{ ok: $present }, { error: $present }] }, rule: lifecycle/stays-usable }
  - { reply: { error: { code: -32601, message: No such method } }, to: no-method-poll }
  - { await: no-method, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: &missing { error: { code: -32023, message: Not found, data: { kind: event } } }, to: not-found-poll }
  - { await: not-found, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: { error: { code: -32024, message: Forbidden } }, to: forbidden-poll }
  - { await: forbidden, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: { error: { code: -32025, message: Too many, data: { limit: subscriptions } } }, to: exhausted-poll }
  - { await: exhausted, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: { error: { code: -32025, message: Too many } }, to: exhausted-bare-poll }
  - { await: exhausted-bare, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: { error: { code: -32026, message: Unsupported } }, to: unsupported-poll }
  - { await: unsupported, returns: *ends, rule: lifecycle/stays-usable }
  - reply: { error: { code: -32026, message: Unsupported, data: { feature: filter, reason: other } } }
    to: unsupported-other-poll
  - { await: unsupported-other, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: { error: { code: -32027, message: Bad endpoint } }, to: callback-poll }
  - { await: callback, returns: *ends, rule: lifecycle/stays-usable }
  - reply: &changed { error: { code: -32026, message: The schema has changed, data: { reason: schema_changed } } }
    to: changed-poll
  - { await: changed, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: { error: { code: 7, message: Busy } }, to: own-code-poll }
  - { await: own-code, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: { error: { code: -32025, message: Too many, data: { limit: verification } } }, to: verification-poll }
  - { await: verification, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: { error: { code: -32024, message: Forbidden, data: { limit: verification } } }, to: other-limit-poll }
  - { await: other-limit, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: &mismatch { status: 400, error: { code: -32020, message: A header is missing } }, to: mismatch-poll }
  - { await: mismatch, returns: *ends, rule: lifecycle/stays-usable }
