title: Connecting ends when initialize draws -32022 with no version in common
since: 3
revisions: 2025-11-25
transports: [http]
client: { errors: true }
server: { hold: [initialize] }
steps:
  - { do: connect, as: connecting }
  - { expect: { method: initialize }, as: handshake }
  - reply:
      error: { code: -32022, message: Not this version, data: { supported: ["2099-01-01"], requested: "2025-11-25" } }
      always: true
    to: handshake
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/survives-version-mismatch
