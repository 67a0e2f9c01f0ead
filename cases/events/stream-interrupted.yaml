title: The application is told when a stream has ended and the next one is forbidden
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events] }
server: { eventTypes: [{ name: mail, delivery: [poll, push] }] }
steps:
  - { do: { subscribe: { name: mail } }, as: internal }
  - { expect: { method: events/stream }, as: internal-stream, until: internal }
  - send:
      method: notifications/events/active
      params:
        cursor: start
        heartbeatMs: 600000
        _meta: { io.modelcontextprotocol/subscriptionId: $internal-stream.id }
    to: internal-stream
  - { await: internal, returns: { ok: $present } }
  - { do: { subscribe: { name: mail } }, as: not-found }
  - { expect: { method: events/stream }, as: not-found-stream, until: not-found }
  - send:
      method: notifications/events/active
      params:
        cursor: start
        heartbeatMs: 600000
        _meta: { io.modelcontextprotocol/subscriptionId: $not-found-stream.id }
    to: not-found-stream
  - { await: not-found, returns: { ok: $present } }
  - { do: { subscribe: { name: mail } }, as: changed }
  - { expect: { method: events/stream }, as: changed-stream, until: changed }
  - send:
      method: notifications/events/active
      params:
        cursor: start
        heartbeatMs: 600000
        _meta: { io.modelcontextprotocol/subscriptionId: $changed-stream.id }
    to: changed-stream
  - { await: changed, returns: { ok: $present } }
  - { do: { subscribe: { name: mail } }, as: result }
  - { expect: { method: events/stream }, as: result-stream, until: result }
  - send:
      method: notifications/events/active
      params: { cursor: start, heartbeatMs: 600000, _meta: { io.modelcontextprotocol/subscriptionId: $result-stream.id } }
    to: result-stream
  - { await: result, returns: { ok: $present } }
  - { do: { subscribe: { name: mail } }, as: error }
  - { expect: { method: events/stream }, as: error-stream, until: error }
  - send:
      method: notifications/events/active
      params: { cursor: start, heartbeatMs: 600000, _meta: { io.modelcontextprotocol/subscriptionId: $error-stream.id } }
    to: error-stream
  - { await: error, returns: { ok: $present } }
  # From here on, a stream is refused at once, so the error shows whether the client has asked again.
  - { do: { subscribe: { name: mail } }, as: last-stream }
  - { expect: { method: events/stream }, as: last-stream-stream, until: last-stream }
  - { reply: { always: true, error: { code: -32024, message: Asked again } }, to: last-stream-stream }
  - await: last-stream
  - send:
      method: notifications/events/terminated
      params:
        error: { code: -32603, message: Down }
        _meta: { io.modelcontextprotocol/subscriptionId: $internal-stream.id }
    to: internal-stream
  - send:
      method: notifications/events/terminated
      params:
        error: { code: -32023, message: Not found }
        _meta: { io.modelcontextprotocol/subscriptionId: $not-found-stream.id }
    to: not-found-stream
  - send:
      method: notifications/events/terminated
      params:
        error: { code: -32026, message: Changed, data: { reason: schema_changed } }
        _meta: { io.modelcontextprotocol/subscriptionId: $changed-stream.id }
    to: changed-stream
  - { reply: {}, to: result-stream }
  - { reply: &broken { error: { code: -32603, message: The database is down } }, to: error-stream }
  - { do: { event: internal }, as: internal-next }
  - { await: internal-next, returns: { error: $present }, rule: events/end-reaches-application }
  - { do: { event: not-found }, as: not-found-next }
  - { await: not-found-next, returns: { error: $present }, rule: events/end-reaches-application }
  - { do: { event: changed }, as: changed-next }
  - { await: changed-next, returns: { error: $present }, rule: events/end-reaches-application }
  - { do: { event: result }, as: result-next }
  - { await: result-next, returns: { error: $present }, rule: events/end-reaches-application }
  - { do: { event: error }, as: error-next }
  - { await: error-next, returns: { error: $present }, rule: events/end-reaches-application }
