title: The application is told of the end of a stream, whichever error it is terminated with
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events] }
server: { eventTypes: [{ name: mail, delivery: [push] }] }
steps:
  - { do: { subscribe: { name: mail } }, as: invalid }
  - { expect: { method: events/stream }, as: invalid-stream, until: invalid }
  - send:
      method: notifications/events/active
      params:
        cursor: start
        heartbeatMs: 600000
        _meta: { io.modelcontextprotocol/subscriptionId: $invalid-stream.id }
    to: invalid-stream
  - { await: invalid, returns: { ok: $present } }
  - { do: { subscribe: { name: mail } }, as: exhausted }
  - { expect: { method: events/stream }, as: exhausted-stream, until: exhausted }
  - send:
      method: notifications/events/active
      params:
        cursor: start
        heartbeatMs: 600000
        _meta: { io.modelcontextprotocol/subscriptionId: $exhausted-stream.id }
    to: exhausted-stream
  - { await: exhausted, returns: { ok: $present } }
  - { do: { subscribe: { name: mail } }, as: no-method }
  - { expect: { method: events/stream }, as: no-method-stream, until: no-method }
  - send:
      method: notifications/events/active
      params:
        cursor: start
        heartbeatMs: 600000
        _meta: { io.modelcontextprotocol/subscriptionId: $no-method-stream.id }
    to: no-method-stream
  - { await: no-method, returns: { ok: $present } }
  - { do: { subscribe: { name: mail } }, as: forbidden }
  - { expect: { method: events/stream }, as: forbidden-stream, until: forbidden }
  - send:
      method: notifications/events/active
      params:
        cursor: start
        heartbeatMs: 600000
        _meta: { io.modelcontextprotocol/subscriptionId: $forbidden-stream.id }
    to: forbidden-stream
  - { await: forbidden, returns: { ok: $present } }
  # From here on, a stream is refused at once, so the error shows whether the client has asked again.
  - { do: { subscribe: { name: mail } }, as: last-stream }
  - { expect: { method: events/stream }, as: last-stream-stream, until: last-stream }
  - { reply: { always: true, error: { code: -32024, message: Asked again } }, to: last-stream-stream }
  - await: last-stream
  - send:
      method: notifications/events/terminated
      params:
        error: { code: -32602, message: Bad cursor }
        _meta: { io.modelcontextprotocol/subscriptionId: $invalid-stream.id }
    to: invalid-stream
  - send:
      method: notifications/events/terminated
      params:
        error: { code: -32025, message: Too many, data: { limit: subscriptions } }
        _meta: { io.modelcontextprotocol/subscriptionId: $exhausted-stream.id }
    to: exhausted-stream
  - send:
      method: notifications/events/terminated
      params:
        error: { code: -32601, message: No such method }
        _meta: { io.modelcontextprotocol/subscriptionId: $no-method-stream.id }
    to: no-method-stream
  - { reply: { error: { code: -32024, message: Forbidden } }, to: forbidden-stream }
  - { do: { event: invalid }, as: invalid-next }
  - { await: invalid-next, returns: { error: $present }, rule: events/end-reaches-application }
  - { do: { event: exhausted }, as: exhausted-next }
  - { await: exhausted-next, returns: { error: $present }, rule: events/end-reaches-application }
  - { do: { event: no-method }, as: no-method-next }
  - { await: no-method-next, returns: { error: $present }, rule: events/end-reaches-application }
  - { do: { event: forbidden }, as: forbidden-next }
  - { await: forbidden-next, returns: { error: $present }, rule: events/end-reaches-application }
