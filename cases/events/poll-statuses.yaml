title: After an HTTP error for a later poll, the subscription goes on or the application is told of its end
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events], options: { eventsPollFloorMs: 5 } }
server: { eventTypes: [{ name: mail, delivery: [poll] }] }
steps:
  - { do: { subscribe: { name: mail } }, as: no-method }
  - { expect: { method: events/poll }, as: no-method-first, until: no-method }
  - { reply: &more { result: { cursor: start, hasMore: true, nextPollMs: 0 } }, to: no-method-first }
  - { expect: { method: events/poll }, as: no-method-poll }
  - { do: { subscribe: { name: mail } }, as: other-code }
  - { expect: { method: events/poll }, as: other-code-first, until: other-code }
  - { reply: *more, to: other-code-first }
  - { expect: { method: events/poll }, as: other-code-poll }
  - { do: { subscribe: { name: mail } }, as: other-status }
  - { expect: { method: events/poll }, as: other-status-first, until: other-status }
  - { reply: *more, to: other-status-first }
  - { expect: { method: events/poll }, as: other-status-poll }
  - { do: { subscribe: { name: mail } }, as: text }
  - { expect: { method: events/poll }, as: text-first, until: text }
  - { reply: *more, to: text-first }
  - { expect: { method: events/poll }, as: text-poll }
  - { do: { subscribe: { name: mail } }, as: other-json }
  - { expect: { method: events/poll }, as: other-json-first, until: other-json }
  - { reply: *more, to: other-json-first }
  - { expect: { method: events/poll }, as: other-json-poll }
  - { do: { subscribe: { name: mail } }, as: status-401 }
  - { expect: { method: events/poll }, as: status-401-first, until: status-401 }
  - { reply: *more, to: status-401-first }
  - { expect: { method: events/poll }, as: status-401-poll }
  - { do: { subscribe: { name: mail } }, as: status-403 }
  - { expect: { method: events/poll }, as: status-403-first, until: status-403 }
  - { reply: *more, to: status-403-first }
  - { expect: { method: events/poll }, as: status-403-poll }
  - { do: { subscribe: { name: mail } }, as: status-429 }
  - { expect: { method: events/poll }, as: status-429-first, until: status-429 }
  - { reply: *more, to: status-429-first }
  - { expect: { method: events/poll }, as: status-429-poll }
  - { do: { subscribe: { name: mail } }, as: status-500 }
  - { expect: { method: events/poll }, as: status-500-first, until: status-500 }
  - { reply: *more, to: status-500-first }
  - { expect: { method: events/poll }, as: status-500-poll }
  # From here on, a poll gets an event at once.
  - { do: { subscribe: { name: mail } }, as: steady }
  - { expect: { method: events/poll }, as: steady-poll, until: steady }
  - reply:
      always: true
      result: { events: [&event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }], cursor: end }
    to: steady-poll
  - { await: steady, returns: { ok: $present } }
  - { reply: { status: 404, error: { code: -32601, message: No such thing } }, to: no-method-poll }
  - { do: { event: no-method }, as: no-method-next }
  - await: no-method-next
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: events/reach-application
  - { reply: { status: 404, error: { code: -32603, message: No such thing } }, to: other-code-poll }
  - { do: { event: other-code }, as: other-code-next }
  - { await: other-code-next, returns: *ends, rule: events/reach-application }
  - { reply: { status: 410, error: { code: -32601, message: No such thing } }, to: other-status-poll }
  - { do: { event: other-status }, as: other-status-next }
  - { await: other-status-next, returns: *ends, rule: events/reach-application }
  - { reply: { status: 404, body: Not found }, to: text-poll }
  - { do: { event: text }, as: text-next }
  - { await: text-next, returns: *ends, rule: events/reach-application }
  - { reply: { status: 404, body: '{"error":{"code":-32601}}' }, to: other-json-poll }
  - { do: { event: other-json }, as: other-json-next }
  - { await: other-json-next, returns: *ends, rule: events/reach-application }
  - { reply: { status: 401 }, to: status-401-poll }
  - { do: { event: status-401 }, as: status-401-next }
  - { await: status-401-next, returns: *ends, rule: events/reach-application }
  - { reply: { status: 403 }, to: status-403-poll }
  - { do: { event: status-403 }, as: status-403-next }
  - { await: status-403-next, returns: *ends, rule: events/reach-application }
  - { reply: { status: 429 }, to: status-429-poll }
  - { do: { event: status-429 }, as: status-429-next }
  - { await: status-429-next, returns: *ends, rule: events/reach-application }
  - { reply: { status: 500 }, to: status-500-poll }
  - { do: { event: status-500 }, as: status-500-next }
  - { await: status-500-next, returns: *ends, rule: events/reach-application }
