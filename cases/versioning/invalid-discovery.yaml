title: Connecting ends when the probe draws a result without versions
since: 3
revisions: 2025-11-25..
transports: [http]
breaks: its result does not fit the schema
ends: true
client: { detects: version, errors: true }
server: { hold: [server/discover] }
steps:
  - { do: connect, as: connecting }
  - { expect: { method: server/discover }, as: probe, until: connecting }
  - reply: { result: { supportedVersions: $absent } }
    to: probe
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
