title: Subscribing returns although the result of the first poll is invalid
since: 3
revisions: 2026-07-28..
transports: [http]
breaks: it gives invalid results for events/poll
client: { extensions: [events], options: { eventsPollFloorMs: 5 } }
server: { eventTypes: [{ name: mail, delivery: [poll] }] }
steps:
  - { do: { subscribe: { name: mail } }, as: no-events }
  - { expect: { method: events/poll }, as: no-events-poll, until: no-events }
  - { do: { subscribe: { name: mail } }, as: events-object }
  - { expect: { method: events/poll }, as: events-object-poll, until: events-object }
  - { do: { subscribe: { name: mail } }, as: cursor-number }
  - { expect: { method: events/poll }, as: cursor-number-poll, until: cursor-number }
  - { do: { subscribe: { name: mail } }, as: truncated-text }
  - { expect: { method: events/poll }, as: truncated-text-poll, until: truncated-text }
  - { do: { subscribe: { name: mail } }, as: more-text }
  - { expect: { method: events/poll }, as: more-text-poll, until: more-text }
  - { do: { subscribe: { name: mail } }, as: wait-negative }
  - { expect: { method: events/poll }, as: wait-negative-poll, until: wait-negative }
  - { do: { subscribe: { name: mail } }, as: wait-fraction }
  - { expect: { method: events/poll }, as: wait-fraction-poll, until: wait-fraction }
  # From here on, a poll gets an event at once.
  - { do: { subscribe: { name: mail } }, as: steady }
  - { expect: { method: events/poll }, as: steady-poll, until: steady }
  - reply:
      always: true
      result: { events: [&event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }], cursor: end }
    to: steady-poll
  - { await: steady, returns: { ok: $present } }
  - { reply: { result: { events: $absent } }, to: no-events-poll }
  - await: no-events
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
  - { reply: { result: { events: {} } }, to: events-object-poll }
  - { await: events-object, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { reply: { result: { cursor: 7 } }, to: cursor-number-poll }
  - { await: cursor-number, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { reply: { result: { truncated: "true" } }, to: truncated-text-poll }
  - { await: truncated-text, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { reply: { result: { hasMore: "false" } }, to: more-text-poll }
  - { await: more-text, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { reply: { result: { nextPollMs: -1 } }, to: wait-negative-poll }
  - { await: wait-negative, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { reply: { result: { nextPollMs: 600000.5 } }, to: wait-fraction-poll }
  - { await: wait-fraction, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
