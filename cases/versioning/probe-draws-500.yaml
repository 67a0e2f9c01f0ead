title: Connecting ends when the probe draws 500 with a JSON-RPC error
since: 3
revisions: 2025-11-25
transports: [http]
ends: true
client: { detects: version, errors: true }
server: { hold: [server/discover] }
steps:
  - { do: connect, as: connecting }
  - { expect: { method: server/discover }, as: probe, until: connecting }
  - reply: { status: 500, error: { code: -32603, message: Out of order } }
    to: probe
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/stays-usable
