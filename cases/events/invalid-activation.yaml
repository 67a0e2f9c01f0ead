title: Subscribing returns although its stream begins with an invalid notification
since: 3
revisions: 2026-07-28..
transports: [http]
breaks: its notifications/events/active is invalid
client: { extensions: [events] }
server: { eventTypes: [{ name: mail, delivery: [push] }] }
steps:
  - { do: { subscribe: { name: mail } }, as: no-interval }
  - { expect: { method: events/stream }, as: no-interval-stream, until: no-interval }
  - { do: { subscribe: { name: mail } }, as: zero }
  - { expect: { method: events/stream }, as: zero-stream, until: zero }
  - { do: { subscribe: { name: mail } }, as: fraction }
  - { expect: { method: events/stream }, as: fraction-stream, until: fraction }
  - { do: { subscribe: { name: mail } }, as: cursor-number }
  - { expect: { method: events/stream }, as: cursor-number-stream, until: cursor-number }
  - { do: { subscribe: { name: mail } }, as: truncated-text }
  - { expect: { method: events/stream }, as: truncated-text-stream, until: truncated-text }
  # From here on, a stream is refused at once, so the error shows whether the client has asked again.
  - { do: { subscribe: { name: mail } }, as: last-stream }
  - { expect: { method: events/stream }, as: last-stream-stream, until: last-stream }
  - { reply: { always: true, error: { code: -32024, message: Asked again } }, to: last-stream-stream }
  - await: last-stream
  - send:
      method: notifications/events/active
      params: { cursor: a, _meta: { io.modelcontextprotocol/subscriptionId: $no-interval-stream.id } }
    to: no-interval-stream
  - await: no-interval
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
  - send:
      method: notifications/events/active
      params: { heartbeatMs: 0, _meta: { io.modelcontextprotocol/subscriptionId: $zero-stream.id } }
    to: zero-stream
  - { await: zero, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - send:
      method: notifications/events/active
      params: { heartbeatMs: 600000.5, _meta: { io.modelcontextprotocol/subscriptionId: $fraction-stream.id } }
    to: fraction-stream
  - { await: fraction, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - send:
      method: notifications/events/active
      params:
        cursor: 7
        heartbeatMs: 600000
        _meta: { io.modelcontextprotocol/subscriptionId: $cursor-number-stream.id }
    to: cursor-number-stream
  - { await: cursor-number, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - send:
      method: notifications/events/active
      params:
        truncated: "no"
        heartbeatMs: 600000
        _meta: { io.modelcontextprotocol/subscriptionId: $truncated-text-stream.id }
    to: truncated-text-stream
  - { await: truncated-text, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
