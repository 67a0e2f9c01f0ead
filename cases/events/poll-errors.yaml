title: After an error for a later poll, the subscription goes on or the application is told of its end
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events], options: { eventsPollFloorMs: 5 } }
server: { eventTypes: [{ name: mail, delivery: [poll] }] }
steps:
  - { do: { subscribe: { name: mail } }, as: invalid }
  - { expect: { method: events/poll }, as: invalid-first, until: invalid }
  - { reply: &more { result: { cursor: start, hasMore: true, nextPollMs: 0 } }, to: invalid-first }
  - { expect: { method: events/poll }, as: invalid-poll }
  - { do: { subscribe: { name: mail } }, as: no-method }
  - { expect: { method: events/poll }, as: no-method-first, until: no-method }
  - { reply: *more, to: no-method-first }
  - { expect: { method: events/poll }, as: no-method-poll }
  - { do: { subscribe: { name: mail } }, as: exhausted }
  - { expect: { method: events/poll }, as: exhausted-first, until: exhausted }
  - { reply: *more, to: exhausted-first }
  - { expect: { method: events/poll }, as: exhausted-poll }
  - { do: { subscribe: { name: mail } }, as: unsupported }
  - { expect: { method: events/poll }, as: unsupported-first, until: unsupported }
  - { reply: *more, to: unsupported-first }
  - { expect: { method: events/poll }, as: unsupported-poll }
  - { do: { subscribe: { name: mail } }, as: other-reason }
  - { expect: { method: events/poll }, as: other-reason-first, until: other-reason }
  - { reply: *more, to: other-reason-first }
  - { expect: { method: events/poll }, as: other-reason-poll }
  - { do: { subscribe: { name: mail } }, as: callback }
  - { expect: { method: events/poll }, as: callback-first, until: callback }
  - { reply: *more, to: callback-first }
  - { expect: { method: events/poll }, as: callback-poll }
  - { do: { subscribe: { name: mail } }, as: internal }
  - { expect: { method: events/poll }, as: internal-first, until: internal }
  - { reply: *more, to: internal-first }
  - { expect: { method: events/poll }, as: internal-poll }
  - { do: { subscribe: { name: mail } }, as: verification }
  - { expect: { method: events/poll }, as: verification-first, until: verification }
  - { reply: *more, to: verification-first }
  - { expect: { method: events/poll }, as: verification-poll }
  - { do: { subscribe: { name: mail } }, as: forbidden }
  - { expect: { method: events/poll }, as: forbidden-first, until: forbidden }
  - { reply: *more, to: forbidden-first }
  - { expect: { method: events/poll }, as: forbidden-poll }
  - { do: { subscribe: { name: mail } }, as: not-found }
  - { expect: { method: events/poll }, as: not-found-first, until: not-found }
  - { reply: *more, to: not-found-first }
  - { expect: { method: events/poll }, as: not-found-poll }
  - { do: { subscribe: { name: mail } }, as: changed }
  - { expect: { method: events/poll }, as: changed-first, until: changed }
  - { reply: *more, to: changed-first }
  - { expect: { method: events/poll }, as: changed-poll }
  - { do: { subscribe: { name: mail } }, as: mismatch }
  - { expect: { method: events/poll }, as: mismatch-first, until: mismatch }
  - { reply: *more, to: mismatch-first }
  - { expect: { method: events/poll }, as: mismatch-poll }
  # From here on, a poll gets an event at once.
  - { do: { subscribe: { name: mail } }, as: steady }
  - { expect: { method: events/poll }, as: steady-poll, until: steady }
  - reply:
      always: true
      result: { events: [&event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }], cursor: end }
    to: steady-poll
  - { await: steady, returns: { ok: $present } }
  - { reply: { error: { code: -32602, message: Bad cursor } }, to: invalid-poll }
  - { do: { event: invalid }, as: invalid-next }
  - await: invalid-next
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: events/reach-application
  - { reply: { error: { code: -32601, message: No such method } }, to: no-method-poll }
  - { do: { event: no-method }, as: no-method-next }
  - { await: no-method-next, returns: *ends, rule: events/reach-application }
  - { reply: { error: { code: -32025, message: Too many, data: { limit: subscriptions } } }, to: exhausted-poll }
  - { do: { event: exhausted }, as: exhausted-next }
  - { await: exhausted-next, returns: *ends, rule: events/reach-application }
  - { reply: { error: { code: -32026, message: Unsupported } }, to: unsupported-poll }
  - { do: { event: unsupported }, as: unsupported-next }
  - { await: unsupported-next, returns: *ends, rule: events/reach-application }
  - { reply: { error: { code: -32026, message: Unsupported, data: { reason: other } } }, to: other-reason-poll }
  - { do: { event: other-reason }, as: other-reason-next }
  - { await: other-reason-next, returns: *ends, rule: events/reach-application }
  - { reply: { error: { code: -32027, message: Bad endpoint } }, to: callback-poll }
  - { do: { event: callback }, as: callback-next }
  - { await: callback-next, returns: *ends, rule: events/reach-application }
  - { reply: &broken { error: { code: -32603, message: The database is down } }, to: internal-poll }
  - { do: { event: internal }, as: internal-next }
  - { await: internal-next, returns: *ends, rule: events/reach-application }
  - { reply: { error: { code: -32025, message: Too many, data: { limit: verification } } }, to: verification-poll }
  - { do: { event: verification }, as: verification-next }
  - { await: verification-next, returns: *ends, rule: events/reach-application }
  - { reply: { error: { code: -32024, message: Forbidden, data: { reason: schema_changed } } }, to: forbidden-poll }
  - { do: { event: forbidden }, as: forbidden-next }
  - { await: forbidden-next, returns: *ends, rule: events/reach-application }
  - { reply: &missing { error: { code: -32023, message: Not found, data: { kind: event } } }, to: not-found-poll }
  - { do: { event: not-found }, as: not-found-next }
  - { await: not-found-next, returns: *ends, rule: events/reach-application }
  - reply: &changed { error: { code: -32026, message: The schema has changed, data: { reason: schema_changed } } }
    to: changed-poll
  - { do: { event: changed }, as: changed-next }
  - { await: changed-next, returns: *ends, rule: events/reach-application }
  - { reply: &mismatch { status: 400, error: { code: -32020, message: A header is missing } }, to: mismatch-poll }
  - { do: { event: mismatch }, as: mismatch-next }
  - { await: mismatch-next, returns: *ends, rule: events/reach-application }
