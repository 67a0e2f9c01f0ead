title: A subscription hangs nothing when the listing that follows a failed poll fails too
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events], options: { eventsPollFloorMs: 5 } }
server:
  eventTypes: [{ name: mail, delivery: [poll] }]
  hold: [events/list, events/list, events/list, events/list, events/list, events/list]
steps:
  - { do: { request: { method: events/list } }, as: listing }
  - { expect: { method: events/list }, as: first-list, until: listing }
  - { reply: {}, to: first-list }
  - { await: listing, returns: { ok: $present } }
  - { do: { subscribe: { name: mail } }, as: down }
  - { expect: { method: events/poll }, as: down-first, until: down }
  - { reply: &more { result: { cursor: start, hasMore: true, nextPollMs: 0 } }, to: down-first }
  - { expect: { method: events/poll }, as: down-poll }
  - { do: { subscribe: { name: mail } }, as: no-method }
  - { expect: { method: events/poll }, as: no-method-first, until: no-method }
  - { reply: *more, to: no-method-first }
  - { expect: { method: events/poll }, as: no-method-poll }
  - { do: { subscribe: { name: mail } }, as: changed }
  - { expect: { method: events/poll }, as: changed-first, until: changed }
  - { reply: *more, to: changed-first }
  - { expect: { method: events/poll }, as: changed-poll }
  - { do: { subscribe: { name: mail } }, as: twice }
  - { expect: { method: events/poll }, as: twice-first, until: twice }
  - { reply: *more, to: twice-first }
  - { expect: { method: events/poll }, as: twice-poll }
  - { reply: &missing { error: { code: -32023, message: Not found, data: { kind: event } } }, to: twice-poll }
  - { expect: { method: events/list }, as: twice-list, optional: true }
  - { reply: &broken { error: { code: -32603, message: The database is down } }, to: twice-list }
  - { expect: { method: events/poll }, as: twice-again, optional: true }
  # From here on, a poll gets an event at once.
  - { do: { subscribe: { name: mail } }, as: steady }
  - { expect: { method: events/poll }, as: steady-poll, until: steady }
  - reply:
      always: true
      result: { events: [&event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }], cursor: end }
    to: steady-poll
  - { await: steady, returns: { ok: $present } }
  - { reply: *missing, to: twice-again }
  - { expect: { method: events/list }, as: last-list, optional: true }
  - { reply: {}, to: last-list }
  - { do: { event: twice }, as: twice-next }
  - await: twice-next
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: events/reach-application
  - { reply: *missing, to: down-poll }
  - { expect: { method: events/list }, as: down-list, optional: true }
  - { reply: *broken, to: down-list }
  - { do: { event: down }, as: down-next }
  - { await: down-next, returns: *ends, rule: events/reach-application }
  - { reply: *missing, to: no-method-poll }
  - { expect: { method: events/list }, as: no-method-list, optional: true }
  - { reply: { error: { code: -32601, message: No such method } }, to: no-method-list }
  - { do: { event: no-method }, as: no-method-next }
  - { await: no-method-next, returns: *ends, rule: events/reach-application }
  - reply: &changed { error: { code: -32026, message: The schema has changed, data: { reason: schema_changed } } }
    to: changed-poll
  - { expect: { method: events/list }, as: changed-list, optional: true }
  - { reply: { status: 503 }, to: changed-list }
  - { do: { event: changed }, as: changed-next }
  - { await: changed-next, returns: *ends, rule: events/reach-application }
