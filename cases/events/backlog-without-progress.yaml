title: A backlog whose pages bring nothing new can be cancelled
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events], options: { eventsPollFloorMs: 600000 } }
server: { eventTypes: [{ name: mail, delivery: [poll] }] }
steps:
  - { do: { subscribe: { name: mail, cursor: start } }, as: same-cursor }
  - { expect: { method: events/poll }, as: same-cursor-poll, until: same-cursor }
  - { do: { subscribe: { name: mail, cursor: start } }, as: same-cursor-with-event }
  - { expect: { method: events/poll }, as: same-cursor-with-event-poll, until: same-cursor-with-event }
  - { do: { subscribe: { name: mail, cursor: start } }, as: no-cursor }
  - { expect: { method: events/poll }, as: no-cursor-poll, until: no-cursor }
  - { do: { subscribe: { name: mail, cursor: start } }, as: no-cursor-with-event }
  - { expect: { method: events/poll }, as: no-cursor-with-event-poll, until: no-cursor-with-event }
  - { do: { subscribe: { name: mail, cursor: start } }, as: gap }
  - { expect: { method: events/poll }, as: gap-poll, until: gap }
  - { do: { subscribe: { name: mail, cursor: start } }, as: gap-with-event }
  - { expect: { method: events/poll }, as: gap-with-event-poll, until: gap-with-event }
  # From here on, a poll is refused at once, so the error shows whether the client has asked again.
  - { do: { subscribe: { name: mail } }, as: last-poll }
  - { expect: { method: events/poll }, as: last-poll-poll, until: last-poll }
  - { reply: { always: true, error: { code: -32024, message: Asked again } }, to: last-poll-poll }
  - await: last-poll
  - { reply: { result: { cursor: start, hasMore: true } }, to: same-cursor-poll }
  - { await: same-cursor, returns: { ok: $present } }
  - reply:
      result:
        cursor: start
        events: [&event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }]
        hasMore: true
    to: same-cursor-with-event-poll
  - { await: same-cursor-with-event, returns: { ok: $present } }
  - { reply: { result: { cursor: null, hasMore: true } }, to: no-cursor-poll }
  - { await: no-cursor, returns: { ok: $present } }
  - { reply: { result: { cursor: null, events: [*event], hasMore: true } }, to: no-cursor-with-event-poll }
  - { await: no-cursor-with-event, returns: { ok: $present } }
  - { reply: { result: { cursor: later, truncated: true, hasMore: true } }, to: gap-poll }
  - { await: gap, returns: { ok: $present } }
  - { reply: { result: { cursor: later, truncated: true, events: [*event], hasMore: true } }, to: gap-with-event-poll }
  - { await: gap-with-event, returns: { ok: $present } }
  - { do: { event: no-cursor-with-event }, as: no-cursor-with-event-1 }
  - await: no-cursor-with-event-1
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: events/stops-when-cancelled
  - { do: { event: no-cursor-with-event }, as: no-cursor-with-event-2 }
  - { await: no-cursor-with-event-2, returns: *ends, rule: events/stops-when-cancelled }
  - { do: { event: gap-with-event }, as: gap-with-event-1 }
  - { await: gap-with-event-1, returns: *ends, rule: events/stops-when-cancelled }
  - { do: { event: gap-with-event }, as: gap-with-event-2 }
  - { await: gap-with-event-2, returns: *ends, rule: events/stops-when-cancelled }
  - { do: { event: gap-with-event }, as: gap-with-event-3 }
  - { await: gap-with-event-3, returns: *ends, rule: events/stops-when-cancelled }
  - pause: 50ms
  - do: { cancel: same-cursor }
  - { do: { event: same-cursor }, as: same-cursor-1 }
  - { await: same-cursor-1, returns: *ends, rule: events/stops-when-cancelled }
  - do: { cancel: same-cursor-with-event }
  - { do: { event: same-cursor-with-event }, as: same-cursor-with-event-1 }
  - { await: same-cursor-with-event-1, returns: *ends, rule: events/stops-when-cancelled }
  - { do: { event: same-cursor-with-event }, as: same-cursor-with-event-2 }
  - { await: same-cursor-with-event-2, returns: *ends, rule: events/stops-when-cancelled }
  - do: { cancel: no-cursor }
  - { do: { event: no-cursor }, as: no-cursor-1 }
  - { await: no-cursor-1, returns: *ends, rule: events/stops-when-cancelled }
  - do: { cancel: gap }
  - { do: { event: gap }, as: gap-1 }
  - { await: gap-1, returns: *ends, rule: events/stops-when-cancelled }
  - { do: { event: gap }, as: gap-2 }
  - { await: gap-2, returns: *ends, rule: events/stops-when-cancelled }
