title: Connecting ends when initialize draws a result without a version
since: 3
revisions: 2025-11-25
transports: [http]
breaks: its result does not fit the schema
client: { errors: true }
server: { hold: [initialize] }
steps:
  - { do: connect, as: connecting }
  - { expect: { method: initialize }, as: handshake }
  - reply: { result: { protocolVersion: $absent }, always: true }
    to: handshake
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
