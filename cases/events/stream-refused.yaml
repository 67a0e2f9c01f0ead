title: Subscribing returns, however its stream is refused
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events] }
server: { eventTypes: [{ name: mail, delivery: [push] }] }
steps:
  - { do: { subscribe: { name: mail } }, as: forbidden }
  - { expect: { method: events/stream }, as: forbidden-stream, until: forbidden }
  - { do: { subscribe: { name: mail } }, as: invalid }
  - { expect: { method: events/stream }, as: invalid-stream, until: invalid }
  - { do: { subscribe: { name: mail } }, as: no-method }
  - { expect: { method: events/stream }, as: no-method-stream, until: no-method }
  - { do: { subscribe: { name: mail } }, as: not-found }
  - { expect: { method: events/stream }, as: not-found-stream, until: not-found }
  - { do: { subscribe: { name: mail } }, as: status-403 }
  - { expect: { method: events/stream }, as: status-403-stream, until: status-403 }
  - { do: { subscribe: { name: mail } }, as: status-503 }
  - { expect: { method: events/stream }, as: status-503-stream, until: status-503 }
  - { do: { subscribe: { name: mail } }, as: internal }
  - { expect: { method: events/stream }, as: internal-stream, until: internal }
  - { do: { subscribe: { name: mail } }, as: result }
  - { expect: { method: events/stream }, as: result-stream, until: result }
  - { do: { subscribe: { name: mail } }, as: dropped }
  - { expect: { method: events/stream }, as: dropped-stream, until: dropped }
  # From here on, a stream is refused at once, so the error shows whether the client has asked again.
  - { do: { subscribe: { name: mail } }, as: last-stream }
  - { expect: { method: events/stream }, as: last-stream-stream, until: last-stream }
  - { reply: { always: true, error: { code: -32024, message: Asked again } }, to: last-stream-stream }
  - await: last-stream
  - { reply: { error: { code: -32024, message: Forbidden, data: { reason: revoked } } }, to: forbidden-stream }
  - await: forbidden
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/stays-usable
  - { reply: { error: { code: -32602, message: Bad arguments } }, to: invalid-stream }
  - { await: invalid, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: { status: 404, error: { code: -32601, message: No such thing } }, to: no-method-stream }
  - { await: no-method, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: &missing { error: { code: -32023, message: Not found, data: { kind: event } } }, to: not-found-stream }
  - { await: not-found, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: { status: 403 }, to: status-403-stream }
  - { await: status-403, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: { status: 503 }, to: status-503-stream }
  - { await: status-503, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: &broken { error: { code: -32603, message: The database is down } }, to: internal-stream }
  - { await: internal, returns: *ends, rule: lifecycle/stays-usable }
  - { reply: {}, to: result-stream }
  - { await: result, returns: *ends, rule: lifecycle/stays-usable }
  - { disrupt: drop, to: dropped-stream }
  - { await: dropped, returns: *ends, rule: lifecycle/stays-usable }
