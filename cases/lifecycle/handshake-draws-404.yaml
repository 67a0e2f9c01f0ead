title: Connecting ends when initialize draws 404
since: 3
revisions: 2025-11-25
transports: [http]
client: { errors: true }
server: { hold: [initialize] }
steps:
  - { do: connect, as: connecting }
  - { expect: { method: initialize }, as: handshake }
  - reply: { status: 404, always: true }
    to: handshake
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: http/error-ends-call
