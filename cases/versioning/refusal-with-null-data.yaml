title: Connecting ends when the probe draws -32022 whose data is null
since: 3
revisions: 2025-11-25
transports: [http]
breaks: its error -32022 does not fit the schema
ends: true
client: { detects: version, errors: true }
server: { hold: [server/discover] }
steps:
  - { do: connect, as: connecting }
  - { expect: { method: server/discover }, as: probe, until: connecting }
  - reply: { status: 400, error: { code: -32022, message: Not this version, data: null } }
    to: probe
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
