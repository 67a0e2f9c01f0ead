title: Subscribing with a cursor from before a change of schema returns
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events], options: { eventsDelivery: poll, eventsPollFloorMs: 600000 } }
server:
  eventTypes: [{ name: mail, delivery: [poll] }, { name: removed, delivery: [poll] }, { name: pushed, delivery: [poll] }]
steps:
  - { do: { subscribe: { name: mail, cursor: old } }, as: mail }
  - { expect: { method: events/poll }, as: mail-poll, until: mail }
  - reply: &changed { error: { code: -32026, message: The schema has changed, data: { reason: schema_changed } } }
    to: mail-poll
  - { expect: { method: events/list }, as: listing, optional: true }
  - { expect: { method: events/poll }, as: anew, optional: true }
  - reply:
      result:
        events: [&event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }]
        cursor: fresh
    to: anew
  - { await: mail, returns: { ok: $present } }
  - { do: { event: mail }, as: mail-next }
  - await: mail-next
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: events/reach-application
  - { do: { subscribe: { name: removed, cursor: old } }, as: removed }
  - { expect: { method: events/poll }, as: removed-poll, until: removed }
  - { do: { subscribe: { name: pushed, cursor: old } }, as: pushed }
  - { expect: { method: events/poll }, as: pushed-poll, until: pushed }
  - { do: { subscribe: { name: mail, cursor: old } }, as: forbidden }
  - { expect: { method: events/poll }, as: forbidden-poll, until: forbidden }
  # From here on, a poll gets an event at once.
  - { do: { subscribe: { name: mail } }, as: steady }
  - { expect: { method: events/poll }, as: steady-poll, until: steady }
  - { reply: { always: true, result: { events: [*event], cursor: end } }, to: steady-poll }
  - { await: steady, returns: { ok: $present } }
  - offer: { eventTypes: [{ name: mail, delivery: [poll] }, { name: pushed, delivery: [push, webhook] }] }
  - { reply: *changed, to: removed-poll }
  - { await: removed, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: *changed, to: pushed-poll }
  - { await: pushed, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: { error: { code: -32024, message: Forbidden } }, to: forbidden-poll }
  - { await: forbidden, returns: *ends, rule: lifecycle/stays-usable }
