title: Subscriptions in each mode and stage hang nothing when the server exits
since: 3
revisions: 2026-07-28..
transports: [stdio]
client: { extensions: [events] }
server:
  eventTypes:
    - { name: mail, delivery: [poll] }
    - { name: pushed, delivery: [push] }
    - { name: both, delivery: [poll, push] }
steps:
  - { do: { subscribe: { name: mail } }, as: polling }
  - { expect: { method: events/poll }, as: polling-first, until: polling }
  - { reply: &more { result: { cursor: start, hasMore: true, nextPollMs: 0 } }, to: polling-first }
  - { expect: { method: events/poll }, as: polling-poll }
  - { do: { subscribe: { name: mail } }, as: waiting }
  - { expect: { method: events/poll }, as: waiting-poll, until: waiting }
  - { reply: {}, to: waiting-poll }
  - { await: waiting, returns: { ok: $present } }
  - { do: { subscribe: { name: pushed } }, as: streaming }
  - { expect: { method: events/stream }, as: streaming-stream, until: streaming }
  - send:
      method: notifications/events/active
      params:
        cursor: start
        heartbeatMs: 600000
        _meta: { io.modelcontextprotocol/subscriptionId: $streaming-stream.id }
    to: streaming-stream
  - { await: streaming, returns: { ok: $present } }
  - { do: { subscribe: { name: mail } }, as: opening }
  - { expect: { method: events/poll }, as: opening-poll, until: opening }
  - { do: { subscribe: { name: both } }, as: connecting }
  - { expect: { method: events/stream }, as: connecting-stream, until: connecting }
  - disrupt: drop
  - { await: opening, returns: &ends { $either: [{ ok: $present }, { error: $present }] }, rule: lifecycle/stays-usable }
  - { await: connecting, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { event: polling }, as: polling-next }
  - { await: polling-next, returns: *ends, rule: events/reach-application }
  - { do: { event: streaming }, as: streaming-next }
  - { await: streaming-next, returns: *ends, rule: events/reach-application }
  - { do: { event: waiting }, as: waiting-next }
  - do: { cancel: waiting }
  - await: waiting-next
