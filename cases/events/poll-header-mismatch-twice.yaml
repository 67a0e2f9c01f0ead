title: A poll whose headers are refused twice hangs nothing
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events], options: { eventsPollFloorMs: 5 } }
server: { eventTypes: [{ name: mail, delivery: [poll] }] }
steps:
  - { do: { subscribe: { name: mail } }, as: opening }
  - { expect: { method: events/poll }, as: opening-poll, until: opening }
  - { reply: &mismatch { status: 400, error: { code: -32020, message: A header is missing } }, to: opening-poll }
  - { expect: { method: events/poll }, as: opening-again, rule: events/relist-after-header-mismatch }
  - { do: { subscribe: { name: mail } }, as: open }
  - { expect: { method: events/poll }, as: open-first, until: open }
  - { reply: &more { result: { cursor: start, hasMore: true, nextPollMs: 0 } }, to: open-first }
  - { expect: { method: events/poll }, as: open-poll }
  - { reply: *mismatch, to: open-poll }
  - { expect: { method: events/poll }, as: open-again, rule: events/relist-after-header-mismatch }
  # From here on, a poll gets an event at once.
  - { do: { subscribe: { name: mail } }, as: steady }
  - { expect: { method: events/poll }, as: steady-poll, until: steady }
  - reply:
      always: true
      result: { events: [&event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }], cursor: end }
    to: steady-poll
  - { await: steady, returns: { ok: $present } }
  - { reply: *mismatch, to: opening-again }
  - { await: opening, returns: &ends { $either: [{ ok: $present }, { error: $present }] }, rule: lifecycle/stays-usable }
  - { reply: *mismatch, to: open-again }
  - { do: { event: open }, as: open-next }
  - { await: open-next, returns: *ends, rule: events/reach-application }
