title: Connecting ends when the probe draws 403
since: 3
revisions: 2025-11-25
transports: [http]
ends: true
client: { detects: version, errors: true }
server: { hold: [server/discover] }
steps:
  - { do: connect, as: connecting }
  - { expect: { method: server/discover }, as: probe, until: connecting }
  - reply: { status: 403, body: Not from this network }
    to: probe
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: http/error-ends-call
