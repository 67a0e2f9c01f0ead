title: An event type that is not listed, or has only webhooks, is neither polled nor streamed
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events] }
server: { eventTypes: [{ name: hooked, delivery: [webhook] }, { name: mixed, delivery: [webhook, poll] }] }
steps:
  - forbid: { method: { $either: [events/poll, events/stream] }, params: { name: hooked } }
    rule: events/uses-offered-delivery
  - { do: { subscribe: { name: hooked } }, as: hooked }
  - { await: hooked, returns: &ends { $either: [{ ok: $present }, { error: $present }] }, rule: lifecycle/stays-usable }
  - { do: { subscribe: { name: mixed } }, as: mixed }
  - { expect: { method: events/poll }, as: mixed-poll, until: mixed }
  - { reply: {}, to: mixed-poll }
  - { await: mixed, returns: { ok: $present } }
  # From here on, a poll gets an event at once.
  - { do: { subscribe: { name: mixed } }, as: steady }
  - { expect: { method: events/poll }, as: steady-poll, until: steady }
  - reply:
      always: true
      result: { events: [&event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }], cursor: end }
    to: steady-poll
  - { await: steady, returns: { ok: $present } }
  - { do: { subscribe: { name: unlisted } }, as: unlisted }
  - { await: unlisted, returns: *ends, rule: lifecycle/stays-usable }
