title: Invalid notifications on a stream hang nothing
since: 3
revisions: 2026-07-28..
transports: [http]
breaks: it sends invalid notifications
client: { extensions: [events], options: { eventsProblems: true } }
server: { eventTypes: [{ name: mail, delivery: [push] }] }
steps:
  - { do: { subscribe: { name: mail } }, as: mail }
  - { expect: { method: events/stream }, as: mail-stream, until: mail }
  - send:
      method: notifications/events/active
      params: { cursor: start, heartbeatMs: 600000, _meta: { io.modelcontextprotocol/subscriptionId: $mail-stream.id } }
    to: mail-stream
  - { await: mail, returns: { ok: $present } }
  - send:
      method: notifications/events/heartbeat
      params: { cursor: 7, _meta: { io.modelcontextprotocol/subscriptionId: $mail-stream.id } }
    to: mail-stream
  - send:
      method: notifications/events/error
      params: { _meta: { io.modelcontextprotocol/subscriptionId: $mail-stream.id } }
    to: mail-stream
  - send:
      method: notifications/events/error
      params: { error: { code: 1.5, message: Odd }, _meta: { io.modelcontextprotocol/subscriptionId: $mail-stream.id } }
    to: mail-stream
  - send:
      method: notifications/events/error
      params:
        error: { code: 1, message: Odd, data: text }
        _meta: { io.modelcontextprotocol/subscriptionId: $mail-stream.id }
    to: mail-stream
  - send:
      method: notifications/events/later
      params: { _meta: { io.modelcontextprotocol/subscriptionId: $mail-stream.id } }
    to: mail-stream
  - send:
      method: notifications/events/event
      params: { eventId: bare, _meta: { io.modelcontextprotocol/subscriptionId: $mail-stream.id } }
    to: mail-stream
  - send:
      method: notifications/events/event
      params:
        <<: &event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }
        eventId: one
        cursor: a
        _meta: { io.modelcontextprotocol/subscriptionId: $mail-stream.id }
    to: mail-stream
  - { do: { event: mail }, as: mail-next }
  - await: mail-next
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
  - { do: { use: { option: eventsProblems } }, as: first-problems }
  - { await: first-problems, returns: { ok: { problems: $present } }, rule: options/take-effect }
  - { do: { subscribe: { name: mail } }, as: ending }
  - { expect: { method: events/stream }, as: ending-stream, until: ending }
  - send:
      method: notifications/events/active
      params: { cursor: start, heartbeatMs: 600000, _meta: { io.modelcontextprotocol/subscriptionId: $ending-stream.id } }
    to: ending-stream
  - { await: ending, returns: { ok: $present } }
  - send:
      method: notifications/events/terminated
      params: { error: { code: -32024 }, _meta: { io.modelcontextprotocol/subscriptionId: $ending-stream.id } }
    to: ending-stream
  - send:
      method: notifications/events/event
      params:
        <<: *event
        eventId: one
        cursor: a
        _meta: { io.modelcontextprotocol/subscriptionId: $ending-stream.id }
    to: ending-stream
  - { do: { event: ending }, as: ending-next }
  - { await: ending-next, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { use: { option: eventsProblems } }, as: problems }
  - { await: problems, returns: { ok: { problems: $present } }, rule: options/take-effect }
