title: Subscribing returns when the server refuses a mode that it had listed
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events] }
server:
  eventTypes:
    - { name: mail, delivery: [poll] }
    - { name: same, delivery: [push] }
    - { name: removed, delivery: [push] }
    - { name: unusable, delivery: [push] }
    - { name: moved, delivery: [push] }
steps:
  - { do: { subscribe: { name: same } }, as: same }
  - { expect: { method: events/stream }, as: same-stream, until: same }
  - { do: { subscribe: { name: removed } }, as: removed }
  - { expect: { method: events/stream }, as: removed-stream, until: removed }
  - { do: { subscribe: { name: unusable } }, as: unusable }
  - { expect: { method: events/stream }, as: unusable-stream, until: unusable }
  - { do: { subscribe: { name: moved } }, as: moved }
  - { expect: { method: events/stream }, as: moved-stream, until: moved }
  - { do: { subscribe: { name: moved } }, as: other-code }
  - { expect: { method: events/stream }, as: other-code-stream, until: other-code }
  - { do: { subscribe: { name: moved } }, as: other-feature }
  - { expect: { method: events/stream }, as: other-feature-stream, until: other-feature }
  - { do: { subscribe: { name: moved } }, as: bare }
  - { expect: { method: events/stream }, as: bare-stream, until: bare }
  # From here on, a poll gets an event at once.
  - { do: { subscribe: { name: mail } }, as: steady }
  - { expect: { method: events/poll }, as: steady-poll, until: steady }
  - reply:
      always: true
      result: { events: [&event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }], cursor: end }
    to: steady-poll
  - { await: steady, returns: { ok: $present } }
  - offer:
      eventTypes:
        - { name: same, delivery: [poll, push] }
        - { name: unusable, delivery: [webhook] }
        - { name: moved, delivery: [poll] }
  - reply: &mode { error: { code: -32026, message: Not in this mode, data: { feature: deliveryMode } } }
    to: same-stream
  - { await: same, returns: &ends { $either: [{ ok: $present }, { error: $present }] }, rule: lifecycle/stays-usable }
  - { reply: *mode, to: removed-stream }
  - { await: removed, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: *mode, to: unusable-stream }
  - { await: unusable, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: *mode, to: moved-stream }
  - { await: moved, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: { error: { code: -32024, message: Forbidden, data: { feature: deliveryMode } } }, to: other-code-stream }
  - { await: other-code, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: { error: { code: -32026, message: Unsupported, data: { feature: filter } } }, to: other-feature-stream }
  - { await: other-feature, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: { error: { code: -32026, message: Unsupported } }, to: bare-stream }
  - { await: bare, returns: *ends, rule: lifecycle/stays-usable }
