title: A notification and a stray response are not taken for the answer to the probe
since: 3
revisions: 2026-07-28..
transports: [stdio]
breaks: it answers a request that was never made
client: { detects: version, errors: true }
server: { hold: [server/discover] }
steps:
  - { do: connect, as: connecting }
  - { expect: { method: server/discover }, as: probe, until: connecting }
  - send: { method: notifications/example }
    to: probe
  - send: { id: nobody, error: { code: -32601, message: Method not found } }
    to: probe
  - { reply: {}, to: probe }
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
  - { await: connecting, returns: { ok: $present } }
