title: A subscription begins at the cursor that the application gives
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events], options: { eventsOnDemand: true } }
server: { eventTypes: [{ name: mail, delivery: [poll] }, { name: pushed, delivery: [push] }] }
steps:
  - { do: { subscribe: { name: mail, arguments: { folder: inbox }, cursor: saved } }, as: polled }
  - expect: { method: events/poll, params: { cursor: saved, arguments: { folder: inbox } } }
    as: poll
    until: polled
    rule: events/sends-latest-cursor
  - { reply: {}, to: poll }
  - { await: polled, returns: { ok: $present } }
  - { do: { use: { option: eventsOnDemand, with: 0 } }, as: polled-state }
  - { await: polled-state, returns: { ok: $present }, rule: options/take-effect }
  - { do: { subscribe: { name: pushed, arguments: { folder: inbox }, cursor: saved } }, as: pushed }
  - expect: { method: events/stream, params: { cursor: saved, arguments: { folder: inbox } } }
    as: stream
    until: pushed
    rule: events/sends-latest-cursor
  - send:
      method: notifications/events/active
      params: { cursor: saved, heartbeatMs: 600000, _meta: { io.modelcontextprotocol/subscriptionId: $stream.id } }
    to: stream
  - { await: pushed, returns: { ok: $present } }
  - { do: { use: { option: eventsOnDemand, with: 0 } }, as: pushed-state }
  - { await: pushed-state, returns: { ok: $present }, rule: options/take-effect }
  - { do: { subscribe: { name: mail, cursor: saved } }, as: behind }
  - { expect: { method: events/poll }, as: backlog, until: behind }
  - reply:
      result: { events: [&event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }], cursor: end }
    to: backlog
  - { await: behind, returns: { ok: $present } }
  - { do: { use: { option: eventsOnDemand, with: 0 } }, as: behind-state }
  - { await: behind-state, returns: { ok: $present }, rule: options/take-effect }
