title: Connecting ends when the probe draws 401 and the client has no credentials
since: 3
revisions: 2025-11-25
transports: [http]
ends: true
client: { detects: version, errors: true }
server: { hold: [server/discover] }
steps:
  - { do: connect, as: connecting }
  - { expect: { method: server/discover }, as: probe, until: connecting }
  - reply: { status: 401, body: Sign in first }
    to: probe
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: http/error-ends-call
