title: Subscribing returns although the first poll brings an invalid event
since: 3
revisions: 2026-07-28..
transports: [http]
breaks: it gives invalid events
client: { extensions: [events], options: { eventsPollFloorMs: 5 } }
server: { eventTypes: [{ name: mail, delivery: [poll] }] }
steps:
  - { do: { subscribe: { name: mail } }, as: no-id }
  - { expect: { method: events/poll }, as: no-id-poll, until: no-id }
  - { do: { subscribe: { name: mail } }, as: no-name }
  - { expect: { method: events/poll }, as: no-name-poll, until: no-name }
  - { do: { subscribe: { name: mail } }, as: no-time }
  - { expect: { method: events/poll }, as: no-time-poll, until: no-time }
  - { do: { subscribe: { name: mail } }, as: no-data }
  - { expect: { method: events/poll }, as: no-data-poll, until: no-data }
  - { do: { subscribe: { name: mail } }, as: data-list }
  - { expect: { method: events/poll }, as: data-list-poll, until: data-list }
  - { do: { subscribe: { name: mail } }, as: cursor-number }
  - { expect: { method: events/poll }, as: cursor-number-poll, until: cursor-number }
  - { do: { subscribe: { name: mail } }, as: meta-text }
  - { expect: { method: events/poll }, as: meta-text-poll, until: meta-text }
  # From here on, a poll gets an event at once.
  - { do: { subscribe: { name: mail } }, as: steady }
  - { expect: { method: events/poll }, as: steady-poll, until: steady }
  - reply:
      always: true
      result: { events: [&event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }], cursor: end }
    to: steady-poll
  - { await: steady, returns: { ok: $present } }
  - { reply: { result: { events: [{ name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }] } }, to: no-id-poll }
  - await: no-id
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
  - { reply: { result: { events: [{ eventId: a, timestamp: "2026-01-02T03:04:05Z", data: {} }] } }, to: no-name-poll }
  - { await: no-name, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { reply: { result: { events: [{ eventId: a, name: mail, data: {} }] } }, to: no-time-poll }
  - { await: no-time, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { reply: { result: { events: [{ eventId: a, name: mail, timestamp: "2026-01-02T03:04:05Z" }] } }, to: no-data-poll }
  - { await: no-data, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { reply: { result: { events: [{ <<: *event, data: [] }] } }, to: data-list-poll }
  - { await: data-list, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { reply: { result: { events: [{ <<: *event, cursor: 7 }] } }, to: cursor-number-poll }
  - { await: cursor-number, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { reply: { result: { events: [{ <<: *event, _meta: text }] } }, to: meta-text-poll }
  - { await: meta-text, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
