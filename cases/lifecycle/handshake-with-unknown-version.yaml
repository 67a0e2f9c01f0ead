title: Connecting ends when initialize draws a version that was never published
since: 3
revisions: 2025-11-25
transports: [http]
client: { errors: true }
server: { hold: [initialize] }
steps:
  - { do: connect, as: connecting }
  - { expect: { method: initialize }, as: handshake }
  - reply: { result: { protocolVersion: "2025-01-01" }, always: true }
    to: handshake
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/survives-version-mismatch
